"""What is in the files, or behind the names, that commands are given: creatures and rules."""

import os
from pathlib import Path

from tablelaw.commands.fields import Typed
from tablelaw.commands.files import LocalFile, Source
from tablelaw.commands.session import Session
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import preset
from tablelaw.rules.rules_file import parse_rules, read_rules
from tablelaw.sheets import bestiary
from tablelaw.sheets.reading import Reading, read_sheets, text_in

NAME_OR_FILE = Typed("NAME|FILE")


def bestiaries(session: Session) -> list[Path]:
    """The campaign's own, or else the one that serves all of a GM's campaigns."""
    try:
        return session.campaign.bestiaries()
    except Refusal:
        return [Path(shared).expanduser()] if (shared := os.environ.get("TABLELAW_BESTIARY")) else []


def exists(source: Source) -> bool:
    """Whether it is a file or a folder on this machine."""
    return isinstance(source, LocalFile) and (source.name == "-" or os.path.exists(source.name))


def creatures_text(source: Source) -> str:
    return text_in(source.name) if isinstance(source, LocalFile) else source.read()


def readings_in(session: Session, source: Source) -> list[Reading]:
    """The creatures in a file, or else the one of that name in the bestiary."""
    is_name = source.text is None and not exists(source) and not source.name.lower().endswith(bestiary.SUFFIXES)
    if is_name and (folders := bestiaries(session)):
        return [bestiary.find(folders, source.name)]
    text = creatures_text(source)
    try:
        return read_sheets(text)
    except Refusal as refusal:
        raise _within(source, refusal) from None


def rules_in(source: Source) -> Config:
    """A shipped ruleset by its name, or else a rules file."""
    if isinstance(source, LocalFile):
        return read_rules(source.name)
    if source.text is None:
        return preset(source.name)
    try:
        return parse_rules(source.read())
    except Refusal as refusal:
        raise _within(source, refusal) from None


def _within(source: Source, refusal: Refusal) -> Refusal:
    name = "The pasted text" if source.name == "-" else source.name
    return Refusal(f"{name}: {refusal.cause}", refusal.advice) if name else refusal
