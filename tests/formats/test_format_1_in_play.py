"""Fights that the first release left half played. The figures are those that it went on to give."""

import shutil
from pathlib import Path

import pytest
from trust.files import rows_of, sql, tablelaw

from tablelaw.errors import Refusal
from tablelaw.testing import Game

HERE = Path(__file__).parent
SAMPLES = ("campaign-1.sqlite", "magic-1.sqlite", "shadowfinder-1.sqlite")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "old.tablelaw"


@pytest.fixture
def magic(path):
    """Round 2. A fireball waits on two saves, and a shocking grasp on its attack."""
    with Game.open(shutil.copy(HERE / "magic-1.sqlite", path)) as game:
        yield game


@pytest.fixture
def shadowfinder(path):
    """Round 1. Juno's save against a critical effect of the rules file is open."""
    with Game.open(shutil.copy(HERE / "shadowfinder-1.sqlite", path)) as game:
        yield game


@pytest.fixture(params=SAMPLES)
def game(request, path):
    with Game.open(shutil.copy(HERE / request.param, path)) as game:
        yield game


def hp(game, *names):
    return [game[name]["hp"] for name in names]


def settle(magic):
    for command in ("proceed odo", "answer mira pass", "answer mira pass --dice damage=1,2,3,4,5"):
        magic.run(command)


def test_a_paused_area_spell_keeps_its_damage_and_takes_a_pool_of_the_rules_file(magic):
    magic.run("answer odo grit")
    magic.run("proceed odo")
    assert (hp(magic, "mira", "odo"), magic["odo"]["points"]["grit"]) == ([81, 59], 2)
    magic.run("answer mira pass")
    assert hp(magic, "mira", "odo") == [71, 59]


def test_a_paused_touch_spell_keeps_its_roll_and_uses_up_the_sin(magic):
    magic.run("answer mira pass")
    rolls = magic.run("answer mira pass --dice damage=1,2,3,4,5")["rolls"]
    assert [(roll["label"], roll["total"]) for roll in rolls] == [("attack", 33), ("damage", 15)]
    assert (magic["salter"]["hp"], magic["mira"]["conditions"]) == (65, ["mage armor"])
    magic.play("proceed", "fight next", "fight next")
    assert "daily use" in magic.refusal("sin mira")


def test_lingering_spells_run_their_course(magic):
    settle(magic)
    magic.run("fight next --dice damage.salter=1,2 --dice damage.porter=1,1,2")
    assert hp(magic, "salter", "porter") == [62, 74]
    magic.run("fight next --dice save=3")
    assert "paralyzed" in magic["warden"]["conditions"]
    magic.run("fight next --dice damage.salter=1,1")
    magic.run("fight next --dice save=19")
    assert magic["warden"]["conditions"] == []
    magic.run("fight next")
    assert hp(magic, "salter", "porter") == [60, 74]
    assert "salted" in magic["porter"]["conditions"]
    magic.play("fight end", "effect odo bleed --off", "wait 1m")
    assert "salted" not in magic["porter"]["conditions"]
    assert "mage armor" in magic["mira"]["conditions"]
    magic.play("wait 9h")
    assert magic["mira"]["conditions"] == []


def test_a_toggle_a_fumble_and_a_bleed_go_on_round_by_round(magic):
    settle(magic)
    seen = []
    for _ in range(3):
        magic.play("fight next", "fight next")
        seen.append((magic["odo"]["hp"], sorted({"war chant", "salted"} & {*magic["odo"]["conditions"]})))
    assert seen == [(47, ["salted", "war chant"]), (45, ["salted", "war chant"]), (43, [])]
    rolls = magic.run("attack odo salter --dice attack=10")["rolls"]
    assert rolls[0]["total"] == 10 + 6 - 3


def test_rage_and_a_grapple_can_be_ended(magic):
    settle(magic)
    assert magic["hrafn"]["hp"] == 105
    assert all("grappled" in magic[name]["conditions"] for name in ("hrafn", "porter"))
    magic.play("use hrafn rage --off", "fight next", "effect porter grappled --off")
    assert magic["hrafn"]["hp"] == 93
    assert "fatigued" in magic["hrafn"]["conditions"] and "grappled" not in magic["porter"]["conditions"]


def test_the_spell_of_the_rules_file_can_still_be_cast(magic):
    settle(magic)
    magic.play("cast mira 'brine lash' warden --force --dice attack=15 --dice damage=2,2,2")
    assert magic["warden"]["hp"] == 84 and "salted" in magic["warden"]["conditions"]


def test_critical_effects_play_on(shadowfinder):
    game = shadowfinder
    game.run("answer juno pass")
    assert game["juno"]["conditions"] == ["dazzled"]
    game.run("fight next --dice damage=3,4")
    assert game["lamp"]["hp"] == 62 - 3 - 4
    game.play(*["fight next"] * 6)
    assert (game["juno"]["conditions"], game["lamp"]["conditions"]) == ([], ["bleed"])  # a save put the fire out
    game.play("attack juno lamp --with steam --force --dice attack=20")
    assert "Lamp Eater is burning (1d6)." in game.story


def test_an_old_entry_can_be_amended_after_new_ones(shadowfinder):
    shadowfinder.play("proceed", "damage lamp 5")
    entries = shadowfinder.run("log --all")["entries"]
    saw = next(entry["entry"] for entry in entries if entry["command"] == "attack")
    shadowfinder.run("amend", saw, "--dice", "damage=8,8", "--yes")
    assert shadowfinder["lamp"]["hp"] == 62 - 5 - 14
    shadowfinder.run("verify")


def figures(game):
    table = game.run("show")
    return table["creatures"], table["round"], [question["prompt"] for question in table["waiting"]]


def test_undo_and_redo_cross_the_change_of_format(game):
    store, seen = game._campaign.store, []
    game.play("proceed", "fight next")
    while store.meta("undo", int, 0):
        seen.append(figures(game))
        game.run("undo")
    assert game.run("show")["creatures"] == []
    while seen:
        game.run("redo")
        assert figures(game) == seen.pop()
    game.run("verify")


def test_play_can_go_another_way_from_an_old_entry(magic):
    for command in (
        "proceed",
        "undo",
        "undo",
        "undo",
        "cast mira 'magic missile' salter --dice damage=1,1,1,1,1",
        "verify",
    ):
        magic.run(command)
    assert hp(magic, "mira", "salter") == [81, 70]


def version(path):
    return sql(path, "PRAGMA user_version")[0][0]


def test_reading_and_refusals_leave_the_file_as_it_is(game, path):
    before = path.read_bytes()
    for command in ("show", "log", "verify", "export", "post --peek"):
        game.run(command)
    game.refusal("damage nobody 3")
    assert path.read_bytes() == before


def test_the_first_write_stamps_format_2_after_a_backup_that_is_kept(game, path):
    before = rows_of(path)
    for command in ("proceed", *["undo", "redo"] * 15):
        game.run(command)
    folder = path.with_name("old.tablelaw.backups")
    assert [version(each) for each in (path, folder / "latest.backup", folder / "format-1.backup")] == [2, 2, 1]
    assert rows_of(folder / "format-1.backup") == before
    for old, new in zip(before[2:], rows_of(path)[2:], strict=True):
        assert new[: len(old)] == old


def test_without_that_backup_nothing_is_written(magic, path):
    path.with_name("old.tablelaw.backups").write_text("in the way")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="needs a backup before it moves to format 2"):
        magic.run("proceed")
    assert path.read_bytes() == before


@pytest.mark.parametrize("played", [[], ["proceed"], ["proceed", "undo", "undo"]])
def test_an_export_from_either_side_of_the_change_restores(magic, tmp_path, played):
    for command in played:
        magic.run(command)
    magic.run("export", tmp_path / "whole.jsonl")
    magic.run("export --public", tmp_path / "players.jsonl")
    tablelaw("verify", tmp_path / "players.jsonl")
    tablelaw("restore", tmp_path / "whole.jsonl", tmp_path / "back.tablelaw")
    with Game.open(tmp_path / "back.tablelaw") as back:
        assert figures(back) == figures(magic)
        back.play("proceed", "fight next", "verify")
