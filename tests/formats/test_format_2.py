"""The samples of format 2, as they are kept and as `write_format_2.py` would write them today."""

import runpy
import shutil
from pathlib import Path

import msgspec
import pytest
from trust.files import rows_of, sql, tablelaw

from tablelaw.campaign.storage.state import flatten, plain
from tablelaw.testing import Game

HERE = Path(__file__).parent


@pytest.fixture(scope="module", params=["kept", "fresh"])
def samples(request, tmp_path_factory):
    if request.param == "kept":
        return HERE
    runpy.run_path(str(HERE / "write_format_2.py"))["write"](folder := tmp_path_factory.mktemp("samples"))
    return folder


@pytest.fixture
def game(samples, tmp_path):
    with Game.open(shutil.copy(samples / "campaign-2.sqlite", tmp_path / "sample.tablelaw")) as game:
        yield game


def test_nothing_that_it_stores_is_dropped_in_reading(game):
    store = game._campaign.store
    assert sql(store.path, "PRAGMA user_version") == [(2,)]
    assert flatten(game._campaign.state()) == store.stored()
    bodies = [msgspec.json.decode(body) for (body,) in store.db.execute("SELECT body FROM log")]
    assert plain(list(store.entries())) == bodies


def test_it_plays_on_and_can_be_undone_to_its_beginning(game):
    assert game["ayla"]["conditions"][:2] == ["salted", "bless"]
    assert game.run("proceed")["rolls"][0]["faces"] == [18]
    game.play("fight next", "post")
    while game._campaign.store.meta("undo", int, 0):
        game.run("undo")
    assert game.run("show")["creatures"] == []
    game.run("verify")


def test_its_exports_restore_and_verify(samples, game, tmp_path):
    tablelaw("restore", "--exact", samples / "export-2.jsonl", tmp_path / "back.tablelaw")
    assert rows_of(tmp_path / "back.tablelaw") == rows_of(tmp_path / "sample.tablelaw")
    first = tablelaw("verify", samples / "players-2.jsonl")["chapters"][0]
    assert first["checked"] and first["dice"] > 0
