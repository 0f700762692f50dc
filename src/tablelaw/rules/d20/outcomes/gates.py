"""An ability can call for a touch attack, a check against spell resistance, a saving throw or a skill check.

A successful save stops what a failure brings, or leaves half of its damage or all of it, as the ability says.
"""

from functools import partial
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from tablelaw.dice import Dice
from tablelaw.engine.abilities import Outcomes
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import STATS, Effect
from tablelaw.engine.state.stats import Stats, Sum
from tablelaw.rules.abilities.language.fields import Amount, Do, Number, Span, Text, one_of
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, foreseen, immune_to, play, proof_against
from tablelaw.rules.abilities.scene import WHOLE, Scene
from tablelaw.rules.abilities.verbs.amounts import Damage, kinds_in
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.attack.blow import PLAIN, Blow, How, aim, blow_at, land, miss, strike
from tablelaw.rules.d20.attack.weapons import Weapon, best_melee
from tablelaw.rules.d20.checks import SKILLS, saving_throw, skill_check
from tablelaw.rules.d20.scores import LONG_NAMES
from tablelaw.sheets.sheet import SAVES, Attack
from tablelaw.text import slug

rule = Rule(
    "gates",
    __doc__,
    only_with=["attacks", "checks"],
    rulings=[
        "Without a DC of its own, a power's is 10, half its owner's hit dice and its Constitution modifier.",
        "A skill check that an ability calls for is its owner's, unless the ability gives it to another.",
    ],
)
rule.fills(STATS, {"against": "save if against"})  # `+1 morale against.fear`
BY_WEAPON = "spells-by-weapon"
rule.fills(FLAGS, {BY_WEAPON: "its best melee weapon delivers its touch spells"})
OBJECT = "object"  # the descriptor of what works on objects, and so on the undead and constructs
_KINDS = {"spell": ("spell",), "sp": ("spell", "spell-like"), "su": ("supernatural",)}


class Saved(NamedTuple):
    scene: Scene
    who: Creature
    save: str
    half: bool
    success: bool


class Resisting(NamedTuple):
    scene: Scene
    who: Creature
    bonus: int  # on the caster's check


SAVED = Step[Saved]("saved against an ability")  # the saver's, pass or fail; a hook may lower `scene.halves`
RESIST = Step[Resisting]("resist a spell")  # the target's; the hook that stops it sets `scene.resisted`, and tells

SaveName = Annotated[str, one_of(lambda rules: SAVES, "save")]


def dc_of(scene: Scene, stated: int | str) -> int:
    if stated != "":
        return scene.number(stated)
    return scene.number("{dc}" if "dc" in scene.origin.values else "{10 + by.level/2 + by.con}")


def resists(scene: Scene, who: Creature, save: str, dc: int, descriptors: tuple[str, ...] = ()) -> bool:
    """One saving throw against the ability."""
    table, origin, source = scene.table, scene.origin, scene.source
    roll = saving_throw(table, who, save, dc)
    roll.descriptors = (*origin.descriptors, *descriptors, *_KINDS.get(origin.kind, ()))
    if source is not who:
        roll.cause, roll.against = source, None if source.hidden else source
    if table.listening:
        roll.title += f" against {origin.name}"
    return attempt(table, roll)


@rule.defines(VERBS, "save")
class Save(Outcome, frozen=True):
    save: SaveName
    dc: Number = ""
    fail: Do = ()
    success: Do = ()
    half: bool = False  # a success takes half of the damage in `fail`
    partial: bool = False  # or all of it
    descriptors: tuple[str, ...] = ()
    immunity: Span = ""  # to this creature's ability, after a success
    times: int = 1  # that it must be made

    def ahead(self, scene: Scene, who: Creature) -> Outcomes:
        return (*self.fail, *self.success)

    def befall(self, scene: Scene, who: Creature) -> None:
        table, save, dc = scene.table, scene.text(self.save), dc_of(scene, self.dc)
        descriptors = tuple(map(scene.text, self.descriptors))
        if who.has("dead"):
            return
        bodiless = (
            save == "fort" and immune_to(who, ["fortitude"]) and OBJECT not in (*descriptors, *scene.origin.descriptors)
        )
        if immune_to(who, descriptors) or (bodiless and not self.partial):
            table.tell(f"{who.name} is not affected by {scene.origin.name}.", who, scene.source, kind="fate")
            return
        success = bodiless or all(resists(scene, who, save, dc, descriptors) for _ in range(self.times))
        around, scene.facts = scene.halves, scene.facts | {"saved": success}
        if success:
            scene.halves = WHOLE if self.partial else int(self.half)
        SAVED.run(table, who, Saved(scene, who, save, self.half, success))
        play(scene, who, tuple(each for each in self.fail if "damage" in each) if success else self.fail)
        scene.halves = around
        if success:
            self.succeed(scene, who)

    def succeed(self, scene: Scene, who: Creature) -> None:
        play(scene, who, self.success)
        if self.immunity:
            ends = scene.table.world.after(roll_span(scene.table, scene.text(self.immunity), who))
            who.add(Effect(proof_against(scene.origin), ends=ends, quiet=True))


@rule.defines(VERBS, "check")
class Check(Outcome, frozen=True):
    check: Annotated[
        str, lambda rules, skill: one_of(lambda rules: [*rules[SKILLS], *LONG_NAMES], "skill")(rules, slug(skill))
    ]
    dc: Number = ""
    success: Do = ()
    fail: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        table, roller = scene.table, who if self.to else scene.who
        roll = skill_check(table, roller, slug(scene.text(self.check)), dc_of(scene, self.dc))
        outcomes = self.success if attempt(table, roll) else self.fail
        if "margin" in repr(outcomes):
            scene.facts = scene.facts | {"margin": int(roll.total) - dc_of(scene, self.dc)}
        play(scene, who, outcomes)


@rule.defines(VERBS, "resist")
class Resist(Outcome, frozen=True):
    """Spell resistance is tried once for each target."""

    resist: bool
    then: Do = ()
    bonus: int = 0

    def ahead(self, scene: Scene, who: Creature) -> Outcomes:
        return self.then

    def befall(self, scene: Scene, who: Creature) -> None:
        if scene.resisted is None:
            scene.resisted = False
            RESIST.run(scene.table, who, Resisting(scene, who, self.bonus))
        if not scene.resisted:
            play(scene, who, self.then)


@rule.derives("aim")
def touch_attack_bonus(stats: Stats, total: Sum) -> None:
    """`aim.melee` and `aim.ranged`, for an attack that is on no line of the sheet, before any effects."""
    base = stats.base
    finesse = stats.sheet.has("weapon finesse") and base["mod.dex"] > base["mod.str"]
    total.add(stats["bab"], "BAB")
    total.add(base["mod.dex" if total.detail == "ranged" or finesse else "mod.str"], "ability")


def _first_damage(scene: Scene, who: Creature, outcomes: Outcomes) -> Damage | None:
    for each in foreseen(scene, who, outcomes):
        if found := each if isinstance(each, Damage) else _first_damage(scene, who, each.ahead(scene, who)):
            return found
    return None


@rule.defines(VERBS, "attack")
class Touch(Outcome, frozen=True):
    """The first damage that its hit brings is the blow's own, and can be a critical."""

    attack: Annotated[Text, one_of(lambda rules: ("melee", "ranged"), "kind of attack")]
    bonus: Number = ""  # before any effects
    plus: Number = 0
    alone: bool = False  # the spell or the power strikes by itself, so the effects on its owner do not count
    touch: bool = True
    threat: Number = 20
    extra: Amount = ""  # dice that are added to the first damage, and not multiplied on a critical
    hit: Do = ()
    miss: Do = ()

    def befall(self, scene: Scene, who: Creature) -> None:
        table, damage = scene.table, _first_damage(scene, who, self.hit)
        if who.has("dead"):
            return
        by_weapon = scene.origin.kind == "spell" and self.attack == "melee" and scene.who.has(BY_WEAPON)
        if weapon := best_melee(scene.who.stats) if by_weapon else None:
            self._strike(scene, who, weapon)
            return
        blow = self._blow(scene, who, damage)
        blow.extra += ((scene.dice(self.extra), ""),) if self.extra else ()
        if not aim(table, blow):
            miss(table, blow)
            play(scene, who, self.miss)
            return
        scene.touch = partial(_deal, scene, blow) if damage else None
        play(scene, who, self.hit)
        scene.touch = None

    def _strike(self, scene: Scene, who: Creature, weapon: Weapon) -> None:
        """The weapon's own blow carries the spell, whose damage a critical doubles."""
        blow = blow_at(scene.who, who, weapon, weapon.bonuses[0])
        strike(scene.table, blow)
        scene.bolts *= 1 + blow.critical
        play(scene, who, self.miss if blow.success is False else self.hit)

    def _blow(self, scene: Scene, who: Creature, damage: Damage | None) -> Blow:
        reach, stats, origin = scene.text(self.attack), scene.who.stats, scene.origin
        bonus = stats[f"aim.{reach}"] if self.bonus == "" else scene.number(self.bonus)
        bonus += scene.number(self.plus) + (0 if self.alone else stats[f"attack.{reach}"])
        dice, kinds = (damage.dice(scene)[0], kinds_in(scene.text(damage.type))) if damage else (None, ())
        attack = Attack(origin.name, (bonus,), touch=self.touch, nonlethal=bool(damage and damage.nonlethal))
        weapon = Weapon(
            attack, reach == "ranged", (bonus,), dice, threat=scene.number(self.threat), energy=kinds or ("",)
        )
        weapon = replace(weapon, spell=origin.kind in ("spell", "sp"), origin=origin)
        more = int(origin.values.get("aim", 0))
        blow = blow_at(scene.who, who, weapon, bonus, How(bonus=more, bonus_for="aim") if more else PLAIN)
        blow.descriptors = (*origin.descriptors, *_KINDS.get(origin.kind, ()))
        blow.can_be_critical, blow.maximized = dice is not None, dice is not None and not dice.count
        return blow


def _deal(scene: Scene, blow: Blow, dice: Dice, kinds: tuple[str, ...]) -> int:
    blow.weapon = replace(blow.weapon, dice=dice, energy=kinds or ("",))
    land(scene.table, blow)
    return blow.dealt
