"""Every 2 points of damage to an ability are -1 on all that rests on it.

Damage that equals the score leaves a creature unconscious, or dead if it is to Constitution. A night's rest heals 1
point of each ability, and a day in bed 2. Constructs take none, and the undead none to Str, Dex or Con.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.dice import parse
from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect, Modifier
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.phases import Phase, Section
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.fields import Amount, one_of
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.naming import several
from tablelaw.rules.core.news import settle
from tablelaw.rules.core.steps import ENLIST, REST, Resting
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.rules.d20.scores import LONG_NAMES
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import pick

rule = Rule(
    "ability-damage",
    __doc__,
    needs=["hit-dice", "conditions"],
    rulings=[
        "The score that is shown falls by each whole 2 points. For ability drain, `set` the score itself.",
        "Con damage changes HP by the stock amount, and never WP or vigor.",
        "A spell that restores an ability takes the most damaged one, unless --at names another.",
    ],
)
rule.declares(stats=["ability_damage"])
rule.names("ability score")(lambda who: ABILITIES)


def _pool(ability: str) -> str:
    return f"ability_damage.{ability}"


def _read(typed: str) -> str:
    return pick(typed, LONG_NAMES.values(), "ability").lower()[:3]


@rule.on(ENLIST)
def mark_damage(table: Table, who: Creature) -> None:
    who.drop(lambda effect: effect.source == rule.name)
    for ability in ABILITIES:
        if damage := who.tally.get(_pool(ability), 0):
            spent = damage >= who.stats[ability]
            penalty = (Modifier(ability, -(damage // 2 * 2)),) * (damage > 1)
            who.add(Effect(f"{ability.capitalize()} damage", rule.name, penalty, ("unconscious",) * spent, quiet=True))
            if spent and ability == "con":
                die(who)


def change(table: Table, who: Creature, ability: str, text: str, healing: bool, by: Creature | None = None) -> None:
    """Roll damage to an ability, or healing for it."""
    kind, name, before = who.sheet.type, LONG_NAMES[ability], who.stats.conditions
    proof = (
        kind == "construct" or (kind == "undead" and ability in ABILITIES[:3]) or "ability damage" in who.sheet.immune
    )
    if proof or who.sheet.abilities.get(ability, 10) is None:
        table.tell(f"{who.name}'s {name} is not affected.", who)
        return
    amount = max(0, int(table.roll(parse(text), "healing" if healing else "damage", by or who)))
    who[_pool(ability)] = max(0, who[_pool(ability)] + (-amount if healing else amount))
    if table.listening:
        working = f"{f'{table.shown()}; ' if parse(text).count else ''}{who[_pool(ability)]} in all"
        verb = "is healed of" if healing else "takes"
        table.tell(f"{who.name} {verb} {amount} {name} damage{veil(who, f' ({working})')}.", who)
    mark_damage(table, who)
    settle(table, who, before)


@rule.on(PLAN, order=Phase.LAST)
def check_the_ability(table: Table, plan: Plan) -> None:
    if plan.spell.restores and plan.aim.at:
        _read(plan.aim.at)


@rule.defines(VERBS, "ability_damage")
class Weaken(Outcome, frozen=True):
    ability_damage: Amount
    ability: Annotated[str, one_of(lambda rules: ABILITIES, "ability")]

    def befall(self, scene: Scene, who: Creature) -> None:
        if not who.has("dead"):
            change(scene.table, who, scene.text(self.ability), scene.text(self.ability_damage), False, scene.source)


@rule.defines(VERBS, "restore")
class Restore(Outcome, frozen=True):
    restore: Amount

    def befall(self, scene: Scene, who: Creature) -> None:
        named = str(scene.origin.values.get("at", ""))
        worst = _read(named) if named else max(ABILITIES, key=lambda each: who[_pool(each)])
        if who[_pool(worst)]:
            change(scene.table, who, worst, scene.text(self.restore), True, scene.source)


@rule.on(REST, order=Phase.EARLY, when=lambda stats: any(effect.source == rule.name for effect in stats.effects))
def sleep(table: Table, rest: Resting) -> None:
    for ability in ABILITIES:
        rest.who.lose(_pool(ability), rest.nights)
    mark_damage(table, rest.who)


@rule.command("ability-damage", group="Roll", example="ability-damage ayla str 1d4", holds_turn=False)
class AbilityDamage(Command, frozen=True):
    """Damage an ability score, as a poison does, or heal such damage."""

    name: Who
    ability: Annotated[str, Word(names="ability score")]
    expression: str
    heal: Annotated[bool, Word("Heal that much instead.")] = False

    def perform(self, table: Table) -> None:
        if parse(self.expression).maximum < 0:
            raise Refusal("Ability damage cannot be negative. To heal it, use --heal.")
        for who in several(table, self.name):
            change(table, who, _read(self.ability), self.expression, self.heal)


@rule.shows(Section.SCORES)
def show(who: Creature) -> Iterator[Figure]:
    for ability in ABILITIES:
        pool = _pool(ability)
        label = f"{ability.capitalize()} damage" if who[pool] else ""
        yield Figure(pool, label, who[pool], pool=pool, brief=True)
