"""Files that the first release wrote. They are never made again: every later release must read them whole."""

import shutil
from pathlib import Path

import msgspec
import pytest
from trust.files import rows_of, tablelaw

from tablelaw.campaign.storage.state import flatten, plain
from tablelaw.rules.rules_file import read_rules
from tablelaw.testing import Game

HERE = Path(__file__).parent


@pytest.fixture
def game(tmp_path):
    with Game.open(shutil.copy(HERE / "campaign-1.sqlite", tmp_path / "old.tablelaw")) as game:
        yield game


def filled(value):
    """An empty list may be stored or left out."""
    if isinstance(value, dict):
        return {key: filled(each) for key, each in value.items() if each != []}
    return [filled(each) for each in value] if isinstance(value, list) else value


def test_nothing_that_it_stores_is_dropped_in_reading(game):
    store = game._campaign.store
    assert filled(flatten(game._campaign.state())) == filled(store.state())
    bodies = [msgspec.json.decode(body) for (body,) in store.db.execute("SELECT body FROM log")]
    assert plain(list(store.entries())) == bodies
    assert game.run("verify")["entries"] == len(bodies) > 20


def test_it_shows_as_it_was_left(game):
    table = game.run("show")
    assert (table["rules"], table["round"], len(table["creatures"])) == ("The Drowned Causeway", 1, 10)
    assert [question["who"] for question in table["waiting"]] == ["Bog Reaver"]
    assert game["brenna"]["conditions"] == ["bless", "waterlogged", "fatigued"]
    assert (game["ilse"]["wands"], game["tusker"]["owner"], game["gravewalker"]["hidden"]) == (
        {"fireball": 49},
        "Maud",
        True,
    )
    assert "Brenna joins the heroes." in game.run("post --again 1")["text"]


def test_its_paused_action_goes_on_with_the_same_dice(game):
    game.run("redo")
    game.run("answer bog-reaver pass")
    rolls = {roll["label"]: roll["faces"] for roll in game.run("proceed")["rolls"]}
    assert (rolls["attack"], rolls["parry"]) == ([16], [9])
    assert not any("another way" in line for line in game.story)
    game.play("fight next", "fight end", "rest", "post", "verify")


def test_it_can_be_undone_to_its_beginning(game):
    while game._campaign.store.meta("undo", int, 0):
        game.run("undo")
    assert game.run("show")["creatures"] == []


def test_its_exports_restore_and_verify(game, tmp_path):
    tablelaw("restore", "--exact", HERE / "export-1.jsonl", tmp_path / "back.tablelaw")
    assert rows_of(tmp_path / "back.tablelaw") == rows_of(tmp_path / "old.tablelaw")
    first = tablelaw("verify", HERE / "players-1.jsonl")["chapters"][0]
    assert first["checked"] and first["dice"] > 0


def test_its_rules_file_still_means_the_same(game):
    assert plain(read_rules(HERE / "rules-1.toml")) == game._campaign.store.value("rules")
