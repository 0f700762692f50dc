import re
from typing import Annotated, Any

import msgspec

from tablelaw.campaign.chapters import MARK
from tablelaw.campaign.copies.export import Public
from tablelaw.campaign.copies.verify import Audit, audited, opened
from tablelaw.campaign.records import ENTERED, Draw
from tablelaw.campaign.storage.public import PublicEntry
from tablelaw.campaign.storage.state import plain
from tablelaw.commands.fields import Typed
from tablelaw.commands.files import LocalFile, Source
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal
from tablelaw.text import listed


class Verified(Result):
    file: str
    audit: Audit
    expected: list[str]
    rolls: list[str] | None  # if they were asked for

    def data(self) -> dict[str, Any]:
        return _findings(self.audit) | ({} if self.rolls is None else {"rolls": self.rolls})

    def text(self) -> str:
        lines = [*(self.rolls or ()), *_summary(self.file, self.data(), self.expected)]
        return "\n".join(line.replace("\n", " ") for line in lines)


class Verify(Query[Verified], frozen=True):
    """Check the log's hash chain and every die: in the campaign, or in an export, a backup or the players' export."""

    key = "verify"
    group = "Record"
    example = "verify players.jsonl --expect 9f86d081884c7d65"

    file: Annotated[Source | None, Word(positional=True)] = None
    expect: Annotated[tuple[str, ...], Word("A commitment or a log mark from a post. Repeatable."), Typed("HASH")] = ()
    rolls: Annotated[bool, Word("List each open die beside what was told of it.")] = False

    def run(self, session: Session) -> Verified:
        expected = [each.strip(" .").lower() for each in self.expect]
        for each in expected:
            if not re.fullmatch(f"[0-9a-f]{{{MARK},64}}", each):
                raise Refusal(
                    f"'{each[:80]}' is no commitment or log mark. Copy {MARK} or more of its digits from a post."
                )
        file, listing = self.file or LocalFile(str(session.campaign.store.path)), []
        with file.on_disk() as path, opened(path) as (header, lines):
            audit = Audit(header, expected)
            for line in audited(audit, lines):
                if self.rolls and isinstance(line, Public):
                    listing += _listed(line)
        name = file.name or "That file"
        if missing := listed(sorted(audit.dice.unmet)):
            raise Refusal(f"{name} does not have {missing}. It is older than that post, or it tells another history.")
        return Verified(name, audit, expected, listing if self.rolls else None)


def _findings(audit: Audit) -> dict[str, Any]:
    dice = audit.dice
    found = {"public_entries": dice.entries, "mark": dice.hash[:MARK], "chapters": plain(dice.chapters)}
    found |= {"undone": dice.undone, **dice.marked}
    return found | ({"entries": audit.entries, "secret_dice": audit.secret_dice.total()} if audit.secrets else {})


def _summary(file: str, found: dict[str, Any], expected: list[str]) -> list[str]:
    whole = f"entries {found['entries']:,}, secret dice {found['secret_dice']:,}, " if "entries" in found else ""
    lines = [f"{file} is sound: {whole}public entries {found['public_entries']:,}, log mark {found['mark'] or 'none'}."]
    for number, chapter in enumerate(found["chapters"], 1):
        verdict = "all as the seed gives them" if chapter["checked"] else "NOT CHECKED until the GM reveals the seed"
        lines += [f"Chapter {number}, commitment {chapter['commitment']}", f"  Open dice: {chapter['dice']:,}"]
        lines[-1] += f", {verdict}." if chapter["dice"] else "."
        lines += [f"  Words from {each.get('player')}: {each.get('words')}" for each in chapter["words"]]
    lines += [
        f"Open dice undone: {found['undone']}. Voided: {found['voided']}. Entered, unchecked: {found['entered']}."
    ]
    if expected:
        lines += [f"It has {listed(expected)}, as expected."]
    elif not whole:
        lines += ["Compare the commitments with those that the GM posted, or give them with --expect."]
    return lines


def _listed(line: Public) -> list[str]:
    entry = msgspec.convert(line.body, PublicEntry)
    if not (entry.draws or entry.voided or entry.command):
        return []
    dice = [*map(_die, entry.draws), *(f"voided: {_die(draw)}" for draw in entry.voided)]
    return [f"#{line.id} {'; '.join(dice) or entry.command}", *(f"    {text}" for text in line.events or entry.events)]


def _die(draw: Draw) -> str:
    source = ENTERED if draw.stream == ENTERED else f"die {draw.counter}"
    return f"{draw.who} {draw.label} d{draw.sides} = {draw.face} ({source})"
