"""Two weapons are -2 each if the off hand's is light, and otherwise -4. Teamwork feats need an ally who has them.

The off hand adds half of the Strength bonus, or all of it with Double Slice.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Number
from tablelaw.rules.abilities.language.tags import DESCRIBE, TAGS, Described
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry, powers
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import allies
from tablelaw.rules.d20.attack.attacks import Swing
from tablelaw.rules.d20.attack.options import Declared, rearrange
from tablelaw.rules.d20.attack.weapons import Weapon, strength_damage, weapons
from tablelaw.rules.map.ground import ground
from tablelaw.text import slug

rule = Rule(
    "combat-feats",
    __doc__,
    only_with=["attack-options"],
    rulings=[
        "With no map, one who flanks is taken to flank with an ally who shares the teamwork feat, if one can act.",
        "Point-Blank Shot is an option, since only a map says how far away the target is.",
        "Dazzling Display rolls its check for each foe.",
    ],
)
rule.fills(
    TAGS,
    {
        "team.": "an ally who can act has this teamwork feat too",
        "critical begun": "this critical has taken a critical feat",
        "critical spent": "this critical can take no more critical feats",
    },
)


@rule.defines(GRANTS, "critical feats")
def with_no_choice_to_make(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A critical feat is a question only for one who has more of them than a critical can take."""
    book, sheet = stats.rules[ABILITIES], stats.sheet
    had = [
        name
        for name in map(str.lower, sheet.feats)
        if name.endswith(" critical") and name in book and book[name].optional
    ]
    if len(had) <= 1 + sheet.has("critical mastery"):
        yield from ((name, {"optional": False}) for name in had)


LENT = "lent "  # begins the name of the effect by which one has another's teamwork feat


@derived
def teamwork_feats(stats: Stats) -> list[str]:
    own = [name for name, power in powers(stats).items() if "teamwork" in power.descriptors]
    return own + [each.name.removeprefix(LENT) for each in stats.effects if each.name.startswith(LENT)]


@rule.on(DESCRIBE)
def shared_feats(table: Table, described: Described) -> None:
    who = described.roll.who
    for name in teamwork_feats(who.stats):
        able = [ally for ally in allies(table, who) if ally is not who and not ally.has("no-actions")]
        solo = "solo tactics" in powers(who.stats)
        able = ground(table, who).partners(described.roll, able)
        described.facts[f"team.{slug(name)}"] = any(solo or name in teamwork_feats(ally.stats) for ally in able)


def _for_the_off_hand(stats: Stats, main: Weapon) -> Iterator[Weapon]:
    for grip in ("light", "one-handed"):
        yield from (
            each
            for each in weapons(stats)
            if each.attack.grip == grip and each.index != main.index and each.held and each.made and not each.ranged
        )


@rule.defines(VERBS, "off_hand")
class OffHand(Outcome, frozen=True):
    """In an option: so many blows with a second weapon, each 5 worse than the last."""

    off_hand: Number

    def befall(self, scene: Scene, who: Creature) -> None:
        if not isinstance(scene, Declared):
            return
        assault, stats = scene.assault, scene.who.stats
        if (
            sum(
                weapons(stats)[index].attack.count
                for index in {each.weapon for each in assault.swings}
                if weapons(stats)[index].made
            )
            > 1
        ):
            return  # its line has both weapons, with their penalties
        second = next(_for_the_off_hand(stats, assault.weapon), None)
        if second is None:
            raise Refusal(f"{scene.who.name} has no second light or one-handed weapon on the sheet.")
        penalty, strength = -2 if second.attack.grip == "light" else -4, stats["mod.str"]
        whole = second.attack.secondary or stats.sheet.has("double slice")
        blow = Swing(second.index, off_hand=0 if whole else strength_damage(strength, 0.5) - strength)
        rearrange(
            assault, [replace(blow, penalty=-5 * number) for number in range(min(3, scene.number(self.off_hand)))]
        )
        assault.swings = tuple(replace(each, penalty=each.penalty + penalty) for each in assault.swings)
