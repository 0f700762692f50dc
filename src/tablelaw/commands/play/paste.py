from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Source
from tablelaw.commands.playing import Played, Playing
from tablelaw.commands.reading.post.playing import Given, Pasting
from tablelaw.commands.reading.post.readings import Reading
from tablelaw.commands.reading.words import written
from tablelaw.commands.results import Preview
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.errors import Refusal

_CORRECTION = "Read a line as these words: 7=warhammer on blue, 4=ignore, or 1=by ayla."
_EXPLAIN = "Where the post cannot be read, show how far it was, in place of the refusal."


class Matched(Preview):
    """How each line is read, and the actions that come of them. It tells no outcome."""

    pasting: Pasting
    notes: list[str]
    doubt: str = ""  # why it cannot be played

    def data(self) -> dict[str, Any]:
        return _view(self.pasting, played=False) | {"applied": False, "notes": self.notes, "doubt": self.doubt or None}

    def lines(self) -> list[str]:
        pasting, said = self.pasting, []
        for number, step in enumerate(pasting.steps):
            said += [f"Read as: {written(command)}" for command in (*step.act.before, step.act.command)]
            said += [_explained(each) for each in pasting.thread.lines.values() if each.action == number]
        if rest := [
            each for each in pasting.thread.lines.values() if each.action is None and (each.why or each.kind == "quote")
        ]:
            said += ["Not played:", *map(_explained, rest)]
        return [*said, *(f"! {note}" for note in (*pasting.remarks, *self.notes, self.doubt) if note)]


class Pasted(Played):
    pasting: Pasting

    def data(self) -> dict[str, Any]:
        return _view(self.pasting, played=True) | super().data() | {"applied": True}


class _Rehearsed(Exception):
    """Leaves a transaction with nothing written."""


class Paste(Playing[Matched | Pasted], frozen=True):
    """Play a player's forum post, or a stretch of thread, from FILE or standard input (-), with the dice that it shows.

    Name the poster, or nobody for a thread that shows its authors; or give the whole command.
    All of it is one step for `undo`. What could be read in two ways is refused, and --line says which is meant.
    """

    key = "paste"
    group = "Fight"
    example = "paste post.txt ayla brute --flanking"

    file: Source
    words: Annotated[
        tuple[str, ...], Word(positional=True), Typed("[NAME [TARGET]... [FLAGS] | COMMAND]", takes_flags=True)
    ] = ()
    corrections: Annotated[tuple[str, ...], Word(_CORRECTION, flag="line"), Typed("LINE=WORDS")] = ()
    done: Annotated[bool, Word("End the turn of each who has acted in it.")] = False
    explain: Annotated[bool, Word(_EXPLAIN)] = False
    yes: Annotated[bool, Word("Play it. Otherwise this only shows how it is read.")] = False

    def changes(self) -> bool:
        return self.yes

    def run(self, session: Session) -> Matched | Pasted:
        campaign, post = session.campaign, Source(self.file.name, self.file.read())
        given = Given(self.words, self.corrections, self.dice, self.orders, self.force, self.done)
        try:
            with suppress(_Rehearsed), campaign.one_step():
                pasting, latest = Pasting(campaign, given), campaign.store.latest()
                outcome = pasting.play(post.read())
                if not self.yes:
                    raise _Rehearsed
        except Refusal as refusal:
            if self.yes or not self.explain or "pasting" not in locals():
                raise
            return Matched(None, latest, pasting, [], refusal.cause)
        if not self.yes:
            notes = [note for step in pasting.steps for note in step.act.notes]
            return Matched(replace(self, file=post, yes=True), latest, pasting, notes)
        outcome.notes += pasting.remarks
        if len(pasting.steps) > 1:
            outcome.notes += [f"Entry {step.entry}: {written(step.act.command)}" for step in pasting.steps]
        return Pasted(outcome, pasting)


def _explained(line: Reading) -> str:
    text = line.text if len(line.text) <= 44 else f"{line.text[:43]}…"
    return f"  {line.at:>3}  {text:44}  {line.read_as or line.kind}{f' ({line.why})' * bool(line.why)}"


def _view(pasting: Pasting, played: bool) -> dict[str, Any]:
    acts = [step.act for step in pasting.steps]
    entered = {at: labels for act in acts for at, labels in act.entered.items()}
    matched = [
        {key: getattr(each.roll, key) for key in ("label", "expression", "faces", "total")}
        | {"dice": entered.get(each.line.at, [])}
        for each in sorted({each for post in pasting.thread.posts for each in post.rolls}, key=lambda each: each.place)
    ]
    actions = [
        {"who": step.act.who, "command": written(step.act.command), "entry": step.entry if played else None}
        for step in pasting.steps
    ]
    return {
        "command": "\n".join(written(act.command) for act in acts),
        "actions": actions,
        "lines": msgspec.to_builtins(list(pasting.thread.lines.values())),
        "matched": matched,
        "spends": [each._asdict() for act in acts for each in act.spends],
        "flags": pasting.remarks,
    }
