"""What every command is: a value that is run in a session, and gives a result."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from tablelaw.commands.session import Session
from tablelaw.engine.commands import Command


class Result(Struct):
    """What came of a command. A skin gives its `data` or its `text`, or draws a kind that `results.py` names."""

    def data(self) -> dict[str, Any]:
        """As `--json` prints it."""
        return asdict(self)

    def text(self) -> str:
        raise NotImplementedError

    def failure(self) -> str:
        """Why part of it was refused. That is told after the rest."""
        return ""

    def delivered(self, session: Session) -> None:
        """Do what must not be done unless the user has had the result."""


R = TypeVar("R", bound=Result, covariant=True)


class Request(Struct, Generic[R], frozen=True):
    """Its docstring is its help. Its fields are described as a rule's are, and `fields.py` adds to that."""

    key: ClassVar[str] = ""  # the words that are typed for it
    group: ClassVar[str] = ""  # its heading in the help
    example: ClassVar[str] = ""
    local: ClassVar[bool] = False  # it is about the GM's own machine, so the web does not have it
    lengthy: ClassVar[bool] = False  # it may take minutes

    def run(self, session: Session) -> R:
        raise NotImplementedError

    def changes(self) -> bool:
        """Whether it may write to the campaign. A server runs any other aside, so that the table does not wait."""
        return True

    @classmethod
    def wrapped(cls, of_play: Mapping[str, type[Command]]) -> Mapping[str, type[Command]]:
        """For one with a field `command`: what that may be, by the word that follows the key."""
        return {}


class Query(Request[R], frozen=True):
    """A command that changes nothing in the campaign."""

    def changes(self) -> bool:
        return False
