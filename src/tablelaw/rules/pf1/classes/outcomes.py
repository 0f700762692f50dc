"""A class feature can change the blow under way, reach its owner's allies, or lend them a teamwork feat.

Stalwart leaves no damage after a successful Fortitude or Will save.
"""

from typing import Literal

from msgspec.structs import replace

from tablelaw.engine.abilities import Ability
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Part, Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import Do, Number, Span
from tablelaw.rules.abilities.language.tags import KINDS, TAGS
from tablelaw.rules.abilities.lasting import lay_on, new_id
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import parts_of, powers, read_ability
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.abilities.triggers import allies
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.time.durations import roll_span
from tablelaw.rules.d20.attack.blow import Blow
from tablelaw.rules.d20.health.damage_reduction import PAST_ANY_DR
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved
from tablelaw.rules.pf1.attack.feats import LENT, teamwork_feats
from tablelaw.text import slug

rule = Rule("class-outcomes", __doc__, only_with=["class-features", "combat-feats"])
rule.fills(FLAGS, {"stalwart": "takes no damage after a successful Fortitude or Will save"})
rule.declares(flags=["stalwart"])
rule.fills(TAGS, {"teamwork": "it has a teamwork feat"})
MOST_ENHANCEMENT = 5


@rule.defines(VERBS, "alter")
class Alter(Outcome, frozen=True):
    """On `attack` or `attacked`; all but the first four also on `hitting`."""

    alter: Literal[
        "attack", "defense", "touch", "exposed", "damage", "enhancement", "threat", "multiple", "past-dr", "harmless"
    ]
    by: Number = 0

    def befall(self, scene: Scene, who: Creature) -> None:
        blow, by, name = scene.roll, scene.number(self.by), scene.origin.name
        if not isinstance(blow, Blow):
            return
        weapon = blow.weapon
        match self.alter:
            case "attack":
                blow.add(by, name)
            case "defense":
                blow.cover += by
            case "touch":
                blow.touch = True
            case "exposed":
                blow.exposed = True
            case "damage":
                blow.damage_parts += (Part(by, name),)
            case "enhancement" if (gained := min(by, MOST_ENHANCEMENT - weapon.attack.enhancement)) > 0:
                masterwork = not weapon.attack.enhancement and slug(weapon.name).startswith(("mwk", "masterwork"))
                blow.add(gained - masterwork, name)
                blow.damage_parts += (Part(gained, name),)
            case "threat":
                blow.weapon = replace(weapon, threat=max(2, min(weapon.threat, by)))
            case "multiple":
                blow.multiple += by
            case "past-dr":
                blow.weapon = replace(weapon, qualities=weapon.qualities | {PAST_ANY_DR})
            case "harmless":
                blow.weapon, blow.extra = replace(weapon, dice=None), ()


@rule.defines(VERBS, "allies")
class Allies(Outcome, frozen=True):
    """These befall each of the owner's allies. The target is still the ability's, for them to mark."""

    allies: Do

    def befall(self, scene: Scene, who: Creature) -> None:
        for ally in allies(scene.table, scene.who):
            if ally is not scene.who:
                play(scene, ally, self.allies)


@rule.defines(KINDS, "teamwork")
def has_teamwork(stats: Stats) -> list[str]:
    return ["teamwork"] if teamwork_feats(stats.base.bare) else []


@rule.defines(VERBS, "share_teamwork")
class ShareTeamwork(Outcome, frozen=True):
    """So many of the owner's teamwork feats: those that were chosen, or else its first."""

    share_teamwork: Number
    for_: Span = "1r"

    def befall(self, scene: Scene, who: Creature) -> None:
        table, own = scene.table, teamwork_feats(scene.who.stats.base)
        named = [each for each in str(scene.value("at") or "").split(", ") if each]
        for name in (named or own)[: scene.number(self.share_teamwork)]:
            if name not in own:
                table.forbid(f"{scene.who.name} does not have {name}", rule.name)
            if name not in powers(who.stats):
                self._lend(scene, who, name, read_ability(table.rules, name, {}))

    def _lend(self, scene: Scene, who: Creature, name: str, feat: Ability) -> None:
        table, parts = scene.table, list(parts_of(feat))
        who.drop(lambda each: each.name == LENT + name)
        lent = Effect(
            LENT + name,
            modifiers=tuple(table.rules.modifier(text) for part in parts for text in part.modifiers),
            ends=table.world.after(roll_span(table, scene.text(self.for_), scene.who)),
            id=new_id(table),
            origin=origin_of(table, who, name, feat),
            triggers=tuple(replace(part, triggers=(), modifiers=()) for part in parts if part.do),
        )
        lay_on(table, who, lent, silent=True)
        table.tell(f"{who.name} has {name} for the time.", who, scene.who, secret=scene.who.player is None)


@rule.on(SAVED, when=flagged("stalwart"))
def shrug_it_off(table: Table, saved: Saved) -> None:
    if saved.success and saved.save != "ref":
        saved.scene.halves = 0


@rule.defines(VERBS, "hexed")
class Hexed(Outcome, frozen=True):
    """As `spare`, but Accursed Hex leaves one who saved open to a second try until the owner's next turn ends."""

    hexed: Span

    def befall(self, scene: Scene, who: Creature) -> None:
        spare, name = {"spare": self.hexed}, f"open to {scene.who.id}/{scene.origin.name}"
        if scene.facts.get("saved") and scene.who.sheet.has("accursed hex") and not who.effect(name):
            lapse = {"on": "ends", "targets": {"who": "self"}, "do": [spare]}
            opening = {"apply": name, "quiet": True, "silent": True, "ends": ["by:next-turn-end"], "triggers": [lapse]}
            play(scene, who, (opening,))
        else:
            play(scene, who, (spare,))
