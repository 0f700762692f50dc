"""Outcomes that roll an amount: damage, healing, a change to a pool, and a change to a roll."""

from typing import Annotated

from tablelaw.dice import Dice, parse
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import Roll, make
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.language.fields import Amount, Do, Number
from tablelaw.rules.abilities.language.tags import pool_named
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play, rule
from tablelaw.rules.abilities.scene import WHOLE, Scene
from tablelaw.rules.core.harm import DAMAGE_TYPES, Harm, Healing, cure, inflict
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.spending import reroll, tell_spend
from tablelaw.rules.core.story.news import noticed
from tablelaw.text import slug


def kinds_in(text: str) -> tuple[str, ...]:
    """`fire`, or `fire and divine`, which share the damage."""
    return tuple(kind.strip() for kind in text.replace(" and ", ",").split(",") if kind.strip())


def check_kinds(rules: Ruleset, text: str) -> None:
    for kind in kinds_in(text):
        among(kind, DAMAGE_TYPES, "type of damage")


DamageType = Annotated[str, check_kinds]


def _is_ongoing(scene: Scene, who: Creature) -> bool:
    """An effect works on its own bearer, and nobody is there to spend points on its dice."""
    return scene.effect is not None and who is scene.who


def rolled(scene: Scene, who: Creature, dice: Dice, label: str) -> int:
    table, name = scene.table, scene.origin.name
    what = "Healing" if label == "healing" else "Damage"
    if _is_ongoing(scene, who):
        total = table.roll(dice, label, who) if dice.count else dice.maximum
        if table.listening and dice.count:
            table.tell(f"{what} from {name}: {veil(who, table.shown(), str(total))}", who, kind="cause", brief=name)
        elif table.listening:
            table.tell(f"{what} from {name}: {total}", who, secret=not noticed(who, name), kind="cause", brief=name)
    else:
        roll = Roll(scene.who, label, label, dice, against=who, power=name)
        if not dice.count:
            roll.die, roll.fixed = roll.dice.maximum, True
        if table.listening:
            roll.title = f"{what} from {f'{scene.bolts} bolts of ' if scene.bolts > 1 else ''}{name}"
        total = make(table, roll).total
    return total if total > 0 else 0


class _Rolled(Outcome, frozen=True):
    """Targets share a roll of the same dice and type, whether it heals them or harms them."""

    def dice(self, scene: Scene) -> tuple[Dice, str, str]:
        """With their type, and their label."""
        raise NotImplementedError

    def share(self, scene: Scene, who: Creature) -> None:
        dice, kind, label = self.dice(scene)
        if f"{dice} {kind}" not in scene.amounts:
            scene.amounts[f"{dice} {kind}"] = int(rolled(scene, who, dice, label))

    def amount(self, scene: Scene, who: Creature) -> int:
        dice, kind, label = self.dice(scene)
        shared = scene.amounts.get(f"{dice} {kind}")
        return rolled(scene, who, dice, label) if shared is None else shared


@rule.defines(VERBS, "damage")
class Damage(_Rolled, frozen=True):
    """A physical type meets armor and DR, unless it is a spell's."""

    damage: Amount
    type: DamageType = ""
    nonlethal: bool = False
    extra: bool = False  # it is added to a hit, and its dice are entered as `extra`
    qualities: tuple[str, ...] = ()  # for DR
    halved: bool = False  # once all its bolts are added up

    def dice(self, scene: Scene) -> tuple[Dice, str, str]:
        dice = scene.dice(self.damage).times(scene.bolts)
        return parse(f"({dice})/2") if self.halved else dice, scene.text(self.type), "extra" if self.extra else "damage"

    def befall(self, scene: Scene, who: Creature) -> None:
        dice, kinds = self.dice(scene)[0], kinds_in(scene.text(self.type))
        if not scene.halves or who.has("dead"):
            return
        if scene.touch and who is scene.target:
            touch, scene.touch = scene.touch, None
            scene.dealt += touch(dice if scene.halves == WHOLE else parse(f"({dice})/2"), kinds)
            return
        amount, ongoing = self.amount(scene, who), _is_ongoing(scene, who)
        harm = Harm(who, source=None if ongoing else scene.who, nonlethal=self.nonlethal, origin=scene.origin)
        harm.qualities = frozenset(map(scene.text, self.qualities))
        harm.add(amount if scene.halves == WHOLE else amount // 2, kinds or ("",), scene.origin.kind in ("spell", "sp"))
        inflict(scene.table, harm)
        scene.dealt += harm.dealt
        if ongoing:
            who.used.setdefault("ongoing damage", 0)


@rule.defines(VERBS, "heal")
class Heal(_Rolled, frozen=True):
    heal: Amount
    type: DamageType = ""
    count: Number = ""  # of its dice, where rules go by that and the dice do not show it

    def dice(self, scene: Scene) -> tuple[Dice, str, str]:
        return scene.dice(self.heal).times(scene.bolts), scene.text(self.type), "healing"

    def befall(self, scene: Scene, who: Creature) -> None:
        if not who.has("dead"):
            count, at_wounds = (
                scene.number(self.count) or scene.dice(self.heal).count,
                scene.origin.values.get("wounds"),
            )
            cure(scene.table, Healing(who, self.amount(scene, who), count, bool(at_wounds)))


@rule.defines(VERBS, "pool")
class Pool(Outcome, frozen=True):
    """Spend from a pool of uses, or give some back. With too little in it, nothing is spent."""

    pool: str
    by: Number = -1
    then: Do = ()
    else_: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        pool, change = pool_named(who, scene.text(self.pool)), scene.number(self.by)
        enough = who[pool] + change >= 0
        if change > 0:
            who.regain(pool, change)
        elif enough:
            scene.table.adjust(who, pool, change)
        play(scene, who, self.then if enough else self.else_)


def _check_adjustment(rules: Ruleset, text: str) -> None:
    if text not in ("reroll", "again", "succeed"):
        parse(text)


@rule.defines(VERBS, "adjust_roll")
class AdjustRoll(Outcome, frozen=True):
    """A number or dice in the roller's favor; or `reroll`, keeping the better, or `again`, the second; or `succeed`."""

    adjust_roll: Annotated[int | str, _check_adjustment]

    def befall(self, scene: Scene, who: Creature) -> None:
        table, roll, name, change = scene.table, scene.roll, scene.origin.name, scene.text(self.adjust_roll)
        if roll is None:
            return
        if change in ("reroll", "again"):
            reroll(table, roll, f"uses {name}", binding=change == "again")
        elif change == "succeed":
            roll.sure = True
        else:
            dice = parse(change)
            gained = table.roll(dice, slug(name), scene.who) if dice.count else dice.maximum
            roll.add(-gained if roll.low else gained, name)
            if table.listening and (dice.count or roll.die):
                working = f": {table.shown()}" if dice.count else ""
                tell_spend(table, roll, f"uses {name}{working}{f', for {roll.total}' if roll.die else ''}")
