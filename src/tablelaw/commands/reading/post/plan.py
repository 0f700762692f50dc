"""Playing a pasted post: its dice are entered, the points that it names are spent, and all else is passed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tablelaw.campaign.amend.moves import open_questions
from tablelaw.campaign.campaign import Campaign, Outcome
from tablelaw.campaign.play.answers import Answer
from tablelaw.campaign.records import Question
from tablelaw.campaign.storage.state import State
from tablelaw.commands.reading.post.rolls import Placed, PostRead, Spend
from tablelaw.dice import parse
from tablelaw.dice.pasted import Pasted
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.engine.orders import PASS


class Match(NamedTuple):
    roll: Pasted
    dice: list[str]  # as `--dice` would enter it; none if the command has no use for it


class Plan(NamedTuple):
    command: Command
    who: Creature
    matches: list[Match]
    spends: list[Spend]
    flags: list[str]  # what is odd about the post


def points_of(state: State) -> list[str]:
    """What can be spent on a roll that has been seen."""
    return [name for name, decision in state.rules.decisions.items() if decision.on_die and name != "damage"]


def plan(state: State, command: Command, who: Creature, post: PostRead, rolls: list[Placed]) -> Plan:
    """`rolls` are those of the post that belong to this command."""
    numbered = max((each.blow for each in rolls), default=0) > 1
    matches = []
    for placed in post.rolls:
        wanted = any(each is placed for each in rolls) and placed.label in state.rules.labels
        twins = sum((each.label, each.blow) == (placed.label, placed.blow) for each in rolls) > 1
        suffix = f".{placed.blow}" if numbered and placed.blow else ""
        matches.append(Match(placed.roll, list(_entered(placed, suffix, twins)) if wanted else []))
    spends = [each for each in post.spends if any(each[1:] == (roll.label, roll.blow) for roll in rolls)]
    return Plan(command, who, matches, spends, post.flags)


def _entered(placed: Placed, suffix: str, in_parts: bool) -> Iterator[str]:
    """The roll in a forum's own words, where its bonus can be held against the sheet's."""
    roll, label = placed.roll, placed.label + suffix
    pools = list(parse(roll.expression).term.pools())
    own = pools[0].count if len(pools) > 1 else len(roll.faces)
    faces, more = (",".join(map(str, part)) for part in (roll.faces[:own], roll.faces[own:]))
    if not faces:
        yield f"{label}=total:{roll.total}"
    elif in_parts or own != pools[0].count or placed.label in ("reroll", "action"):
        yield f"{label}={faces}"
    else:
        total = sum(roll.faces[:own]) + roll.bonus
        yield f"{label}={own}d{roll.sides[0]}{roll.bonus:+} ⇒ ({faces}){roll.bonus:+} = {total}"
    if more:  # sneak attack within the damage roll, or an action point's die within a d20 roll
        yield f"{'extra' if placed.label in ('damage', 'extra') else 'action'}{suffix}={more}"


class _Rehearsed(Exception):
    """Leaves a transaction with nothing written."""


def rehearse(campaign: Campaign, planned: Plan, dice: Sequence[str], orders: Sequence[str], force: bool) -> list[str]:
    """The notes that playing it would give, such as a bonus that is not the sheet's."""
    notes: list[str] = []
    with suppress(_Rehearsed), campaign.store.transaction(write=True):
        notes = play(campaign, planned, dice, orders, force).notes
        raise _Rehearsed
    return notes


def play(campaign: Campaign, planned: Plan, dice: Sequence[str], orders: Sequence[str], force: bool) -> Outcome:
    """The command, and an answer for each question on a point that the post names. `dice` overrule the post's."""
    overruled = {each.partition("=")[0].lower() for each in dice}
    posted = [each for match in planned.matches for each in match.dice]
    posted = [each for each in posted if overruled.isdisjoint((re.split("[.=]", each)[0], each.partition("=")[0]))]
    with campaign.store.transaction(write=True):
        passing = _orders(campaign.state(), planned)
        outcome = campaign.submit(planned.command, dice=[*posted, *dice], orders=[*passing, *orders], force=force)
        unspent, told = list(planned.spends), outcome
        while asked := _on_own_roll(outcome, planned.who):
            question, label, blow = asked
            offered = [choice.name for choice in question.choices]
            spend = next(
                (s for s in unspent if s.point in offered and (s.label, s.blow or blow) == (label, blow)), None
            )
            unspent = [each for each in unspent if each is not spend]
            outcome = campaign.submit(Answer(planned.who.id, spend.point if spend else PASS, question.id))
            entry = replace(outcome.entry, events=[*told.entry.events, *outcome.entry.events])
            told = replace(outcome, entry=entry, notes=[*told.notes, *outcome.notes])
    why = "is still to be answered for" if outcome.waiting else "was not on offer, and is not spent"
    told.notes += [f"The {each.point} point that the post names {why}." for each in unspent]
    return told


def _orders(state: State, planned: Plan) -> Iterator[str]:
    """A standing order is a spend stated beforehand, so it holds unless the post names that point."""
    who, named = planned.who, {each.point for each in planned.spends}
    for point in points_of(state):
        if point in named:
            yield f"{point} ask"
        elif (who.orders.get(point) or state.rules.decisions[point].usual(who.pc)).rule == "ask":
            yield f"{point} never"
    if "damage" in state.rules.decisions and any(each.label == "damage" for each in planned.spends):
        yield "damage ask"


def _on_own_roll(outcome: Outcome, who: Creature) -> tuple[Question, str, int] | None:
    """The poster's open question about a roll, with that roll's label and blow."""
    waiting = {question.id for question in outcome.waiting if question.who == who.id and not question.ruling}
    for asked, question in open_questions(outcome.state.paused):
        if question.id in waiting and asked.key.startswith(on := f"{who.id}/on "):
            return question, asked.key.removeprefix(on), asked.blow
    return None
