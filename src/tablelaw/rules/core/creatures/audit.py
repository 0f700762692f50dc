"""`audit` checks sheets against the rules for building a character. It reports, and never blocks play."""

from typing import Annotated, NamedTuple

from tablelaw.engine.commands import Command, Word
from tablelaw.engine.rulesets.parts import Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.text import counted

rule = Rule("audit", __doc__)


class Findings(NamedTuple):
    """Each entry is a whole sentence."""

    who: Creature
    problems: list[str]
    notes: list[str]


AUDIT = Step[Findings]("audit")


@rule.command("audit", group="Set up", example="audit ayla", holds_turn=False)
class Audit(Command, frozen=True):
    """Check a creature's sheet, or everyone's, against the rules for building characters."""

    name: Annotated[str, Word(names="creature", positional=True)] = ""

    def perform(self, table: Table) -> None:
        report = []
        for who in [table.find(self.name)] if self.name else table.world.creatures.values():
            found = Findings(who, [], [])
            AUDIT.run(table, who, found)
            if self.name or who.pc or found.problems or found.notes:
                verdict = counted(len(found.problems), "problem") if found.problems else "nothing amiss"
                lines = [*(f"  ! {text}" for text in found.problems), *(f"  - {text}" for text in found.notes)]
                for line in (f"Audit of {who.name}: {verdict}.", *lines):
                    table.tell(line, who, secret=True)
                report.append({"name": who.name, "problems": found.problems, "notes": found.notes})
        if not report:
            table.tell("There is nobody to audit.", secret=True)
        table.report("audit", report)
