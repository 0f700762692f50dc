from typing import Annotated

import click
from click.shell_completion import get_completion_class

from tablelaw.cli import COMPLETING
from tablelaw.commands.fields import Typed
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.text import pick

SHELLS = ("bash", "zsh", "fish")


class Script(Result):
    script: str

    def text(self) -> str:
        return self.script


class Completion(Query[Script], frozen=True):
    """Print the script that lets a shell complete commands, creatures, weapons and skills."""

    key = "completion"
    group = "Set up"
    example = "completion bash >> ~/.bashrc"
    local = True

    shell: Annotated[str, Typed(f"{{{'|'.join(SHELLS)}}}")]

    def run(self, session: Session) -> Script:
        completer = get_completion_class(pick(self.shell, SHELLS, "shell"))
        return Script(completer(click.Command("tablelaw"), {}, "tablelaw", COMPLETING).source() if completer else "")
