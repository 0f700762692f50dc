import os
from pathlib import Path
from typing import Annotated, Any

from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Source
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.commands.sources import bestiaries, creatures_text
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.sheets.bestiary import Shelf, search
from tablelaw.sheets.shelving import shelve, unshelve
from tablelaw.sheets.summary import summary
from tablelaw.text import counted, listed, one_line


class Found(Result):
    folders: list[Path]
    shelf: Shelf
    lists_creatures: bool
    lists_unread: bool

    def data(self) -> dict[str, Any]:
        entries, unread = self.shelf.entries, self.shelf.unread
        return {
            "folder": one_line(str(self.folders[-1])),
            "creatures": [{"file": self._within(entry.file)} | summary(entry.reading) for entry in entries],
            "errors": [{"file": self._within(file), "message": one_line(why)} for file, why in unread.items()],
        }

    def text(self) -> str:
        lines = self._table() if self.lists_creatures else []
        lines.append(f"Found {counted(len(self.shelf.entries), 'creature')} in {listed(map(str, self.folders))}.")
        if self.lists_unread:
            lines += [f"{self._within(file)}: {why}" for file, why in self.shelf.unread.items()]
        elif self.shelf.unread:
            lines.append(f"{counted(len(self.shelf.unread), 'file')} could not be read; --unread says why.")
        return "\n".join(lines)

    def _within(self, file: Path) -> str:
        folder = next(each for each in self.folders if file.is_relative_to(each))
        return one_line(file.relative_to(folder).as_posix())

    def _table(self) -> list[str]:
        rows = []
        for file, reading in self.shelf.entries:
            sheet = reading.sheet
            classes = "/".join(f"{name} {level}" for name, level in sheet.classes.items())
            kind = "" if sheet.game == "ratings" else classes or f"{sheet.size.title()} {sheet.type}"
            rating, hp = f"CR {sheet.cr}" if sheet.cr else "", f"{sheet.hp} HP" if sheet.hp else ""
            rows.append((sheet.name, rating, hp, kind, self._within(file)))
        widths = [min(max(map(len, column)), 32) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


class Forgotten(Result):
    def data(self) -> dict[str, Any]:
        return {"folder": None, "creatures": [], "errors": []}

    def text(self) -> str:
        return "The campaign no longer uses that folder."


class Shelved(Result):
    kept: dict[str, int]  # each file, and how many creatures it holds
    dropped: list[str]
    errors: list[dict[str, str]]

    def text(self) -> str:
        lines = [f"Deleted {name}." for name in self.dropped]
        lines += [f"Kept {name}, with {counted(number, 'creature')}." for name, number in self.kept.items()]
        return "\n".join(lines + [f"Not kept: {each['file']}: {each['message']}" for each in self.errors])


class Bestiary(Request[Found | Forgotten | Shelved], frozen=True):
    """Search your own folder of creatures by name, size, type, class or CR. `add` takes them by name."""

    key = "bestiary"
    group = "Set up"
    example = "bestiary undead cr3"

    words: Annotated[tuple[str, ...], Word(positional=True)] = ()
    use: Annotated[Path | None, Word("Make this folder the campaign's bestiary."), Typed("FOLDER")] = None
    forget: Annotated[bool, Word("Stop using the campaign's folder.")] = False
    keep: Annotated[tuple[Source, ...], Word("Keep a copy of this file beside the campaign."), Typed("FILE")] = ()
    drop: Annotated[tuple[str, ...], Word("Delete this kept copy."), Typed("FILE")] = ()
    unread: Annotated[bool, Word("Say why some files were not read.")] = False

    def changes(self) -> bool:
        return bool(self.use or self.forget)

    def run(self, session: Session) -> Found | Forgotten | Shelved:
        if self.keep or self.drop:
            if self.use or self.forget or self.words:
                raise Refusal("Keep or drop files in a command of its own.")
            return self._shelve(session.campaign.own_bestiary)
        if self.forget:
            if self.use or self.words:
                raise Refusal("--forget takes no folder and no words.")
            session.campaign.prefer("bestiary", None)
            return Forgotten()
        folders = [Path(os.path.abspath(os.path.expanduser(self.use)))] if self.use else bestiaries(session)
        if not folders:
            raise Refusal(
                "There is no bestiary yet. Choose one with `tablelaw bestiary --use FOLDER`, or set $TABLELAW_BESTIARY."
            )
        shelf = search(folders, self.words)
        if self.use:
            session.campaign.prefer("bestiary", str(folders[0]))
        return Found(folders, shelf, bool(self.words or not self.use), self.unread)

    def _shelve(self, folder: Path) -> Shelved:
        """One file that cannot be read does not hold up the others."""
        done = Shelved({}, [unshelve(folder, name).name for name in self.drop], [])
        for source in self.keep:
            try:
                file, number = shelve(folder, source.name.removeprefix("-"), creatures_text(source))
                done.kept[file.name] = number
            except Refusal as refusal:
                if len(self.keep) == 1:
                    raise
                done.errors.append({"file": one_line(source.name), "message": one_line(str(refusal))})
        return done
