"""Starfinder's universal creature rules, class features and feats are abilities, which a rules file can change."""

from collections.abc import Iterator

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.tags import TAGS
from tablelaw.rules.abilities.lasting import EFFECTS
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS, Entry
from tablelaw.toml_text import CONTENT

rule = Rule(
    "sf1-library",
    __doc__,
    only_with=["sf1-classes"],
    rulings=[
        "A creature's DC that its block leaves out is 10, half its CR, and its Constitution or Strength modifier.",
        "Those whom `use` names for a trample or an engulf try the Reflex save, and make no attack of opportunity.",
    ],
)
rule.rolls(expertise=None, skill_expertise=None)
rule.fills(ABILITIES, CONTENT / "sf1/abilities")
rule.fills(EFFECTS, CONTENT / "sf1/effects.toml")
rule.fills(TAGS, CONTENT / "sf1/tags.toml")


@rule.defines(GRANTS, "special attacks")
def of_its_attacks(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A block prints `attach +6` as if it were a weapon."""
    for attack in stats.sheet.melee:
        if attack.name.lower() == "attach":
            yield "attach", {"weapons": [attack.name]}
