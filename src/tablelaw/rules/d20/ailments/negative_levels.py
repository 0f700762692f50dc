"""Each negative level is -1 on attacks, maneuvers, CMD, saves, checks and caster level, and costs 5 HP.

One who has as many as it has hit dice dies. A day after each was given, a Fortitude save takes it away; on a failure
one from energy drain is permanent, and any other waits another day.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from tablelaw.engine.abilities import Origin
from tablelaw.engine.commands import Task
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.world import DAY
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Amount, Number, Span
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, immune_to, play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import living
from tablelaw.rules.core.steps import ENLIST, EXPIRED, Marked
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.rules.d20.outcomes.gates import dc_of, resists
from tablelaw.rules.d20.scores import unliving
from tablelaw.text import counted

rule = Rule(
    "negative-levels",
    __doc__,
    only_with=["gates", "hit-points"],
    rulings=[
        "Maximum vigor falls with maximum HP. WP do not change, and armor's DR does not stop energy drain.",
        "The 5 HP are not multiplied for an elite or a boss, and a minion keeps its 1 HP.",
        "Negative levels that the GM sets are permanent.",
    ],
)
COUNT = "levels_lost"  # the pool; the stat `negative_levels` follows it, for others to derive from
rule.declares(stats=[COUNT, "negative_levels"])
_PENALIZED = ("attack", "cmd", "save", "skill", "check", "caster_level")
_TEMPORARY = "temporary negative level"  # an effect for each; its DC is 0 if it just fades


@rule.on(ENLIST)
def mark_levels(table: Table, who: Creature) -> None:
    levels = who.tally.get(COUNT, 0)
    spare = [effect for effect in who.effects if effect.name == _TEMPORARY][levels:]
    who.drop(lambda effect: effect.source == rule.name or any(effect is each for each in spare))
    if levels:
        hit_points = Modifier("hp", -min(5 * levels, max(0, who.stats["hp"])))
        lost = (*(Modifier(stat, -levels) for stat in _PENALIZED), hit_points)
        who.add(Effect("negative levels", rule.name, (*lost, Modifier("negative_levels", levels)), quiet=True))
        if levels >= who.stats["level"]:
            die(who)


def _change(table: Table, who: Creature, levels: int) -> None:
    before = who.stats.conditions
    who[COUNT] = max(0, who[COUNT] + levels)
    if table.listening:
        verb = "gains" if levels > 0 else "is rid of"
        table.tell(
            f"{who.name} {verb} {counted(abs(levels), 'negative level')}{veil(who, f' ({who[COUNT]} in all)')}.",
            who,
            kind="fate",
        )
    mark_levels(table, who)
    settle(table, who, before)


@rule.defines(VERBS, "negative_levels")
class NegativeLevels(Outcome, frozen=True):
    negative_levels: Amount
    dc: Number = ""
    for_: Span = ""  # after which they fade, with no save
    failure: Literal["permanent", "again"] = "permanent"  # of the save a day later
    permanent: bool = False  # from the start
    feeds: Number = 0  # temporary HP that their giver gains for each, for an hour

    def befall(self, scene: Scene, who: Creature) -> None:
        table, dice = scene.table, scene.dice(self.negative_levels)
        if who.has("dead"):
            return
        if unliving(who.stats) or immune_to(who, ("energy drain",)):
            table.tell(f"{who.name} is not affected by {scene.origin.name}.", who, scene.source, kind="fate")
            return
        levels = int(table.roll(dice, "damage", scene.source)) if dice.count else dice.maximum
        ends = table.world.after(roll_span(table, scene.text(self.for_), who) if self.for_ else DAY)
        dc, origin = 0 if self.for_ else dc_of(scene, self.dc), replace(scene.origin, values={}, depth=0)
        for _ in range(0 if self.permanent else min(levels, who.stats["level"])):
            who.add(
                Effect(
                    _TEMPORARY,
                    ends=ends,
                    counts={"dc": dc, "again": int(self.failure == "again")},
                    origin=origin,
                    quiet=True,
                )
            )
        if levels > 0:
            _change(table, who, levels)
        if fed := levels * scene.number(self.feeds):
            play(scene, scene.source, ({"temp_hp": fed, "for": "1h", "adds": True},))


@rule.on(EXPIRED)
def come_due(table: Table, ended: Marked) -> None:
    effect = ended.effect
    if effect.name == _TEMPORARY and effect.origin and not ended.who.has("dead"):
        table.then(ShakeOff(ended.who.id, effect.origin, effect.counts["dc"], bool(effect.counts["again"])))


@rule.task("shake off a negative level")
class ShakeOff(Task, frozen=True):
    who: str
    origin: Origin
    dc: int
    again: bool

    def dice_suffix(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        who = living(table, self.who)
        if not self.dc or resists(Scene(table, who, who, self.origin), who, "fort", self.dc):
            _change(table, who, -1)
        elif self.again:
            ends = table.world.after(DAY)
            who.add(Effect(_TEMPORARY, ends=ends, counts={"dc": self.dc, "again": 1}, origin=self.origin, quiet=True))
        else:
            table.tell(f"{who.name}'s negative level is permanent.", who, secret=who.player is None)


@rule.defines(VERBS, "restore_levels")
class RestoreLevels(Outcome, frozen=True):
    """All the temporary negative levels or, if there are none, so many permanent ones."""

    restore_levels: Number
    both: bool = False  # the permanent ones as well

    def befall(self, scene: Scene, who: Creature) -> None:
        temporary = len(who.drop(lambda effect: effect.name == _TEMPORARY))
        permanent = scene.number(self.restore_levels) if self.both or not temporary else 0
        if levels := min(who[COUNT], temporary + permanent):
            _change(scene.table, who, -levels)


@rule.shows(Section.SCORES)
def show(who: Creature) -> Iterator[Figure]:
    yield Figure("negative_levels", "negative levels" if who[COUNT] else "", who[COUNT], pool=COUNT, brief=True)
