"""Each failed save against a poison or a disease moves its victim a step down a track, whose effects add up.

Exposure to a poison costs HP equal to its DC - 10, whatever the save. A cured poison leaves its victim on the same
step, and every two nights of rest bring it back one. A disease goes back a step each time that its cure is met.
"""

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.rules.core.steps import REST, Resting
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.core.time.actions import ACTED, Act
from tablelaw.rules.d20.ailments.afflictions import BOUT, CURE_MET, DOSES, Bout
from tablelaw.rules.d20.ailments.exposure import AFFLICTIONS
from tablelaw.rules.d20.checks import SKILLS
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.rules.sf1.health.stamina import lose_hit_points
from tablelaw.toml_text import CONTENT

rule = Rule(
    "affliction-tracks",
    __doc__,
    only_with=["afflictions", "stamina", "sf1-conditions"],
    rulings=[
        "The HP that a poison costs are lost past Stamina.",
        "What a step does to the DCs of powers, to the levels of spells and to the mind is named for the GM.",
    ],
)
rule.declares(flags=["pained", "on a track"])
rule.owns(DOSES)(False)
_ON_TRACK = "on a track"


class Stage(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    text: str = ""  # for the GM to apply
    modifiers: tuple[str, ...] = ()
    skills: str = ""  # the ability whose skills take -2
    conditions: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    triggers: tuple[Ability, ...] = ()
    bites: bool = False  # from here on each save costs HP, as exposure does


class Track(Struct, frozen=True, forbid_unknown_fields=True):
    steps: tuple[Stage, ...]


TRACKS = Book("tracks", Track)
rule.fills(AFFLICTIONS, CONTENT / "sf1/afflictions.toml")
rule.fills(TRACKS, CONTENT / "sf1/tracks.toml")


def _place(who: Creature, name: str) -> Effect | None:
    """The effect that holds its step on one affliction's track."""
    return next(
        (each for each in who.effects if "step" in each.counts and each.origin and each.origin.name == name), None
    )


def _move(table: Table, who: Creature, origin: Origin, step: int, parent: int = 0) -> None:
    before, earlier = who.stats.conditions, _place(who, origin.name)
    stages = table.rules[TRACKS][str(origin.values["track"])].steps[:step]
    who.drop(lambda effect: effect is earlier)
    state = stages[-1].name if stages else "healthy"
    table.tell(f"{who.name}'s state from {origin.name}: {state}.", who)
    if state == "dead":
        die(who)
    elif stages:
        who.add(replace(_effects_of(table, stages), name=f"{state} ({origin.name})", origin=origin, parent=parent))
        if stages[-1].text:
            table.tell(f"For the GM to apply to {who.name}: {stages[-1].text}.", who, kind="books")
    settle(table, who, before)


def _effects_of(table: Table, stages: tuple[Stage, ...]) -> Effect:
    modifiers = [table.rules.modifier(text) for stage in stages for text in stage.modifiers]
    for stage in stages:
        modifiers += [Modifier(f"skill.{name}", -2) for name, key in table.rules[SKILLS].items() if key == stage.skills]
    totals: dict[str, int] = {}  # as parts of one effect, they would not stack
    for each in modifiers:
        totals[each.stat] = totals.get(each.stat, 0) + each.value
    return Effect(
        "",
        modifiers=tuple(Modifier(*each) for each in totals.items()),
        conditions=(_ON_TRACK, *(word for stage in stages for word in (*stage.conditions, *stage.flags))),
        triggers=tuple(trigger for stage in stages for trigger in stage.triggers),
        counts={"step": len(stages)},
    )


@rule.on(BOUT)
def worsen(table: Table, bout: Bout) -> None:
    who, affliction, scene = bout.who, bout.affliction, bout.scene
    name, track, poison = scene.origin.name, scene.text(affliction.track), affliction.kind == "poison"
    if track not in table.rules[TRACKS]:
        return
    place = _place(who, name)
    step = place.counts["step"] if place else 0
    if poison and (bout.exposure or any(stage.bites for stage in table.rules[TRACKS][track].steps[:step])):
        lose_hit_points(table, who, bout.dc - 10, name)
    waits = bout.exposure and poison and affliction.onset and not place
    if not (bout.success or waits or who.has("dead")):
        origin = Origin(scene.origin.who, name, values={"track": track}, descriptors=(affliction.kind,))
        _move(table, who, origin, step + 1, bout.effect.id if bout.effect and not poison else 0)


@rule.on(CURE_MET, when=flagged(_ON_TRACK))
def mend(table: Table, bout: Bout) -> None:
    place = _place(bout.who, bout.scene.origin.name)
    if place and place.origin and bout.affliction.kind != "poison":
        bout.cured = place.counts["step"] == 1
        _move(table, bout.who, place.origin, place.counts["step"] - 1, place.parent)


@rule.on(REST, when=flagged(_ON_TRACK))
def sleep_it_off(table: Table, rest: Resting) -> None:
    who = rest.who
    for place in [each for each in who.effects if _ON_TRACK in each.conditions and not each.parent]:
        steps, nights = divmod(place.counts.get("nights", 0) + rest.nights, 2)
        if place.origin and steps:
            _move(table, who, place.origin, max(0, place.counts["step"] - steps))
        if place.origin and (left := _place(who, place.origin.name)):
            who.recount(left, {"nights": nights})


@rule.on(ACTED, when=flagged("pained"))
def strain(table: Table, act: Act) -> None:
    if act.kind != "move":
        lose_hit_points(table, act.who, 1, "the strain")
