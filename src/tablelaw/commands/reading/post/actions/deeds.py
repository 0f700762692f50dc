"""What a post does without any die: moving, standing up, defending, waiting, and answering a question."""

import re
from collections.abc import Iterator
from functools import partial

from tablelaw.commands.reading.post.actions.checks import open_to
from tablelaw.commands.reading.post.actions.magic import SQUARE
from tablelaw.commands.reading.post.meaning.points import Stated
from tablelaw.commands.reading.post.reader import Act, Intent, Reader
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.mentions import MOVES, STRIKES
from tablelaw.commands.reading.post.text.wording import Clause, has

_STEPS = r"(?:5|five) ?(?:ft|foot|feet)? ?step\w*|5 fs|guarded step\w*|step\w* (?:5|five)"
_RUNS = r"run action|full run|(?:full round|fra) (?:action )?(?:to )?run\w*|run\w* (?:x ?[345]|[345] ?x)"
_TWICE = r"double ?mov\w*|mov\w* (?:twice|x ?2)|(?:two|2|both) move(?:s| actions)"
_STANDS = r"st(?:and|ands|ood|anding) up|stands?$|gets? (?:back )?up|(?:to|regains?) (?:his|her|my|their) feet"


def deeds(reader: Reader, first_blow: int | None) -> Iterator[Intent]:
    """`first_blow` is the place of the post's attack, which a move may be told to follow."""
    struck, moved = False, set()
    for clause in reader.plain():
        who, line = reader.subjects[clause], reader.line(clause)
        square = _destination(reader, clause)
        told_first = re.search(rf"(?i)\b(?:{STRIKES})\b.*\b(?:{MOVES})\b", clause.text)
        later = told_first or (struck and clause.has(r"then|after\w*|^and|^before"))
        struck = struck or clause.has(STRIKES)
        place = max(clause.place, first_blow + 1) if later and first_blow is not None else clause.place
        if square and (who, square) not in moved:
            moved.add((who, square))
            yield Intent(place, partial(_move, reader, clause, square))
        elif clause.has(_STANDS) and reader.who(who).bears("prone") and (who, "") not in moved:
            moved.add((who, ""))
            yield _plainly(reader, who, line, place, "stands up", "move", who, "--stand")
        elif clause.has("(?:total|full) defen[sc]e") and reader.takes("defend", "name"):
            yield _plainly(reader, who, line, place, "total defense", "defend", who)
        elif clause.has(r"delay(?:s|ing)?") and reader.state.world.fight and not reader.post.rolls:
            yield _plainly(reader, who, line, place, "delays", "delay", who)
        elif taken := re.search(r"\btak(?:e|es|ing) (10|20)\b(.*)", " ".join(clause.words)):
            words = [word for word in taken[2].split() if word not in ("on", "for", "a", "the", "my")]
            if skill := reader.kits[who].skill_in(tuple(words)):
                yield _plainly(reader, who, line, place, f"takes {taken[1]}", "check", who, skill, "--take", taken[1])
    yield from _passes(reader)


def _destination(reader: Reader, clause: Clause) -> str:
    found = re.findall(rf"(?i)(?:\b(?:to|into|onto)|->|→) (?:square )?({SQUARE})", clause.text)
    headed = tuple(word for each in reader.sentence(clause) if each.place <= clause.place for word in each.words)
    return found[-1].upper() if found and has(headed, MOVES) and not clause.has(r"charg\w*") else ""


def _move(reader: Reader, clause: Clause, square: str) -> Act | None:
    who, line = reader.subjects[clause], reader.line(clause)
    if not reader.on_map(who):
        line.read_as, line.why = f"no move to {square}", f"{reader.who(who).name} is on no map"
        return None
    said = tuple(word for each in reader.sentence(clause) if each.mood == "plain" for word in each.words)
    kinds = {"--step": _STEPS, "--withdraw": r"withdr\w*", "--run": _RUNS, "--double": _TWICE}
    flags = [flag for flag, words in kinds.items() if has(said, words)][:1]
    via = [word for each in re.findall(rf"(?i)\b(?:via|through) ({SQUARE})", clause.text) for word in ("--via", each)]
    act = Act(reader.command("move", who, "--to", square, *via, *flags), who, line)
    act.explain(line, f"{'steps' if flags == ['--step'] else 'moves'} to {square}")
    if not reader.post.rolls and any(each.has(r"attack\w*|shoot\w*") for each in reader.plain(who)):
        act.notes.append(f"The post speaks of an attack by {reader.who(who).name}, but has no roll for one.")
    return act


def _plainly(reader: Reader, who: str, line: Reading, place: int, read_as: str, *words: str) -> Intent:
    def make() -> Act:
        act = Act(reader.command(*words), who, line)
        act.explain(line, read_as)
        return act

    return Intent(place, make)


def _passes(reader: Reader) -> Iterator[Intent]:
    """`No parry`, to one who was asked."""
    for clause in reader.post.prose:
        for choice, words in (("parry", r"parry\w*"), ("aoo", "aoo|opportunity")):
            declined = clause.mood == "denied" and clause.has(words) and reader.subjects[clause] in reader.party
            if declined and (question := open_to(reader, reader.poster, choice)):
                answer = ("answer", reader.poster, "pass", "--question", question)
                yield _plainly(reader, reader.poster, reader.line(clause), -1, f"passes on the {choice}", *answer)


def spend_alone(reader: Reader, spend: Stated) -> Intent:
    """A point that is on no roll of the post's: it answers an open question, or buys something."""
    who = reader.poster
    use = next((use for use in ("stabilize", "stay", "action") if has(spend.words, rf"{use}(?! point)")), "")
    question = open_to(reader, who, spend.point) or (use and open_to(reader, who, use))
    if spend.iffy or not (question or use):
        raise Unclear(spend.line, f"The post has no roll for the {spend.point} point, and no question is open for it.")
    choice = spend.point if open_to(reader, who, spend.point) else use
    words = ("answer", who, choice, "--question", question) if question else ("spend", who, spend.point, "--for", use)
    return _plainly(reader, who, spend.line, -1 if question else spend.place, f"spends a {spend.point} point", *words)
