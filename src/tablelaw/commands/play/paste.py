from typing import Annotated, Any

from msgspec.structs import replace

from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Source
from tablelaw.commands.playing import Played, Playing
from tablelaw.commands.reading.post.plan import Match, Plan, play, rehearse
from tablelaw.commands.reading.post.turn import read_turn
from tablelaw.commands.reading.words import written
from tablelaw.commands.results import Preview
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.text import listed


class Matched(Preview):
    plan: Plan
    notes: list[str]

    def data(self) -> dict[str, Any]:
        return _view(self.plan) | {"applied": False, "notes": self.notes}

    def lines(self) -> list[str]:
        plan = self.plan
        uses = [listed(_labels(match)) or "not used" for match in plan.matches]
        width = max(map(len, uses), default=0)
        spends = [f"{each.point} on {each.label} {each.blow or ''}".strip() for each in plan.spends]
        return [
            f"Read as: {written(plan.command)}",
            *(f"  {use:{width}}  {_roll(match)}" for use, match in zip(uses, plan.matches, strict=True)),
            f"Spends: {listed(spends) or 'none'}. Standing orders hold, and all else is passed.",
            *(f"! {note}" for note in (*plan.flags, *self.notes)),
        ]


class Pasted(Played):
    plan: Plan

    def data(self) -> dict[str, Any]:
        return _view(self.plan) | super().data() | {"applied": True}


class Paste(Playing[Matched | Pasted], frozen=True):
    """Play a turn from a player's forum post, in FILE or on standard input (-), with the dice that it shows.

    Name the poster, and the attack, save or check is read from the post; or give the whole command.
    A bonus that is not the sheet's is flagged. Points that the post does not spend are passed.
    """

    key = "paste"
    group = "Fight"
    example = "paste post.txt ayla brute --flanking"

    file: Source
    words: Annotated[tuple[str, ...], Typed("NAME [TARGET]... [FLAGS] | COMMAND", takes_flags=True)]
    yes: Annotated[bool, Word("Play it. Otherwise this only shows how its dice are matched.")] = False

    def changes(self) -> bool:
        return self.yes

    def run(self, session: Session) -> Matched | Pasted:
        campaign, post = session.campaign, Source(self.file.name, self.file.read())
        with campaign.store.transaction():
            plan, latest = read_turn(campaign.state(), post.read(), self.words), campaign.store.latest()
        if not self.yes:
            notes = rehearse(campaign, plan, self.dice, self.orders, self.force)
            return Matched(replace(self, file=post, yes=True), latest, plan, notes)
        outcome = play(campaign, plan, self.dice, self.orders, self.force)
        outcome.notes += [*plan.flags, *(f"Not used: {_roll(match)}" for match in plan.matches if not match.dice)]
        return Pasted(outcome, plan)


def _view(plan: Plan) -> dict[str, Any]:
    matched = [
        {key: getattr(match.roll, key) for key in ("label", "expression", "faces", "total")} | {"dice": _labels(match)}
        for match in plan.matches
    ]
    spends = [each._asdict() for each in plan.spends]
    return {"command": written(plan.command), "matched": matched, "spends": spends, "flags": plan.flags}


def _labels(match: Match) -> list[str]:
    return [each.partition("=")[0] for each in match.dice]


def _roll(match: Match) -> str:
    roll = match.roll
    faces = f" ({', '.join(map(str, roll.faces))})" if roll.faces else ""
    return f"{roll.label or 'unlabelled'}: {roll.expression}{faces} = {roll.total}"
