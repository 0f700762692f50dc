"""How the dice have fallen for each player. Undone and voided dice count, since they too were rolled."""

import math
from collections import defaultdict
from typing import Any

from msgspec import Struct

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.play.answers import GM
from tablelaw.campaign.records import ENTERED, Change, Draw, Edited
from tablelaw.views.projection import Viewer

ENOUGH = 20  # dice, before luck is put as a share


class _Tally(Struct):
    dice: int = 0
    entered: int = 0
    d20: list[int] = []
    deviations: float = 0  # each die's distance from its mean, in its own standard deviations

    def add(self, draw: Draw) -> None:
        if draw.stream == ENTERED:
            self.entered += 1
        elif draw.sides > 1:
            self.dice += 1
            self.deviations += (draw.face - (draw.sides + 1) / 2) / math.sqrt((draw.sides**2 - 1) / 12)
            self.d20 += [draw.face] if draw.sides == 20 else []

    def view(self) -> dict[str, Any]:
        share = (1 + math.erf(self.deviations / math.sqrt(2 * self.dice))) / 2 if self.dice >= ENOUGH else None
        return {
            "dice": self.dice,
            "entered": self.entered,
            "d20s": len(self.d20),
            "d20_mean": round(sum(self.d20) / len(self.d20), 2) if self.d20 else None,
            "d20_faces": [self.d20.count(face) for face in range(1, 21)],
            "luckier_than": share and round(share, 3),
        }


def luck_view(campaign: Campaign, viewer: Viewer) -> list[dict[str, Any]]:
    """A die counts for whoever ran its creature at the time. Only the GM gets a row for the secret dice."""
    players: dict[str, str] = {}
    tallies: dict[str | None, _Tally] = defaultdict(_Tally)
    for entry in campaign.entries():
        for key, change in entry.changes.items():
            if key.startswith("creature/") and (player := _player_in(change)):
                players[key.partition("/")[2]] = player
        for draw in entry.draws:
            if draw.open or viewer is None:
                tallies[players.get(draw.who, draw.who) if draw.open else None].add(draw)
    in_order = sorted(tallies, key=lambda player: (player is None, (player or "").casefold()))
    return [{"player": player or GM, **tallies[player].view()} for player in in_order]


def _player_in(change: Change) -> str | None:
    """Who runs a creature, if the change to it says."""
    if isinstance(change, Edited):
        parts = [edit.new for edit in change.edits if not edit.path]
    else:
        parts = [change[1] or change[0]]
    return next((part["player"] for part in parts if isinstance(part, dict) and "player" in part), None)


def luck_line(row: dict[str, Any]) -> str:
    parts = [f"{row['dice']:,} {'die' if row['dice'] == 1 else 'dice'}"]
    if row["d20s"]:
        faces = row["d20_faces"]
        parts += [f"d20s {row['d20s']:,}, mean {row['d20_mean']:.1f}, natural 1s {faces[0]}, natural 20s {faces[19]}"]
    if row["luckier_than"] is not None:
        parts += [f"luckier than {min(max(row['luckier_than'], 0.01), 0.99):.0%} of fair runs"]
    if row["entered"]:
        parts += [f"{row['entered']:,} more entered from elsewhere"]
    return f"{row['player']}: {'; '.join(parts)}."
