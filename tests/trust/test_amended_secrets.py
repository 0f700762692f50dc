"""Twin campaigns in which the GM amends all the time. One also has a hidden creature, whose entries are amended too."""

import random

import pytest

from tablelaw.rules.catalog import RULESETS
from tablelaw.views.projection import ANYONE, table_view
from trust import SOAK
from trust.moves import SPY, Move, present, sheets_for
from trust.playing import moves_for, two_tables

SEEN = ("post --peek", "log --all --as anyone")
EXPORTED = ("export --public", "export --format html", "dice --as anyone")


def correction(chance, who):
    return chance.choice(
        (
            ["--strike"],
            ["--amount", "1d3"],
            ["--target", who],
            ["--by", who],
            ["--dice", f"attack={chance.randint(1, 20)}"],
            ["--insert", "damage", who, "1d2"],
        )
    )


def logged(table, move):
    """The entry that the move made, if any."""
    before = table.store.latest()
    table.run(move)
    return table.store.latest() if table.store.latest() > before else None


def amend(table, entry, words):
    return logged(table, Move(["amend", str(entry), "--why", "A slip", "--yes", *words]))


def look_alike(table, twin, views):
    assert twin.store.head("public_log") == table.store.head("public_log")
    assert table_view(twin.campaign.state(), ANYONE) == table_view(table.campaign.state(), ANYONE)
    for words in views:
        assert twin.api.run(words) == table.api.run(words)


@pytest.mark.parametrize("seed", range(8 if SOAK else 1))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_amendments_show_players_nothing_of_a_secret(ruleset, seed):
    chance = random.Random(f"{ruleset}{seed}")
    cast, steps = chance.sample(range(2**32), 4), chance.sample(range(2**32), 60)
    with two_tables(ruleset) as (table, twin, clock):
        sheet = next(file for file, sheet in sheets_for(RULESETS[ruleset].game).items() if not sheet.player)
        twin.api.run("add", sheet, "--name", SPY, "--side", "spies", "--hidden", "--waiting")
        entries, plots, made = [], [], {"open": 0, "secret": 0}
        for move in moves_for(table, clock, cast, [], steps):
            if move.words[0] in ("undo", "redo", "amend", "post") or not (entry := logged(table, move)):
                continue
            entries.append((entry, logged(twin, move)))
            plots += filter(None, [logged(twin, Move([chance.choice(("damage", "heal")), SPY, "1d2"]))])
            if plots and chance.random() < 0.4:
                made["secret"] += bool(amend(twin, chance.choice(plots[-4:]), correction(chance, SPY)))
            if (others := present(table.campaign.state())) and len(entries) > len(cast) and chance.random() < 0.5:
                (mine, its), words = chance.choice(entries[-4:]), correction(chance, chance.choice(others).id)
                made["open"] += bool(amend(table, mine, words))
                amend(twin, its, words)
            if chance.random() < 0.15:
                assert twin.api.run("post") == table.api.run("post")
            look_alike(table, twin, SEEN)
        look_alike(table, twin, EXPORTED)
        assert all(made.values())
