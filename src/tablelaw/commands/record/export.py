from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Annotated, Any

from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Output
from tablelaw.commands.request import Query, Result
from tablelaw.commands.results import Download
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.views.documents.exporting import FORMATS, format_for, save_export, spooled

_SECRETS = "Otherwise JSON Lines have the secrets, and a story has none."


class Exported(Download):
    campaign: Campaign
    format: str
    secrets: bool

    def opened(self) -> AbstractContextManager[IO[bytes]]:
        return spooled(self.campaign, self.format, self.secrets)

    def data(self) -> dict[str, Any]:
        with self.opened() as content:
            return {"file": None, "format": self.format, "secrets": self.secrets, "text": content.read().decode()}


class Written(Result):
    file: Path
    format: str
    secrets: bool

    def data(self) -> dict[str, Any]:
        return super().data() | {"file": str(self.file)}

    def text(self) -> str:
        warning = "It holds the GM's secrets: keep it to yourself." if self.secrets else "It holds no secrets."
        return f"Wrote {self.file}. {warning}"


class Export(Query[Exported | Written], frozen=True):
    """Write the whole campaign or the players' part as JSON Lines, or the story so far as Markdown or HTML."""

    key = "export"
    group = "Record"
    example = "export players.jsonl --public"

    file: Annotated[Output | None, Word(positional=True)] = None
    format: Annotated[str, Word(f"{', '.join(FORMATS)}; otherwise the file's name decides."), Typed("FORMAT")] = ""
    secrets: Annotated[bool | None, Word(_SECRETS), Typed(opposite="--public")] = None

    def run(self, session: Session) -> Exported | Written:
        path = self.file.path if self.file else None
        name = format_for(path, self.format)
        secrets = name == "jsonl" if self.secrets is None else self.secrets
        if path is None:
            return Exported(session.campaign, name, secrets)
        save_export(session.campaign, path, name, secrets)
        return Written(path, name, secrets)
