"""The actions that one author's post amounts to, in their order. Every roll goes into one, or the post is refused."""

from collections.abc import Iterator
from functools import partial

from tablelaw.commands.reading.post.actions.attacks import Attacking
from tablelaw.commands.reading.post.actions.checks import (
    aid_act,
    answer_act,
    check_act,
    open_to,
    rating_act,
    rating_acts,
)
from tablelaw.commands.reading.post.actions.deeds import deeds, spend_alone
from tablelaw.commands.reading.post.actions.magic import magic_act
from tablelaw.commands.reading.post.actions.waiting import held_over, readying
from tablelaw.commands.reading.post.fitting.bonuses import hold_against
from tablelaw.commands.reading.post.meaning.magic_named import find_magic
from tablelaw.commands.reading.post.meaning.points import Stated, enter_d20, stated
from tablelaw.commands.reading.post.meaning.quotes import settle_quotes
from tablelaw.commands.reading.post.meaning.rolls import DAMAGE, HEALING, Die, gather, read_dice
from tablelaw.commands.reading.post.reader import Act, Intent, Reader
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal

_END = 1 << 60


def intents_of(reader: Reader) -> list[Intent]:
    settle_quotes(reader)
    dice = read_dice(reader)
    if reader.takes("check", "rating"):
        return [Intent(each[0].posted.place, partial(rating_act, reader, each)) for each in rating_acts(reader, dice)]
    heads = gather(reader, dice)
    if readied := readying(reader, heads):
        return [*_rolled(reader, heads, stated(reader, heads), alone=False), *deeds(reader, None), readied]
    heads = [each for each in heads if not held_over(reader, each)]
    for die in [each for each in heads if each.purpose == "aoo" and not reader.state.world.fight]:
        die.purpose = "aoo" if open_to(reader, die.who, "aoo") else "attack"  # outside a fight, it costs no action
    intents = list(_late_points(reader, heads))
    spends = stated(reader, heads)
    answered = {each.purpose for each in dice if each.purpose in ("reroll", "action")} if intents else set()
    intents += [spend_alone(reader, each) for each in spends if each.on is None and not answered]
    magics = find_magic(reader, heads)
    blows = [each.posted.place for each in heads if each.purpose in ("attack", "maneuver")]
    for magic in magics:
        place = magic.dice[0].posted.place if magic.dice else magic.place
        place = min(place, blows[0] - 1) if magic.is_power and not magic.dice and blows and not magic.off else place
        intents.append(Intent(place, partial(magic_act, reader, magic, spends)))
    intents += _rolled(reader, heads, spends, alone=not (blows or magics))
    rolled = [*blows, *(each.dice[0].posted.place for each in magics if each.dice)]
    intents += deeds(reader, min(rolled, default=None))
    return sorted(intents, key=lambda each: each.place)


def _late_points(reader: Reader, heads: list[Die]) -> Iterator[Intent]:
    """A reroll or an action die for a roll of an earlier post, whose question is still open."""
    for die in [
        each for each in heads if each.purpose == "action" or (each.purpose == "attack" and each.has(r"reroll\w*"))
    ]:
        label = "action" if die.purpose == "action" else "reroll"
        points = (
            ["action"]
            if label == "action"
            else [each for each in ("luck", "resolve") if open_to(reader, die.who, each)]
        )
        if not (points and (question := open_to(reader, die.who, points[0]))):
            raise die.unclear("The post has no roll that it is for, and no question is open for it.")
        heads.remove(die)
        die.purpose = label
        act = Act(reader.command("answer", die.who, points[0], "--question", question), die.who, die.posted.line)
        act.enter(die.posted, label, die.faces)
        act.explain(die.posted.line, f"answers {question} with a {points[0]} point", "by its label")
        yield Intent(-1, partial(lambda made: made, act))


def _rolled(reader: Reader, heads: list[Die], spends: list[Stated], alone: bool) -> Iterator[Intent]:
    """`alone` says that the GM's flags are for a save or a check, since the post has nothing else."""
    groups: list[list[Die]] = []
    for die in heads:
        joined = [each for each in groups if each[0].purpose == die.purpose == "attack" and each[0].who == die.who]
        joined[0].append(die) if joined else groups.append([die])
    strikes = [each for each in groups if each[0].purpose in ("attack", "maneuver")]
    for group in groups:
        first, place = group[0], group[0].posted.place
        if group in strikes:
            at = strikes.index(group)
            since = strikes[at - 1][-1].posted.place if at else -1
            until = strikes[at + 1][0].posted.place if strikes[at + 1 :] else _END
            trick = next((each for each in heads if each.purpose == "trick" and each.who == first.who), None)
            yield Intent(place, Attacking(reader, group, trick, spends, range(since, until)).act)
        elif first.purpose in ("save", "skill"):
            yield Intent(place, partial(check_act, reader, first, spends, reader.flags if alone else []))
        elif first.purpose in ("parry", "aoo"):
            yield Intent(-1, partial(answer_act, reader, first, spends))
        elif first.purpose == "aid":
            yield Intent(place, partial(aid_act, reader, first, spends))
        elif first.purpose == "init":
            raise first.unclear("Initiative is for a fight that begins: give the command, as 'paste FILE fight start'.")
        elif first.purpose != "trick" or not strikes:
            kind = "damage" if first.purpose == "amount" and first.has(DAMAGE) else "roll"
            raise first.unclear(
                f"The post has no attack, save or check, and no spell or power, that this {kind} is for."
            )


def as_given(reader: Reader, command: Command) -> Act:
    """The GM has typed the command, and the post gives only its dice and points."""
    dice = read_dice(reader)
    if not dice:
        raise Refusal("The post has no finished roll, such as 'Attack: 1d20 + 7 ⇒ (11) + 7 = 18'. Copy it as it shows.")
    heads = gather(reader, dice)
    label = {"answer": "parry", "save": "save", "check": "check"}.get(command.key, "attack")
    purposes = {"parry": ("parry",), "save": ("save",), "check": ("skill",)}.get(
        label, ("attack", "maneuver", "aid", "amount")
    )
    chosen = [each for each in heads if each.purpose in purposes]
    if label != "attack":
        wanted = getattr(command, "skill", "") or getattr(command, "save", "")
        chosen = [each for each in chosen if wanted and each.detail.startswith(wanted[:3].lower())] or chosen
        chosen = (chosen or [each for each in heads if each.purpose in ("attack", "amount")])[:1]
    if not chosen:
        raise Refusal(f"The post has no roll that is labelled as a {label}.")
    spends, act = stated(reader, heads), Act(command, reader.poster, chosen[0].posted.line)
    numbered = sum(each.purpose != "amount" for each in chosen) > 1
    for blow, die in enumerate(chosen, 1):
        suffix = f".{blow}" if numbered else ""
        if die.purpose != "amount":
            enter_d20(reader, act, die, spends, label, blow if label == "attack" else 0, suffix, 0)
        for each in [each for each in (die, *die.more) if each.purpose in ("amount", "confirm")]:
            _enter_as_labelled(act, each, suffix, label if label != "attack" else "")
        act.explain(die.posted.line, ", ".join(act.entered[die.posted.line.at]), "the GM gave the command")
    return act


def initiative(readers: list[Reader], command: Command) -> Act:
    """A fight begins, or is joined, with the initiative that each has posted."""
    for reader in readers:
        settle_quotes(reader)
    dice = [each for reader in readers for each in read_dice(reader) if each.purpose == "init"]
    if not dice:
        raise Refusal("No post has a roll that is labelled as initiative.")
    act = Act(command, dice[0].who, dice[0].posted.line)
    for die in dice:
        who = readers[0].who(die.who)
        if f"init.{who.id}" in act.dice:
            raise die.unclear(f"{who.name} has posted initiative twice.")
        act.enter(die.posted, f"init.{who.id}", die.faces[:1])
        act.explain(die.posted.line, f"{who.name}'s initiative", "by its label")
        hold_against(act, who.name, die, "initiative", die.bonus, who.stats["init"], settled=True)
    return act


def _enter_as_labelled(act: Act, die: Die, suffix: str, label: str) -> None:
    for index, pool in enumerate(die.pools):
        more = f"damage{suffix}" in act.dice and not die.has(r"crit\w*") and (index or not die.bonus)
        own = (
            "confirm" if die.purpose == "confirm" else "healing" if die.has(HEALING) else "extra" if more else "damage"
        )
        if (
            act.command.key == "attack"
            and die.purpose == "amount"
            and not die.has(DAMAGE)
            and "attack" not in act.dice
            and not suffix
        ):
            own = "attack"
        act.enter(die.posted, (label or own) + suffix, pool.faces)
    act.explain(die.posted.line, ", ".join(act.entered[die.posted.line.at]), "by its label")
