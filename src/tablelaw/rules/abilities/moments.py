"""The moments of any game that can set off an ability or end an effect."""

from msgspec.structs import replace

from tablelaw.engine.rolls import BEFORE_ROLL, OFFER, Roll
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.lasting import TIMER, interval, set_timer
from tablelaw.rules.abilities.triggers import (
    MOMENTS,
    Cue,
    Moment,
    fire,
    hears,
    listeners,
    offer,
    overhear,
    rule,
    set_off,
)
from tablelaw.rules.core.harm import HARMED, HEAL, MITIGATE, Harm, Healing
from tablelaw.rules.core.steps import (
    EXPIRED,
    FIGHT_END,
    JOIN_FIGHT,
    REST,
    SETTLE,
    TURN_END,
    TURN_START,
    Marked,
    Resting,
)
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.core.time.occasions import OCCASION, Occasion

for _name in ("use", "always", "near", "roll-seen", "fight-start", "attacks"):
    rule.defines(MOMENTS, _name)(Moment())
for _name in ("turn-start", "turn-end", "roll", "harming", "healed", "rest", "fight-end", "scene", "session", "ends"):
    rule.defines(MOMENTS, _name)(Moment(at_once=True))
for _name in ("damaged", "dropped", "dies"):
    rule.defines(MOMENTS, _name)(Moment(overheard=True))

rule.on(OFFER, order=Phase.LATER, when=hears("roll-seen"))(offer)


@rule.on(TURN_START, order=Phase.EARLIER, when=hears("turn-start"))
def turn_start(table: Table, who: Creature) -> None:
    fire(table, who, "turn-start")


@rule.on(TURN_END, when=hears("turn-end"))
def turn_end(table: Table, who: Creature) -> None:
    fire(table, who, "turn-end")


@rule.on(BEFORE_ROLL, when=hears("roll"))
def before_roll(table: Table, roll: Roll) -> None:
    fire(table, roll.who, "roll", roll.against, roll)


@rule.on(MITIGATE, order=Phase.FIRST, when=hears("harming"))
def harming(table: Table, harm: Harm) -> None:
    fire(table, harm.who, "harming", harm.source, harm)


@rule.on(HARMED)
def damaged(table: Table, harm: Harm) -> None:
    if (listeners(table, harm.who) or hears("damaged")(harm.who.stats)) and harm.dealt > 0:
        fire(table, harm.who, "damaged", harm.source, harm)
        overhear(table, harm.who, "damaged", harm.source, harm)


@rule.on(HEAL, order=Phase.LAST, when=hears("healed"))
def healed(table: Table, healing: Healing) -> None:
    fire(table, healing.who, "healed")


@rule.on(REST, when=hears("rest"))
def rest(table: Table, resting: Resting) -> None:
    if resting.nights:
        fire(table, resting.who, "rest")


@rule.on(OCCASION, when=hears("scene", "session"))
def occasion(table: Table, marked: Occasion) -> None:
    fire(table, marked.who, marked.name)


@rule.on(JOIN_FIGHT, when=hears("fight-start"))
def fight_start(table: Table, who: Creature) -> None:
    fire(table, who, "fight-start")


@rule.on(FIGHT_END)
def fight_end(table: Table, fight: Fight) -> None:
    for who in list(table.world.creatures.values()):
        fire(table, who, "fight-end")


@rule.on(SETTLE, order=Phase.LATER)  # with no `when`, since the fall may come earlier in this very step
def fall(table: Table, who: Creature) -> None:
    """A quiet effect remembers each fall that has been heard, so that it is heard once."""
    if "down" not in who.stats.flags and rule.name not in who.stats.kept:
        return
    falls = [moment for moment, flag in (("dropped", "down"), ("dies", "dead")) if who.has(flag)]
    before = who.stats.kept.get(rule.name, ())
    if before or listeners(table, who) or hears("dropped", "dies")(who.stats):
        who.keep(rule.name, *falls, quiet=True)
        for moment in [moment for moment in falls if moment not in before]:
            fire(table, who, moment)
            overhear(table, who, moment)


@rule.on(EXPIRED)
def ended(table: Table, marked: Marked) -> None:
    who, effect = marked.who, marked.effect
    if effect.name == TIMER:
        _ring(table, marked)
    for trigger in [each for each in effect.triggers if "ends" in each.on]:
        cue = Cue(effect.origin.name if effect.origin else effect.name, trigger, effect)
        set_off(cue.scene(table, who, who), cue, at_once=True)


def _ring(table: Table, timer: Marked) -> None:
    who, (trigger,) = timer.who, timer.effect.triggers
    its_own = (timer.effect.parent, timer.effect.origin and timer.effect.origin.name)
    effect = next((each for each in who.effects if (each.id, each.name) == its_own), None)
    if effect is None or who.has("dead"):
        return
    for moment in [moment for moment in trigger.on if moment.startswith("every ")]:
        set_timer(
            table, who, effect, roll_span(table, interval(moment), who, secret=True), replace(trigger, on=(moment,))
        )
    cue = Cue(effect.origin.name if effect.origin else effect.name, trigger, effect)
    set_off(cue.scene(table, who, who), cue)
