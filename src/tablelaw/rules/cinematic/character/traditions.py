"""Each caster has one of nine magic traditions, shown on the sheet and in the narration of its spells.

They are innate (sorcerer), arcane (wizard), prayer (cleric), divine (oracle), primal (druid), psionic (psionicist),
bonded (witch, warlock), elemental (templar) and ancestral (wu jen). They should feel distinct: a psion works by mind,
a druid chants, a cleric prays, and a sorcerer pulses with power.
"""

from collections.abc import Iterator

from msgspec import Struct

from tablelaw.engine.figures import Figure
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Section
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.d20.magic.casting import MANNER, Plan
from tablelaw.rules.d20.magic.repertoire.casters import CASTERS
from tablelaw.toml_text import CONTENT

rule = Rule(
    "traditions",
    __doc__,
    needs=["casting"],
    rulings=[
        "Other classes state theirs on the sheet. A tradition changes no number.",
        "Traditions are among the character options, and go when those are switched off.",
        "Psionicists and wu jen cast from the wizard's list, warlocks from the witch's and templars from the cleric's.",
    ],
)


class Tradition(Struct, frozen=True, forbid_unknown_fields=True):
    classes: tuple[str, ...] = ()
    manners: tuple[str, ...] = ()  # "murmurs a prayer"; one spell always looks the same


TRADITIONS = Book("traditions", Tradition)
rule.fills(TRADITIONS, CONTENT / "cinematic/traditions.toml")
rule.fills(
    CASTERS,
    {
        "psionicist": {"ability": "int", "list": "wizard"},
        "psion": {"ability": "int", "list": "wizard"},
        "templar": {"ability": "wis", "list": "cleric"},
        "warlock": {"ability": "cha", "list": "witch"},
        "wu jen": {"ability": "int", "list": "wizard"},
    },
)


def tradition(stats: Stats) -> str:
    """The one on its sheet, or else that of the first of its classes to have one."""
    if "character-options" in stats.rules.config.off:
        return ""
    by_class = {name: key for key, each in stats.rules[TRADITIONS].items() for name in each.classes}
    return stats.sheet.tradition or next((by_class[name] for name in stats.sheet.classes if name in by_class), "")


@rule.owns(MANNER)
def manner(plan: Plan) -> str:
    known = plan.who.stats.rules[TRADITIONS].get(tradition(plan.who.stats))
    if plan.source != "spell" or known is None or not known.manners or {"silent", "still"} & set(plan.feats):
        return ""
    return f"{known.manners[len(plan.name) % len(known.manners)]}, and "


@rule.shows(Section.TRADITION)
def show(who: Creature) -> Iterator[Figure]:
    if name := tradition(who.stats):
        yield Figure("tradition", "tradition", name)
