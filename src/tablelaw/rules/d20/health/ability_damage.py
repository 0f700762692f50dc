"""Every 2 points of damage to an ability are -1 on all that rests on it.

Damage that equals the score leaves a creature unconscious, or dead if it is to Constitution. A night's rest heals 1
point of each ability, and a day in bed 2. Drain lowers the score itself, and only magic restores it.
Constructs take neither, and the undead no drain and no damage to Str, Dex or Con.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.dice import parse
from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure
from tablelaw.engine.narration import veil
from tablelaw.engine.rulesets.phases import Phase, Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Amount, Number, one_of
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.creatures.naming import several
from tablelaw.rules.core.immunities import immunities
from tablelaw.rules.core.steps import ENLIST, REST, Resting
from tablelaw.rules.core.story.news import settle
from tablelaw.rules.d20.health.hit_points import die
from tablelaw.rules.d20.magic.casting import PLAN, Plan
from tablelaw.rules.d20.scores import LONG_NAMES
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import pick

rule = Rule(
    "ability-damage",
    __doc__,
    only_with=["hit-points", "conditions"],
    rulings=[
        "The score that is shown falls by each whole 2 points.",
        "Con damage changes HP by the stock amount, and never WP or vigor. Con drain lowers those too.",
        "A minion's ability damage and drain are rolled as anyone's are.",
        "A spell that restores an ability takes the most damaged one, unless another is chosen.",
    ],
)
rule.declares(stats=["ability_damage", "ability_drain"])
rule.names("ability score")(lambda who: ABILITIES)


Score = Annotated[str, one_of(lambda rules: ABILITIES, "ability")]
DAMAGE, DRAIN = "damage", "drain"


def _pool(ability: str, harm: str = DAMAGE) -> str:
    return f"ability_{harm}.{ability}"


def _read(typed: str) -> str:
    return pick(typed, LONG_NAMES.values(), "ability").lower()[:3]


def damage_to(who: Creature) -> dict[str, int]:
    """By pool. An effect with a count of that name keeps so much from healing by rest."""
    return {_pool(ability): who[_pool(ability)] for ability in ABILITIES}


def drained(stats: Stats, ability: str) -> int:
    mark = (rule.name, f"{ability.capitalize()} drain")
    return -sum(each.modifiers[0].value for each in stats.effects if (each.source, each.name) == mark)


@rule.on(ENLIST)
def mark_damage(table: Table, who: Creature) -> None:
    who.drop(lambda effect: effect.source == rule.name)
    for ability in ABILITIES:
        name, damage, drain = (
            ability.capitalize(),
            *(who.tally.get(_pool(ability, harm), 0) for harm in (DAMAGE, DRAIN)),
        )
        if drain:
            lost = (Modifier(ability, -min(drain, who.stats[ability])),)
            who.add(Effect(f"{name} drain", rule.name, lost, quiet=True))
        if damage or drain:
            spent = damage >= who.stats[ability]
            penalty = (Modifier(ability, -(damage // 2 * 2)),) * (damage > 1)
            who.add(Effect(f"{name} damage", rule.name, penalty, ("unconscious",) * spent, quiet=True))
            if spent and ability == "con":
                die(who)


def _is_proof(who: Creature, ability: str, harm: str) -> bool:
    kind, words = who.sheet.type, immunities(who.stats)
    if harm == DAMAGE and ability in ABILITIES[:3] and (kind == "undead" or "physical ability damage" in words):
        return True
    by_kind = kind == "construct" or (kind == "undead" and harm == DRAIN)
    return by_kind or f"ability {harm}" in words or who.sheet.abilities.get(ability, 10) is None


def change(
    table: Table, who: Creature, ability: str, text: str, healing: bool, by: Creature | None = None, harm: str = DAMAGE
) -> None:
    """Roll damage or drain to an ability, or healing for it."""
    name, pool, before = LONG_NAMES[ability], _pool(ability, harm), who.stats.conditions
    if not healing and _is_proof(who, ability, harm):
        table.tell(f"{who.name}'s {name} is not affected.", who)
        return
    amount = max(0, int(table.roll(parse(text), "healing" if healing else "damage", by or who)))
    amount = min(amount, who[pool]) if healing else amount
    who[pool] += -amount if healing else amount
    if table.listening:
        working = f"{f'{table.shown()}; ' if parse(text).count else ''}{who[pool]} in all"
        verb = "is healed of" if healing else "takes"
        news = f"{who.name} {verb} {amount} {name} {harm}"
        table.tell(f"{news}{veil(who, f' ({working})')}.", who, kind="fate", brief=f"{news}.")
    mark_damage(table, who)
    settle(table, who, before)


@rule.on(PLAN, order=Phase.LAST)
def check_the_ability(table: Table, plan: Plan) -> None:
    if plan.spell.restores and plan.aim.at:
        _read(plan.aim.at)


@rule.defines(VERBS, "ability_damage")
class Weaken(Outcome, frozen=True):
    ability_damage: Amount
    ability: Score
    lethal: bool = False  # once it equals the score

    def befall(self, scene: Scene, who: Creature) -> None:
        if who.has("dead"):
            return
        table, ability = scene.table, scene.text(self.ability)
        change(table, who, ability, scene.text(self.ability_damage), False, scene.source)
        mark = who.effect(f"{ability.capitalize()} damage")
        if self.lethal and mark and "unconscious" in mark.conditions:
            before = who.stats.conditions
            die(who)
            settle(table, who, before)


@rule.defines(VERBS, "drain")
class Drain(Outcome, frozen=True):
    drain: Amount
    ability: Score

    def befall(self, scene: Scene, who: Creature) -> None:
        if not who.has("dead"):
            change(scene.table, who, scene.text(self.ability), scene.text(self.drain), False, scene.source, DRAIN)


def _worst_first(scene: Scene, who: Creature, harm: str) -> list[str]:
    """But one that --at names comes before all."""
    named = str(scene.origin.values.get("at", ""))
    return sorted(ABILITIES, key=lambda each: (bool(named) and each != _read(named), -who[_pool(each, harm)]))


@rule.defines(VERBS, "restore")
class Restore(Outcome, frozen=True):
    restore: Amount
    each: bool = False  # of the abilities, and not just one

    def befall(self, scene: Scene, who: Creature) -> None:
        for ability in _worst_first(scene, who, DAMAGE)[: None if self.each else 1]:
            if who[_pool(ability)]:
                change(scene.table, who, ability, scene.text(self.restore), True, scene.source)


@rule.defines(VERBS, "restore_drain")
class RestoreDrain(Outcome, frozen=True):
    """All the drain of so many abilities."""

    restore_drain: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        for ability in _worst_first(scene, who, DRAIN)[: scene.number(self.restore_drain)]:
            if drain := who[_pool(ability, DRAIN)]:
                change(scene.table, who, ability, str(drain), True, scene.source, DRAIN)


@rule.on(REST, order=Phase.EARLY, when=lambda stats: any(effect.source == rule.name for effect in stats.effects))
def sleep(table: Table, rest: Resting) -> None:
    for pool, damage in damage_to(rest.who).items():
        held = sum(effect.counts.get(pool, 0) for effect in rest.who.effects)
        rest.who.lose(pool, min(rest.nights, max(0, damage - held)))
    mark_damage(table, rest.who)


@rule.command("ability-damage", group="Roll", example="ability-damage ayla str 1d4", holds_turn=False)
class AbilityDamage(Command, frozen=True):
    """Damage an ability score, as a poison does, or heal such damage."""

    name: Who
    ability: Annotated[str, Word(names="ability score")]
    expression: str
    heal: Annotated[bool, Word("Heal that much instead.")] = False
    drain: Annotated[bool, Word("It is drain, which rest does not heal.")] = False

    def perform(self, table: Table) -> None:
        if parse(self.expression).maximum < 0:
            raise Refusal("Ability damage cannot be negative. To heal it, use --heal.")
        for who in several(table, self.name):
            change(table, who, _read(self.ability), self.expression, self.heal, harm=DRAIN if self.drain else DAMAGE)


@rule.shows(Section.SCORES)
def show(who: Creature) -> Iterator[Figure]:
    for harm in (DAMAGE, DRAIN):
        for ability in ABILITIES:
            pool = _pool(ability, harm)
            yield Figure(pool, f"{ability.capitalize()} {harm}" if who[pool] else "", who[pool], pool=pool, brief=True)
