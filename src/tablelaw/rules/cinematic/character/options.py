"""A character has one extra feat for its history, up to two flaws, teamwork feats and three traits.

The history feat comes at 1st level, and each flaw is worth a feat. There is one teamwork feat at the start, and one
more for every four levels. There are two traits, and one campaign trait.

Anything from Paizo is allowed. Wizards of the Coast material needs the GM's approval, and yields to a Paizo version.
Dragon and Dungeon magazines and third parties need approval.

Alignment is written on the sheet as a guide, and has no effect. Each caster has one of nine magic traditions.
"""

from typing import Annotated

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.cinematic.character.sins import gift
from tablelaw.rules.cinematic.character.traditions import TRADITIONS, tradition
from tablelaw.rules.core.creatures.audit import AUDIT, Findings
from tablelaw.rules.d20.magic.repertoire.casters import is_caster
from tablelaw.text import counted, listed, one_line, pick, slug

rule = Rule(
    "character-options",
    __doc__,
    needs=["abilities"],
    rulings=[
        "`audit` checks these, and never blocks play.",
        "A character has 1 + level / 4 teamwork feats.",
        "Approvals are recorded, on the sheet or with `approve`. An option with no stated source is from Paizo.",
        'Properties of weapons and DR, such as "good", work as printed.',
        "Feats beyond those for levels and flaws are taken to come from race and class, and are only noted.",
    ],
)
rule.declares(stats=["approved"])
rule.names("option")(lambda who: who.sheet.sources)
MAX_FLAWS = 2


def _expect(found: Findings, picked: int, due: int, noun: str, key: str) -> None:
    if picked < due:
        found.problems.append(f"{counted(due - picked, noun)} to pick (`{key}`).")
    elif picked > due:
        found.problems.append(f"{counted(picked, noun)}, where {due} is the limit (`{key}`).")


@rule.on(AUDIT, order=Phase.EARLY, when=lambda stats: stats.pc)
def count_choices(table: Table, found: Findings) -> None:
    sheet, level = found.who.sheet, found.who.stats.base["level"]
    flaws = min(len(sheet.flaws), MAX_FLAWS)
    feats = (level + 1) // 2 + flaws
    _expect(found, min(len(sheet.feats), feats), feats, "feat", "feats")
    _expect(found, bool(sheet.history_feat), 1, "history feat", "history_feat")
    _expect(found, len(sheet.flaws), flaws, "flaw", "flaws")
    _expect(found, len(sheet.teamwork_feats), 1 + level // 4, "teamwork feat", "teamwork_feats")
    _expect(found, len(sheet.traits), 2, "trait", "traits")
    _expect(found, bool(sheet.campaign_trait), 1, "campaign trait", "campaign_trait")
    if len(sheet.feats) > feats:
        found.notes.append(f"{counted(len(sheet.feats) - feats, 'feat')} must come from race or class.")


@rule.on(AUDIT, when=lambda stats: stats.pc)
def check_magic(table: Table, found: Findings) -> None:
    stats = found.who.stats
    if table.rules.has("sins") and not gift(stats):
        found.problems.append("A sin and one of its two gifts to pick (`sin`).")
    known = table.rules[TRADITIONS]
    if known and (is_caster(stats) or tradition(stats)) and tradition(stats) not in known:
        found.problems.append(f"A magic tradition to pick (`tradition`): {listed(known, 'or')}.")


def _approved(who: Creature, option: str) -> bool:
    return who.sheet.sources[option].approved or who[f"approved.{slug(option)}"] > 0


@rule.on(AUDIT, when=lambda stats: stats.sheet.sources)
def check_sources(table: Table, found: Findings) -> None:
    for option, choice in found.who.sheet.sources.items():
        source = slug(choice.source)
        if source.startswith(("paizo", "pathfinder")):
            continue
        if choice.paizo_version and source.startswith(("wotc", "wizards")):
            found.problems.append(f"{option} ({choice.source}) yields to Paizo's {choice.paizo_version}.")
        elif _approved(found.who, option):
            found.notes.append(f"{option} ({choice.source}) is approved.")
        else:
            found.problems.append(f"{option} ({choice.source}) needs the GM's approval.")


@rule.command("approve", group="Set up", example='approve ayla "reed lore"', holds_turn=False)
class Approve(Command, frozen=True):
    """Record the GM's approval of an option that the sheet lists among its sources."""

    name: Who
    option: Annotated[str, Word(names="option")]

    def perform(self, table: Table) -> None:
        who = table.find(self.name)
        option = pick(self.option, who.sheet.sources, f"option among {who.name}'s `sources` called")
        if _approved(who, option):
            raise Refusal(f"{option} is approved already.")
        who[f"approved.{slug(option)}"] = 1
        source = one_line(who.sheet.sources[option].source)
        table.tell(f"The GM approves {option} ({source}) for {who.name}.", who, secret=who.player is None, kind="books")
