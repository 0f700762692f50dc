"""The GM's own words are part of the story, and stand in a post where they were said."""

from typing import Annotated

from tablelaw.engine.commands import Command, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.text import printable

rule = Rule("prose", __doc__)


@rule.command("say", group="Record", example='say "The bridge groans under the troll."', holds_turn=False)
class Say(Command, frozen=True):
    """Add the GM's prose to the story and the next post."""

    text: tuple[str, ...]
    secret: Annotated[bool, Word("It is a note, which only the GM reads.")] = False

    def perform(self, table: Table) -> None:
        lines = printable(" ".join(self.text)).strip().splitlines()
        if not lines:
            raise Refusal("There is nothing to say.", "Fill in {TEXT}.")
        text = "\n".join(line.rstrip() for line in lines)
        table.tell(f"Note: {text}" if self.secret else text, secret=self.secret, kind="said")
