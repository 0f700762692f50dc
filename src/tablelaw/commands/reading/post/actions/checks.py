"""Saves, checks and the other rolls that stand alone, and the answers that a post gives to open questions."""

import re

from tablelaw.commands.reading.post.fitting.bonuses import hold_against
from tablelaw.commands.reading.post.fitting.trial import wanted_by
from tablelaw.commands.reading.post.meaning.kit import named
from tablelaw.commands.reading.post.meaning.points import Stated, allowances, enter_d20
from tablelaw.commands.reading.post.meaning.rolls import ATTACK, DAMAGE, SAVES, Die
from tablelaw.commands.reading.post.meaning.targets import aim_blows
from tablelaw.commands.reading.post.reader import Act, Reader
from tablelaw.commands.reading.post.readings import AS_POSTED
from tablelaw.commands.reading.words import with_flags
from tablelaw.errors import Refusal

_PLOYS = r"demorali[sz]\w*|feint\w*"


def check_act(reader: Reader, die: Die, spends: list[Stated], flags: list[str]) -> Act:
    key, what = ("save", die.detail or _save_named(reader, die)) if die.purpose == "save" else ("check", die.detail)
    dc = re.search(r"(?i)\bDC ?([0-9]{1,3})\b", die.posted.label)
    command = reader.command(key, die.who, what, *(["--dc", dc[1]] if dc else []), flags=flags)
    act = Act(command, die.who, die.posted.line)
    wanted = next((each.bonus for each in wanted_by(reader.state, command, die.who) if each.label == key), die.bonus)
    enter_d20(reader, act, die, spends, key, 0, "", die.bonus - wanted)
    others = [f"{save} save" for save in SAVES if save != what] if key == "save" else ["attack"]
    act.explain(die.posted.line, f"{what.replace('-', ' ')} {key}", "by its label", others)
    if what in ("intimidate", "bluff") and any(each.has(_PLOYS) for each in (*die.posted.parts, *reader.plain())):
        act.notes.append(f"What the {what.title()} check does to the foe is yours to apply.")
    if die.posted.ruling == AS_POSTED:
        act.command = with_flags(command, [f"--bonus={die.bonus - wanted}"])
    elif die.bonus - wanted not in allowances(spends, die):
        hold_against(act, reader.who(die.who).name, die, key, die.bonus, wanted, bool(flags))
    return act


def _save_named(reader: Reader, die: Die) -> str:
    """A label that says only `save`: by the bonus, or else by the prose."""
    fitting = [save for save in SAVES if reader.who(die.who).stats[f"save.{save}"] == die.bonus]
    told = [
        save for save, words in SAVES.items() if any(each.has(f"(?:{words}) sav\\w*") for each in reader.post.prose)
    ]
    for saves in (fitting, told):
        if len(saves) == 1:
            return saves[0]
    raise die.unclear("It does not say which save it is.", *(f"{save} save" for save in fitting or SAVES))


def aid_act(reader: Reader, die: Die, spends: list[Stated]) -> Act:
    said = reader.mentions([*die.posted.parts, *reader.plain(die.who)])
    allies = list(
        dict.fromkeys(each.ids[0] for each in said if each.ids[0] != die.who and not reader.is_foe(each.ids[0]))
    )
    if len(allies) != 1:
        names = [reader.who(key).name for key in allies or reader.standing(foes=False) if key != die.who]
        raise die.unclear("It does not say plainly who is aided.", *(f"aid {name}" for name in names))
    target = aim_blows(reader, [die], -1, 1 << 60).blows[0]
    defends = any(each.has("ac|defen[sc]e") for each in (*die.posted.parts, *reader.plain(die.who)))
    act = Act(reader.command("aid", die.who, allies[0], target, *["--defense"] * defends), die.who, die.posted.line)
    enter_d20(reader, act, die, spends, "attack", 0, "", 0)
    act.explain(die.posted.line, f"aids {reader.who(allies[0]).name}", "by its label")
    return act


def open_to(reader: Reader, who: str, choice: str) -> str:
    """The id of the creature's oldest question that offers this."""
    asked = [each for each in reader.state.questions() if each.who == who and not each.ruling]
    return next((each.id for each in asked if choice in [offer.name for offer in each.choices]), "")


def answer_act(reader: Reader, die: Die, spends: list[Stated]) -> Act:
    """A parry or an attack of opportunity that was on offer."""
    if not (question := open_to(reader, die.who, die.purpose)):
        what = "a parry" if die.purpose == "parry" else "an attack of opportunity"
        raise die.unclear(f"{reader.who(die.who).name} has not been offered {what}.")
    act = Act(reader.command("answer", die.who, die.purpose, "--question", question), die.who, die.posted.line)
    enter_d20(reader, act, die, spends, "parry" if die.purpose == "parry" else "attack", 0, "", 0)
    act.explain(die.posted.line, f"answers {question} with {die.purpose}", "by its label")
    for more in [each for each in die.more if each.purpose in ("amount", "confirm")]:
        for index, pool in enumerate(more.pools):
            extra = index or (more.has("sneak|precision") and not more.has(DAMAGE))
            act.enter(
                more.posted, "confirm" if more.purpose == "confirm" else "extra" if extra else "damage", pool.faces
            )
        act.explain(more.posted.line, f"for line {die.posted.line.at}", "by its place")
    if die.purpose == "aoo":
        act.dice = {f"aoo.{label}": faces for label, faces in act.dice.items()}
    return act


def rating_acts(reader: Reader, dice: list[Die]) -> list[list[Die]]:
    """Where every roll has the same dice, labels alone tell a check, an attack and its damage apart."""
    groups: list[list[Die]] = []
    for die in dice:
        if die.has(DAMAGE) and groups and groups[-1][0].purpose == "attack" and len(groups[-1]) == 1:
            groups[-1].append(die)
            continue
        kit = reader.kits[die.who]
        ratings = named(die.words, kit.names("rating"))
        hurts = any(each.has(DAMAGE) for each in dice[dice.index(die) + 1 :][:1])
        die.purpose, die.detail = "attack" if hurts or die.has(ATTACK) else "check", "+".join(ratings)
        if die.has(DAMAGE) or (die.purpose == "check" and not ratings):
            raise die.unclear("It names no attack, and no rating of the sheet's.", "attack", *kit.names("rating"))
        groups.append([die])
    return groups


def rating_act(reader: Reader, dice: list[Die]) -> Act:
    first, kit = dice[0], reader.kits[dice[0].who]
    if first.purpose == "check":
        stacked = first.has(r"stack\w*") and "+" in first.detail
        rating, _, stack = first.detail.rpartition("+") if stacked else (first.detail, "", "")
        ways = [["check", first.who, rating, *["--stack", stack] * stacked]]
    else:
        attack = ["attack", first.who, aim_blows(reader, [first], -1, 1 << 60).blows[0]]
        armed = [["--with", name] for name in kit.weapons_in(first.words)] or [
            [],
            *(["--with", w] for w in kit.weapons),
        ]
        ways = [
            [*attack, *weapon, *using]
            for using in ([], ["--using", first.detail])[: 1 + bool(first.detail)]
            for weapon in armed
        ]
    labels = ("check",) if first.purpose == "check" else ("attack", "damage")
    tried = []
    for words in ways:
        command = reader.command(*words, flags=reader.flags)
        try:
            bonuses = {each.label: each.bonus for each in wanted_by(reader.state, command, first.who)}
        except Refusal:
            bonuses = {}
        tried.append(
            (
                sum(abs(die.bonus - bonuses.get(label, -99)) for die, label in zip(dice, labels, strict=False)),
                command,
                bonuses,
            )
        )
    _, command, bonuses = min(tried, key=lambda each: each[0])
    act = Act(command, first.who, first.posted.line)
    for die, label in zip(dice, labels, strict=False):
        act.enter(die.posted, label, die.faces)
        act.explain(die.posted.line, f"{die.detail} {label}".strip(), "by its label")
        hold_against(
            act, reader.who(first.who).name, die, label, die.bonus, bonuses.get(label, die.bonus), bool(reader.flags)
        )
    return act
