"""A boost adds CP for a while, to an ability or an item.

A spell gives as many CP as the rating of the ability that it is linked to, and the caster can split them among allies
and self. Potions and powered armor give a stated number. Characters who work together add their CP.
"""

import re
from collections.abc import Container
from typing import Annotated, NamedTuple

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Ends, Modifier
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.steps import EXPIRED, Marked
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.core.time.durations import rounds_or_span, write_span
from tablelaw.rules.core.time.occasions import OCCASION, Occasion
from tablelaw.rules.ratings.character_points import (
    BOOSTED,
    items,
    links,
    own_ratings,
    rating_for,
    read_rating,
    spare,
    spoken,
    to_next,
)
from tablelaw.rules.ratings.efforts import GATHER, Effort, whose
from tablelaw.rules.ratings.sides import act
from tablelaw.sheets.checks import MAX_NAME, MAX_POOL
from tablelaw.text import listed, one_line, plain_dashes, slug

rule = Rule(
    "boost",
    __doc__,
    needs=["rating-checks"],
    rulings=[
        "Boosts from different sources add up, and a new one from the same source replaces the old. "
        "A spell's source is its caster and its ability, so a new casting ends the whole of the last one.",
        "They end with the scene unless given a duration. One from worn equipment lasts while it is worn.",
        "An entry of a sheet's `boosts` is a potion if `potions` counts it, or one dose if it is called a potion, "
        "draught, elixir or tonic. Anything else is worn from the start.",
        "In a fight, casting, drinking or changing gear is the turn's action.",
        "In teamwork each brings bought and boosted CP, and the leader's shift applies once.",
        "Tablelaw says how many points are wasted or missing. Where no share is stated, it takes the split that "
        "gains the most ratings.",
    ],
)
rule.names("spell or rating")(lambda who: [*links(who.stats), *own_ratings(who)])

MAX_SHARES = 100
Span = Annotated[str, Word("How long it lasts, such as 3r or 10m; otherwise the scene.", flag="for", overrules=True)]


class Share(NamedTuple):
    who: Creature
    rating: str
    points: int | None


def best_split(points: int, held: list[int]) -> list[int]:
    """Shares that gain the most ratings, for ratings that hold so many CP. Points that gain nothing are left over.

    No step costs less than the one before it, so the cheapest next step is always right.
    """
    shares = [0] * len(held)
    while held:
        price, _, place = min((to_next(held[at] + share), share, at) for at, share in enumerate(shares))
        if price > points:
            break
        shares[place] += price
        points -= price
    return shares


def _remainder(points: int) -> str:
    wasted = f"{spare(points)} wasted, " if spare(points) else ""
    return f"{points} CP, {wasted}{to_next(points)} short of the next"


def withdraw(who: Creature, source: str) -> list[Effect]:
    return who.drop(lambda effect: effect.source == f"{rule.name}/{source}")


def lasting(table: Table, who: Creature, span: str, rounds: str | int | None = None) -> Ends | None:
    lasts = rounds_or_span(table, who, rounds, span)
    return table.world.after(lasts) if lasts else None


def grant(table: Table, who: Creature, source: str, name: str, points: dict[str, int], ends: Ends | None) -> None:
    before = {rating: who.stats[f"rating.{rating}"] for rating in points}
    modifiers = tuple(Modifier(f"cp.{rating}", cp) for rating, cp in points.items())
    who.add(Effect(BOOSTED + name, f"{rule.name}/{source}", modifiers, ends=ends))
    tell_gains(table, who, before)


def tell_gains(table: Table, who: Creature, before: dict[str, int]) -> None:
    for rating, was in before.items():
        table.tell(_gain(who, rating, was), who, secret=who.player is None)


def _gain(who: Creature, rating: str, was: int) -> str:
    now, points = who.stats[f"rating.{rating}"], who.stats[f"cp.{rating}"]
    return f"{who.name}'s {spoken(rating)}: {was:+} → {now:+} ({_remainder(points)})."


def _propose(table: Table, given: dict[Creature, dict[str, int]]) -> None:
    """Only to whoever asked: nothing has happened, so it is no part of the story."""
    shares = [(who, rating, cp) for who, gains in given.items() for rating, cp in gains.items()]
    for who, rating, cp in shares:
        was = who.stats[f"rating.{rating}"]
        who.add(Effect("proposed", modifiers=(Modifier(f"cp.{rating}", cp),)))
        table.note(_gain(who, rating, was))
    table.note(f"Nothing is cast yet. That split is: {' '.join(f'{who.id}.{name}={cp}' for who, name, cp in shares)}")


def _tell_losses(table: Table, who: Creature, gone: list[Effect], spared: Container[str] = ()) -> None:
    for rating in dict.fromkeys(each.stat.removeprefix("cp.") for effect in gone for each in effect.modifiers):
        if rating not in spared:
            text = f"{who.name}'s {spoken(rating)} is back to {who.stats[f'rating.{rating}']:+}."
            table.tell(text, who, secret=who.player is None)


@rule.command("boost", group="Fight", example="boost sela lightning brann.might=5 sela.might=2", for_players=True)
class Boost(Command, frozen=True):
    """Cast a boost on NAME.RATING, or share it out as NAME.RATING=CP. Shares left unstated get the best split."""

    name: Who
    ability: Annotated[str, Word(names="spell or rating")]
    shares: Annotated[tuple[str, ...], Word("NAME.RATING or NAME.RATING=CP", also="rating")]
    span: Span = ""
    rounds: Annotated[str | int | None, Word("How many rounds it lasts, as a number or dice.", overrules=True)] = None
    propose: Annotated[bool, Word("Only say what it would do.")] = False
    cp: Annotated[int | None, Word("It is no spell, and gives this many CP.", gm_only=True)] = None

    def perform(self, table: Table) -> None:
        caster = table.find(self.name)
        spell, ability = self._source(table, caster)
        ends = None if self.propose else lasting(table, caster, self.span, self.rounds)
        source = f"{caster.id}/{ability}"
        if not self.propose and self.cp is None:
            act(table, caster)
        elif not self.propose and caster.has("no-actions"):  # stated points take no action, but need a giver
            table.forbid(f"{caster.name} is {because(caster, 'no-actions')}", rule.name)
        # A proposal is worked out on copies, which are then thrown away.
        everyone = {key: who.copy() if self.propose else who for key, who in table.world.creatures.items()}
        shares = [share._replace(who=everyone[share.who.id]) for share in self._shares(table)]
        replaced = {who: gone for who in everyone.values() if (gone := withdraw(who, source))}
        points = everyone[caster.id].stats[f"rating.{ability}"] if self.cp is None else self.cp
        given = self._split(caster, spell, points, shares)
        table.report("split", {f"{who.name}.{name}": cp for who, gains in given.items() for name, cp in gains.items()})
        if self.propose:
            _propose(table, given)
            return
        targets = [who for who in given if not who.hidden] or list(given)
        text = f"{caster.name} boosts {listed(who.name for who in targets)}"
        text += veil(caster, f" with {points} CP from {spell}")
        text += f" for {write_span(ends.round - table.world.clock)}" if ends else ""
        text += veil(caster, ", in place of the last casting") if replaced else ""
        table.tell(f"{text}.", caster, *targets)
        for who, gone in replaced.items():
            _tell_losses(table, who, gone, spared=given.get(who, ()))
        for who, gains in given.items():
            grant(table, who, source, _giver(caster, spell), gains, ends)
        if left := points - sum(sum(gains.values()) for gains in given.values()):
            table.tell(f"{left} CP left unused.", caster, secret=caster.player is None, kind="books")

    def _source(self, table: Table, caster: Creature) -> tuple[str, str]:
        """The spell as people write it, and the ability that powers it."""
        typed, spells = slug(self.ability), {slug(name): name for name in caster.sheet.links}
        if self.cp is not None:
            table.require_gm("A boost of stated CP")
            if not 0 < len(typed) <= MAX_NAME:
                raise Refusal(f"Name the boost in 1 to {MAX_NAME} characters.")
            return one_line(self.ability).lower(), typed
        begun = [name for name in [*spells, *own_ratings(caster)] if typed and name.startswith(typed)]
        spell = typed if typed in spells or len(begun) != 1 else begun[0]
        if spell in spells and spell not in items(caster.stats):
            return spells[spell], links(caster.stats)[spell]
        ability = read_rating(table, caster, self.ability)
        if ability in items(caster.stats):
            table.forbid(f"A spell is linked to an ability, and {spoken(ability)} is an item", rule.name)
        return spoken(ability), ability

    def _shares(self, table: Table) -> list[Share]:
        if not 0 < len(self.shares) <= MAX_SHARES:
            raise Refusal(f"Name from 1 to {MAX_SHARES} ratings to boost, as in brann.might.")
        shares = [_read_share(table, typed) for typed in self.shares]
        if len({(share.who.id, share.rating) for share in shares}) < len(shares):
            raise Refusal("Name each rating once.")
        return shares

    @staticmethod
    def _split(caster: Creature, spell: str, points: int, shares: list[Share]) -> dict[Creature, dict[str, int]]:
        stated = sum(share.points or 0 for share in shares)
        if not 0 < points <= MAX_POOL:
            raise Refusal(f"{caster.name}'s {spell} must give from 1 to {MAX_POOL:,} CP, and gives {points}.")
        if stated > points:
            raise Refusal(f"Those shares come to {stated} CP, but {caster.name}'s {spell} gives {points}.")
        unstated = [share for share in shares if share.points is None]
        best = best_split(points - stated, [share.who.stats[f"cp.{share.rating}"] for share in unstated])
        if best:  # what gains nothing now may yet join another boost
            best[0] += points - stated - sum(best)
        given: dict[Creature, dict[str, int]] = {}
        for share in shares:
            if cp := best.pop(0) if share.points is None else share.points:
                given.setdefault(share.who, {})[share.rating] = cp
        return given


def _giver(caster: Creature, spell: str) -> str:
    """Whoever is boosted sees this, so it keeps a foe's abilities to itself."""
    if caster.hidden:
        return "someone unseen"
    return caster.name if caster.player is None else f"{caster.name}'s {spell}"


def _read_share(table: Table, typed: str) -> Share:
    place, equals, amount = plain_dashes(typed).partition("=")
    if "." not in place or (equals and not re.fullmatch(r"\s*0*[1-9][0-9]{0,8}\s*", amount)):
        raise Refusal(f"'{typed}' is no share. Write one as brann.might, or brann.might=5 with 1 CP or more.")
    who, rating = whose(table, place)
    if who.player is None:
        table.require_gm(f"What a boost does for {who.name}")
    return Share(who, read_rating(table, who, rating), int(amount) if equals else None)


@rule.on(GATHER, order=Phase.EARLY)
def teamwork(table: Table, effort: Effort) -> None:
    if effort.plan.helpers:
        stat, team = f"cp.{effort.plan.rating}", [effort.who, *map(table.creature, effort.plan.helpers)]
        points = sum(who.stats[stat] for who in team)
        effort.bonus += rating_for(points) - rating_for(effort.who.stats[stat])
        if table.listening:
            working = f": {spoken(effort.plan.rating)} {rating_for(points):+} ({_remainder(points)})"
            shyest = min(team, key=lambda who: who.player is not None)
            table.tell(f"{listed(who.name for who in team)} work together{veil(shyest, working)}.", *team)


@rule.on(OCCASION)
def end_with_the_scene(table: Table, occasion: Occasion) -> None:
    if occasion.name == "scene":
        _tell_losses(table, occasion.who, occasion.who.drop(lambda effect: _is_boost(effect) and not effect.ends))


@rule.on(EXPIRED)
def run_out(table: Table, ended: Marked) -> None:
    if _is_boost(ended.effect):
        _tell_losses(table, ended.who, [ended.effect])


def _is_boost(effect: Effect) -> bool:
    return effect.source.startswith(f"{rule.name}/")
