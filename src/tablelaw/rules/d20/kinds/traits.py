"""A creature has the immunities and defenses of its type and subtypes, whether or not its block prints them.

One that is immune to critical hits, precision damage or flanking ignores them, and fortification gives a chance to
ignore the first two. What calls for a Fortitude save does nothing to the undead and constructs, unless it works on
objects.
"""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import KINDS, TAGS
from tablelaw.rules.abilities.outcomes import AIMED
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.standing import as_met
from tablelaw.rules.core.immunities import SPELLINGS, immunities
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.d20.attack.blow import CIRCUMSTANCES, Blow
from tablelaw.rules.d20.scores import D100
from tablelaw.toml_text import CONTENT

rule = Rule(
    "traits",
    __doc__,
    only_with=["hit-points"],
    rulings=[
        "Whoever is immune to criticals is immune to precision damage too.",
        "Immunity to mind-affecting effects covers all fear, confusion and fascination.",
        "Where a Fortitude save is only against part of an effect, one who is immune to such saves takes the rest.",
        "An ooze or a vermin whose sheet states no Intelligence is mindless.",
        "Where there is vigor, a construct's flows to its HP as anyone's does, but rest brings none back.",
        "Blindsight reaches the whole fight, and its owner cannot be blinded.",
        "Improved uncanny dodge counts all of its owner's hit dice.",
    ],
)
rule.fills(SPELLINGS, CONTENT / "d20/immunities.toml")
rule.fills(STATS, {"fortification": "fortification"})
_TAGS = {
    "mindless": "its Intelligence is a dash",
    "thinking": "its sheet states an Intelligence score",
    "lashing-out": "it is confused, and was attacked since its last turn",
}
rule.fills(TAGS, _TAGS)
_FLAGS = {
    "unliving": "is not alive",
    "never-dying": "is destroyed at 0 HP",
    "no-natural-healing": "does not heal by resting",
    "no-constitution": "has hit points as if its Constitution were 10",
    "charisma-for-constitution": "has Charisma in place of Constitution for hit points and Fortitude",
    "negative-healing": "is healed by negative energy and harmed by positive, as the undead are",
    "no-maneuvers": "makes no combat maneuvers",
    "sees-invisible": "sees the invisible",
    "evasion": "has evasion",
    "blindsight": "ignores concealment",
    "uncanny-dodge": "is not caught flat-footed, even by the invisible",
}
rule.fills(FLAGS, _FLAGS)
rule.declares(flags=list(_FLAGS))


@rule.defines(KINDS, "mind")
def kind_of_mind(stats: Stats) -> list[str]:
    scores = stats.sheet.abilities
    return ["mindless" if scores["int"] is None else "thinking"] if "int" in scores else []


@rule.defines(GRANTS, "senses")
def of_its_senses(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for note in [note.lower() for note in stats.sheet.notes if note[:6].lower() == "senses"]:
        names = (words.strip() for words in re.findall(r"[,;] ?([a-z -]+)", "," + note[6:].lstrip(":")))
        yield from ((name, {}) for name in names if name in stats.rules[ABILITIES])


@rule.on(AIMED, order=Phase.EARLY, when=immunities)
def immune_by_name(table: Table, scene: Scene) -> None:
    if scene.origin.kind in ("spell", "sp") and scene.origin.name in immunities(scene.target.stats):
        scene.resisted = True


@rule.on(CIRCUMSTANCES, order=Phase.EARLY)
def no_back_to_turn(table: Table, blow: Blow) -> None:
    if blow.how.flanking and "flanking" in immunities(as_met(table, blow.target, blow, "immunity")):
        blow.how = replace(blow.how, flanking=False)
        table.tell(f"{blow.target.name} cannot be flanked.", blow.who, blow.target, kind="detail")


SPLASH = "splash"  # the descriptor of a flask's or a bomb's blow


def has_weak_spots(blow: Blow, precision: bool = False) -> bool:
    """Whether this blow can be a critical, or deal precision damage."""
    stats = blow.target.stats
    if "incorporeal" in stats.flags and "ghost touch" not in blow.weapon.qualities:
        return False
    if precision and (SPLASH in blow.descriptors or "precision" in immunities(stats)):
        return False
    return "critical hits" not in immunities(stats)


def is_fortified(table: Table, blow: Blow) -> bool:
    """Whether fortification turns this critical or sneak attack aside. One roll serves for both."""
    target, chance = blow.target, blow.target.stats["fortification"]
    if blow.fortified is None and chance > 0:
        blow.fortified = bool(table.roll(D100, "chance", target) <= chance)
        if table.listening:
            table.tell(f"{target.name}'s fortification, {chance}%: {table.shown()}", target, secret=not target.player)
            if blow.fortified:
                table.tell(f"The blow finds no weak spot on {target.name}.", blow.who, target)
    return bool(blow.fortified)
