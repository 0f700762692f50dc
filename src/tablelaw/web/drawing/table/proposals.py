"""Proposed changes to sheets, as the GM has to decide them and as their players wait for that."""

import re
from typing import NamedTuple

from markupsafe import Markup

from tablelaw.campaign.hosting.proposals import Proposal, proposals_of
from tablelaw.errors import Refusal
from tablelaw.views.projection import Viewer
from tablelaw.web.drawing.rendering import label, render
from tablelaw.web.editor.trying import Tried, audited, tried
from tablelaw.web.live.snapshot import Snapshot

_CAPITALS = re.compile(r"^(?:hp|ac|eac|kac|bab|cmb|cmd|dr|sr|cr|cp)\b")


class Shown(NamedTuple):
    proposal: Proposal
    name: str
    lines: list[tuple[str, str]]
    problems: list[str]
    fault: str = ""  # why it can no longer be accepted


def changed_lines(trial: Tried) -> list[tuple[str, str]]:
    """Each is what it is about, and the change. A new character has nothing to change from."""
    lines = []
    for line in trial.differences:
        about, _, change = line.partition(": ")
        change = change.replace(" -> ", " → ")
        if not trial.old.id:
            change = re.sub(r"^(?:gains |.*? → )", "", change)
        lines.append(
            (label(_CAPITALS.sub(lambda found: found[0].upper(), about.replace("init", "initiative"))), change)
        )
    return lines


def _shown(now: Snapshot, proposal: Proposal) -> Shown:
    try:
        trial = tried(now, proposal.player, proposal.draft)
        trial.command()
    except Refusal as refusal:
        return Shown(proposal, label(proposal.draft.name) or "a new character", [], [], refusal.cause)
    name = trial.old.name or f"a new character, {trial.new.name}"
    return Shown(proposal, name, changed_lines(trial), audited(now, trial.new).problems)


def pending(now: Snapshot, viewer: Viewer) -> list[Proposal]:
    everyone = now.once("proposals", lambda: proposals_of(now.store))
    return [each for each in everyone if each.player == viewer or (viewer is None and each.declined is None)]


def proposals(now: Snapshot, viewer: Viewer) -> Markup | str:
    shown = [_shown(now, each) for each in pending(now, viewer)]
    return render("proposals", shown=shown, gm=viewer is None) if shown else ""
