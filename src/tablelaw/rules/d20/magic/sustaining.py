"""A spell of a round or more to cast takes effect as its caster's later turn begins. Some last while it concentrates.

Until then the caster takes no other standard action, and damage can make it lose the spell. A caster can give up
either kind, and can end a spell that is dismissible.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import convert, to_builtins
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.commands import MAX_LABEL, Command, Task, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.lasting import end, lay_on, new_id
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import HARMED, Harm
from tablelaw.rules.core.steps import EXPIRED, Marked
from tablelaw.rules.core.time.actions import ACTING, Act, take_action
from tablelaw.rules.core.time.durations import roll_span, write_span
from tablelaw.rules.d20.magic.casting import KEEPS_SPELL, RELEASED, Effort, Release
from tablelaw.rules.d20.magic.each_target import Casting
from tablelaw.rules.d20.magic.spellbook import look_up, scaled
from tablelaw.text import pick

rule = Rule(
    "sustained-spells",
    __doc__,
    only_with=["casting"],
    rulings=[
        "Outside a fight a casting takes no game time, as any action. Its targets are named when it begins.",
        "A caster keeps concentrating until it takes another standard action, or gives the spell up.",
    ],
)
CASTING, CONCENTRATING = "casting", "concentrating"
_DISMISSED = ("spell", CASTING, CONCENTRATING)
rule.declares(flags=[CASTING, CONCENTRATING])


def _busy_with(table: Table, casting: Casting, flag: str, level: int, knack: int = 0) -> Effect:
    origin = replace(casting.origin, kind=flag, descriptors=())
    origin.values.update(effort=level, knack=knack, lingers=scaled(casting.spell.lingers, casting.values))
    name = f"in the midst of casting {casting.name}" if flag == CASTING else f"concentrating on {casting.name}"
    return Effect(name, conditions=(flag,), id=new_id(table), origin=origin, until=("self:no-actions", "rest"))


def _efforts(who: Creature) -> list[tuple[Effect, Origin]]:
    return [(each, each.origin) for each in who.effects if each.origin and each.origin.kind in (CASTING, CONCENTRATING)]


@rule.on(RELEASED)
def sustain(table: Table, release: Release) -> None:
    casting, who = release.casting, table.creature(release.casting.who)
    if release.delay:
        rest = to_builtins(replace(release, delay=0, ready=True))
        finish = Ability(on=(f"after {release.delay}r",), do=({"finish_casting": rest}, {"end": True}))
        effect = _busy_with(table, casting, CASTING, release.slot_level, release.knack)
        lay_on(table, who, replace(effect, triggers=(finish,), note=f"it takes {write_span(release.delay)}"))
    elif casting.spell.concentration:
        span = scaled(casting.spell.span, casting.values)
        ends = table.world.after(roll_span(table, span, who)) if span and "d" not in span[:-1] else None
        lay_on(table, who, replace(_busy_with(table, casting, CONCENTRATING, casting.level, release.knack), ends=ends))


@rule.defines(VERBS, "finish_casting")
class FinishCasting(Outcome, frozen=True):
    finish_casting: dict[str, Any]

    def befall(self, scene: Scene, who: Creature) -> None:
        scene.table.then(convert(self.finish_casting, Release))


@rule.on(ACTING, when=flagged(CASTING, CONCENTRATING))
def do_something_else(table: Table, act: Act) -> None:
    for effect, origin in _efforts(act.who):
        if origin.kind == CASTING and act.kind in ("move", "standard", "full"):
            table.forbid(f"{act.who.name} is still casting {origin.name}, and has not dismissed it", rule.name)
        if act.kind in ("standard", "full"):
            end(table, act.who, effect.__eq__)


@rule.on(HARMED, when=flagged(CASTING, CONCENTRATING))
def distract(table: Table, harm: Harm) -> None:
    if harm.dealt:
        table.then(Distracted(harm.who.id, harm.dealt))


@rule.task("distracted")
class Distracted(Task, frozen=True):
    who: str
    damage: int

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        for effect, origin in _efforts(who):
            bonus = sum(int(origin.values[key]) for key in ("cl", "mod", "knack"))
            if not table.rules[KEEPS_SPELL](table, Effort(who, int(origin.values["effort"]), bonus, self.damage)):
                table.tell(f"{who.name} loses {origin.name}.", who)
                end(table, who, effect.__eq__)


def _is_of(effect: Effect, caster: Creature, name: str) -> bool:
    origin = effect.origin
    return origin is not None and (origin.who, origin.name, origin.kind) == (caster.id, name, "spell")


def _end_everywhere(table: Table, caster: Creature, name: str) -> None:
    for who in list(table.world.creatures.values()):
        end(table, who, lambda effect: _is_of(effect, caster, name) and not effect.parent)


@rule.on(EXPIRED)
def let_it_fade(table: Table, ended: Marked) -> None:
    origin = ended.effect.origin
    if origin is None or origin.kind != CONCENTRATING:
        return
    if not origin.values["lingers"]:
        _end_everywhere(table, ended.who, origin.name)
        return
    ends = table.world.after(roll_span(table, str(origin.values["lingers"]), ended.who))
    for who in table.world.creatures.values():
        for effect in who.drop(lambda each: _is_of(each, ended.who, origin.name) and not each.ends):
            who.add(replace(effect, ends=ends))


def in_force(caster: Creature, among: Iterable[Creature]) -> list[str]:
    """Its spells that lie on these creatures."""
    origins = [effect.origin for each in among for effect in each.effects if effect.origin]
    return list(dict.fromkeys(each.name for each in origins if each.who == caster.id and each.kind in _DISMISSED))


@rule.command("dismiss", group="Fight", example='dismiss ilse "hold person"', for_players=True)
class Dismiss(Command, frozen=True):
    """End a spell of one's own that can be dismissed, or stop casting it or concentrating on it."""

    name: Who
    spell: Annotated[str, Word(names="spell", longest=MAX_LABEL)]

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        own = in_force(who, table.world.creatures.values())
        if not own:
            raise Refusal(f"No spell of {who.name}'s is in force.")
        name = pick(self.spell, own, f"spell of {who.name}'s in force called")
        spell, efforts = look_up(who.stats, name), [effect for effect, origin in _efforts(who) if origin.name == name]
        if efforts:
            end(table, who, efforts.__contains__)
            return
        if spell and not spell.dismissible:
            table.forbid(f"{name.capitalize()} cannot be dismissed", rule.name)
        take_action(table, who, "standard")
        table.tell(f"{who.name} dismisses {name}.", who)
        _end_everywhere(table, who, name)
