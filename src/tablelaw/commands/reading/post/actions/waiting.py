"""Dice that are rolled ahead, for what has not happened yet: a readied action, or an attack of opportunity."""

import re
from functools import partial

from tablelaw.commands.reading.post.actions.checks import open_to
from tablelaw.commands.reading.post.meaning.rolls import Die
from tablelaw.commands.reading.post.reader import Act, Intent, Reader
from tablelaw.engine.commands import MAX_REMARK

_READIES = r"(?<!is )(?<!the )(?<!get )(?<!gets )read(?:y|ies|ying)"
_OUTRIGHT = rf"{_READIES} (?:an? )?(?:action|attack)|(?:readies|readying|i ready) to"
_TRIGGER = r"if|when|should|until|for (?:the first|any\w*|who\w*|what\w*)|in case|as soon as"


def readying(reader: Reader, heads: list[Die]) -> Intent | None:
    """`Readies his bow and shoots` readies nothing: that takes a trigger, or the word `action`.

    The rolls that are for it are taken out of `heads`.
    """
    for clause in reader.post.prose:
        who, sentence = reader.subjects[clause], reader.sentence(clause)
        if who not in reader.party or clause.mood not in ("plain", "if") or not clause.has(_READIES):
            continue
        if not (clause.has(_OUTRIGHT) or any(each.has(_TRIGGER) for each in sentence)):
            continue
        ahead = [each for each in heads if not _takes_no_action(each)]
        if others := [each for each in ahead if each.who != who or each.purpose == "skill"]:
            raise others[0].unclear("It may be for now, or for the readied action. Paste the two apart.")
        told = " ".join(each.text.strip() for each in sentence[sentence.index(clause) :])
        trigger = re.sub(r"(?i).*?\bread(?:y|ies|ying)\b:?(?: an action\b)?", "", told, count=1).strip(" .:-")
        act = Act(reader.command("ready", who, *[trigger[:MAX_REMARK]] * bool(trigger)), who, reader.line(clause))
        act.explain(act.line, "readies an action")
        for die in ahead:
            heads.remove(die)
            _put_by(reader, die, "the readied action")
        return Intent(clause.place, partial(lambda made: made, act))
    return None


def _takes_no_action(die: Die) -> bool:
    return die.purpose == "save" or die.detail.startswith(("knowledge", "perception", "sense-motive"))


def held_over(reader: Reader, die: Die) -> bool:
    """`AoO if he provokes`, when nobody has."""
    above = [each for each in reader.post.prose if each.place < die.posted.place][-3:]
    hedged = any(each.mood == "if" for each in (*die.posted.parts, *above))
    if die.purpose not in ("aoo", "parry") or not hedged or open_to(reader, die.who, die.purpose):
        return False
    _put_by(reader, die, "a parry" if die.purpose == "parry" else "an attack of opportunity")
    return True


def _put_by(reader: Reader, die: Die, what: str) -> None:
    for each in (die, *die.more):
        each.posted.line.read_as, each.posted.line.why = "not used yet", f"it is for {what}"
    reader.remarks.append(f"Line {die.posted.line.at} is rolled ahead for {what}. Enter it with --dice if that comes.")
