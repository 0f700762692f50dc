"""Campaigns under random play, and what must hold of them after every command."""

import random
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from tablelaw import api
from tablelaw.campaign.copies.restore import restore
from tablelaw.campaign.dice.streams import Streams
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import preset
from tablelaw.views.projection import outcome_view
from trust.moves import any_move, arrival, switch


class Table:
    """One campaign, whose dice and times depend on the moves alone."""

    def __init__(self, path, ruleset):
        api.campaign.Campaign.create(path, preset(ruleset)).close()
        self.open(path)
        self.store.set_meta(streams=Streams("1" * 64, "2" * 64))

    def open(self, path):
        self.api = api.Campaign.open(path)
        self.campaign = self.api._campaign
        self.store = self.campaign.store
        self.store.db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")

    def reopen(self, by_export=False):
        path = self.store.path
        if by_export:
            self.api.run("export", path.with_suffix(".jsonl"))
        self.api.close()
        if by_export:
            restore(path.with_suffix(".jsonl"), path, set_aside=True, exact=True)
        self.open(path)

    def run(self, move):
        """What whoever made the move is told: a reply, or the text of a refusal."""
        try:
            if move.player is None:
                return self.api.run("", *move.words)
            return outcome_view(self.campaign.submit(move.command, player=move.player), move.player)
        except Refusal as refusal:
            return str(refusal)

    def stored(self):
        return self.store.state(), self.store.values("meta"), self.store.head("log"), self.store.head("public_log")


@contextmanager
def two_tables(ruleset):
    """They share a clock, which `moves_for` winds, and so do the seeds of their new chapters."""
    clock = SimpleNamespace(now=1_800_000_000.0)
    with ExitStack() as stack:
        stack.enter_context(mock.patch("tablelaw.campaign.campaign.time", SimpleNamespace(time=lambda: clock.now)))
        stack.enter_context(mock.patch("tablelaw.campaign.chapters.new_seed", lambda: f"{int(clock.now):064x}"))
        stack.enter_context(mock.patch("tablelaw.campaign.storage.backups.keep_up"))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        tables = [Table(folder / f"{name}.tablelaw", ruleset) for name in ("first", "twin")]
        stack.callback(lambda: [each.api.close() for each in tables])
        yield *tables, clock


def moves_for(table, clock, cast, switches, steps):
    """A rule mix, a cast of creatures and then play. Each number seeds one move, so that a failure can shrink."""
    makers = [
        *((seed, lambda rng, state: switch(rng, state.rules)) for seed in switches),
        *((seed, lambda rng, state, pc=place % 2 == 0: arrival(rng, state, pc)) for place, seed in enumerate(cast)),
        *((seed, lambda rng, state: any_move(rng, state, table.store)) for seed in steps),
    ]
    for seed, make in makers:
        clock.now += 3600
        yield make(random.Random(seed), table.campaign.state())
