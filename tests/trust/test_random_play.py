import random

import pytest
from hypothesis import HealthCheck, Phase, given, note, seed, settings
from hypothesis import strategies as st

from tablelaw.rules.catalog import RULESETS
from trust import SOAK, laws
from trust.moves import SPY, Move, prying, sheets_for
from trust.playing import moves_for, two_tables

STEPS = 100 if SOAK else 50
BATCHES = range(4 if SOAK else 1)
# Made of bits, since hypothesis mixes constants from whatever modules are loaded into its integers.
SEEDS = st.tuples(*[st.booleans()] * 24).map(lambda bits: sum(bit << place for place, bit in enumerate(bits)))


def random_games(play, examples, batch):
    """Play games of hypothesis's choosing. A failure is cut down to the fewest commands that still fail."""

    @seed(batch)
    @settings(
        max_examples=examples,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )
    @given(st.lists(SEEDS, min_size=3, max_size=6), st.lists(SEEDS, max_size=8), SEEDS)
    def run(cast, switches, game):
        steps = random.Random(f"{game}{cast}{switches}").sample(range(2**32), STEPS)
        try:
            play(cast, switches, steps, lambda _: None)
        except Exception as fault:
            play(*shortened(play, [cast, switches, steps], type(fault)), note)
            raise

    run()


def shortened(play, parts, kind):
    for part in reversed(parts):
        for place in reversed(range(len(part))):
            dropped = part.pop(place)
            try:
                play(*parts, lambda _: None)
            except kind:
                continue
            except Exception:
                pass
            part.insert(place, dropped)
    return parts


def keep_the_laws(ruleset, cast, switches, steps, tell):
    with two_tables(ruleset) as (table, twin, clock):
        past, future = [], []  # the states that undo and redo must bring back
        for number, move in enumerate(moves_for(table, clock, cast, switches, steps)):
            tell(str(move))
            stored, before = table.stored(), table.campaign.state()
            reply = table.run(move)
            assert twin.run(move) == reply
            twin.reopen(by_export=number % 40 == 39)
            now = table.stored()
            assert twin.stored() == now
            if isinstance(reply, str):
                assert now == stored
            elif move.words[0] in ("undo", "redo"):
                source, sink = (past, future) if move.words[0] == "undo" else (future, past)
                assert laws.comparable(now[0]) == source.pop()
                sink.append(laws.comparable(stored[0]))
            elif now[1].get("undo") != stored[1].get("undo"):
                past.append(laws.comparable(stored[0]))
                future.clear()
                entry, after = table.store.entry(now[2][0]), table.campaign.state()
                laws.pools_are_in_bounds(pools := laws.pools_changed(entry, after))
                laws.points_are_conserved(move, before, entry, after, pools)
                laws.the_dead_do_not_act(move, before, entry, after)
        for words in ("show", "log", "verify"):
            table.api.run(words)


@pytest.mark.parametrize("batch", BATCHES)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_random_play_keeps_the_laws(ruleset, batch):
    """In a soak this is 5 rulesets x 4 batches x 50 games x 100 commands."""
    random_games(lambda *game: keep_the_laws(ruleset, *game), 50 if SOAK else 3, batch)


class Secretive:
    """Makes the same moves in a twin that also has a hidden creature, and entries about it between the others."""

    def __init__(self, twin, ruleset):
        self.twin, self.numbers, self.past, self.future = twin, {}, [], []
        self.sheet = next(file for file, sheet in sheets_for(RULESETS[ruleset].game).items() if not sheet.player)
        twin.api.run("add", self.sheet, "--name", SPY, "--side", "spies", "--hidden")
        twin.store.set_meta(web={"webhook": "a secret"}, undo=0)

    def follow(self, move, entry):
        """`entry` is the number that the move got in the first campaign, if it can be undone."""
        words = [*move.words, "--without", SPY] if move.words[:2] == ["fight", "start"] else [*move.words]
        if words[0] == "amend":
            words[1] = str(self.numbers.get(int(words[1]), 10**6))
        secrets = self._scheme(entry) if entry and words[0] != "amend" else 0  # it would run them again too
        if words[0] == "redo" and self.future:
            self.past.append(self._repeat("redo", self.future.pop()))
        reply = self.twin.run(move._replace(words=words))
        if words[0] == "undo" and self.past:
            self.future.append(self._repeat("undo", self.past.pop()))
        if entry:
            self.numbers[entry], self.future = self.twin.store.latest(), []
            self.past.append(secrets)
        return reply

    def _scheme(self, entry):
        before = self.twin.store.latest()
        plots = ("heal spy 1d6", "damage spy 1d2", "effect spy odd --custom --rounds 2", "show spy")
        self.twin.run(Move(random.Random(entry).choice(plots).split()))
        return self.twin.store.latest() - before

    def _repeat(self, command, times):
        for _ in range(times):
            self.twin.api.run(command)
        return times


def keep_the_secrets(ruleset, cast, switches, steps, tell):
    with two_tables(ruleset) as (table, twin, clock):
        secretive = Secretive(twin, ruleset)
        for move in moves_for(table, clock, cast, switches, steps):
            tell(str(move))
            latest = table.store.latest()
            reply = table.run(move)
            if isinstance(reply, str) and move.player is None:
                continue
            entry = table.store.meta("undo", int, 0)
            twins_reply = secretive.follow(move, entry if entry > latest else 0)
            assert move.player is None or twins_reply == reply
            assert laws.seen_by_players(twin) == laws.seen_by_players(table)
        for move in prying(table.campaign.state()):
            tell(str(move))
            assert twin.run(move) == table.run(move)
        for each in (table, twin):
            each.run(Move(["proceed"]))
        twin.api.run("add", secretive.sheet, "-n", 3, "--hidden", "--waiting")
        for each in (table, twin):
            each.api.run("add", secretive.sheet, "-n", 2, "--waiting")
        assert laws.seen_by_players(twin) == laws.seen_by_players(table)
        for words in ("export --public", "export --format html", "dice --as anyone", "log --all --as anyone"):
            assert twin.api.run(words) == table.api.run(words)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_campaigns_that_differ_only_in_secrets_look_the_same_to_players(ruleset):
    random_games(lambda *game: keep_the_secrets(ruleset, *game), 10 if SOAK else 2, 0)
