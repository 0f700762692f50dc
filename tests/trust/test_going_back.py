"""Restoring, copying back and starting over, and what each must leave alone."""

import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from tablelaw.campaign.storage import backups
from tablelaw.campaign.storage.layout import uri_of
from tablelaw.errors import Refusal
from tablelaw.views.posts.post import mark_posted, write_post
from trust.files import rows_of, sql, tablelaw


def play_to(game, entry):
    while game._campaign.store.latest() < entry:
        game.run("check brute climb --force")


def invited(path):
    return sql(path, "SELECT json_each.value FROM meta, json_each(meta.value) WHERE meta.key = 'links'")


@pytest.mark.parametrize("way", ["restore", "copy back", "new"])
def test_an_abandoned_history_is_never_the_best_backup(game, path, tmp_path, way):
    early = shutil.copy(path, tmp_path / "early.tablelaw")
    play_to(game, 51)
    path.unlink()
    if way == "copy back":
        shutil.copy(early, path)
        tablelaw("-c", path, "proceed")
    else:
        tablelaw(*(("new", path) if way == "new" else ("restore", early, path)))
    present = rows_of(path)
    path.write_bytes(b"rubbish")
    with pytest.raises(Refusal, match=r"restore \S+latest\.backup"):
        tablelaw("-c", path, "show")
    best, *others = backups.backups_of(path)
    assert rows_of(best.path) == present
    assert sorted((each.entries, each.path.name[:7]) for each in others) == [(n, "earlier") for n in (25, 50, 51)]


@pytest.mark.parametrize(("played_on", "best"), [(False, "older-1.backup"), (True, "latest.backup")])
def test_a_longer_backup_is_better_only_if_it_is_of_the_same_history(game, path, tmp_path, played_on, best):
    early = shutil.copy(path, tmp_path / "early.tablelaw")
    play_to(game, 25)
    if played_on:
        tablelaw("-c", early, "proceed")
    shutil.copy(early, backups.folder_of(path) / backups.LATEST)
    assert backups.backups_of(path)[0].path.name == best


def test_a_restore_never_rolls_on_a_seed_that_was_revealed(game, path, tmp_path):
    game.run("export", file := tmp_path / "game.jsonl")
    revealed = game.run("dice")["commitment"]
    game.run("dice reveal")
    tablelaw("restore", file, path, "--set-aside")
    game.play("proceed", "check ayla climb")
    first, second = game.run("verify")["chapters"]
    assert first["commitment"] == revealed != second["commitment"] and second["dice"] > 0
    assert second["commitment"] in game.run("post")["text"]


def test_a_restore_revives_no_link(game, path, tmp_path):
    game.play("invite sam", "invite kit")
    game.run("export", file := tmp_path / "game.jsonl")
    game.run("invite sam --revoke")
    assert tablelaw("restore", file, path, "--set-aside")["uninvited"] == ["sam"] and invited(path) == [("kit",)]
    assert tablelaw("restore", file, copy := tmp_path / "copy.tablelaw")["uninvited"] == ["kit", "sam"]
    assert invited(copy) == []


def test_an_open_campaign_follows_a_file_that_is_copied_over_it(game, path, tmp_path):
    other = shutil.copy(path, tmp_path / "other.tablelaw")
    tablelaw("-c", other, "set", "pim", "name=Pam")  # as many writes to each, so SQLite's own counter agrees
    game.run("set pim name=Pom")
    assert game["pim"]["name"] == "Pom"
    shutil.copyfile(other, path)
    game.run("damage brute 1 --force")
    assert tablelaw("-c", path, "show", "pim")["name"] == "Pam" and game.run("verify")["entries"]


def test_the_demo_leaves_a_lost_campaigns_backups_alone(game, path):
    sound = rows_of(path)
    path.unlink()
    with pytest.raises(Refusal, match="backups of a campaign of your own"):
        tablelaw("-c", path, "demo", "ratings")
    assert rows_of(backups.folder_of(path) / backups.LATEST) == sound


def test_only_an_untouched_demo_is_replaced(path, tmp_path):
    backups.folder_of(demo := tmp_path / "demo.tablelaw").mkdir()
    tablelaw("-c", demo, "demo", "ratings")
    foreign = Path(shutil.copy(path, backups.folder_of(demo) / "earlier-1.backup"))
    tablelaw("-c", demo, "demo", "ratings")
    assert foreign.exists() and list(tmp_path.glob("demo.tablelaw.?")) == []
    for number, words in enumerate(("invite sam", "post"), 1):
        tablelaw("-c", demo, *words.split())
        used = rows_of(demo)
        tablelaw("-c", demo, "demo", "ratings")
        aside = tmp_path / f"demo.tablelaw.{number}"
        assert rows_of(aside) == rows_of(backups.backups_of(aside)[0].path) == used


def test_a_folder_whose_campaign_is_gone_names_its_backup(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    path.unlink()
    with pytest.raises(Refusal, match=r"tablelaw restore .*latest\.backup"):
        tablelaw("show")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_a_post_that_cannot_be_printed_does_not_count(game, path):
    before = rows_of(path)
    with open("/dev/full", "wb") as full:
        command = [sys.executable, "-m", "tablelaw", "-c", path, "post", "--format", "paizo"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Cannot print the reply: No space left on device.\n")
    assert rows_of(path) == before


def test_what_is_played_while_a_post_is_printed_is_in_the_next(game):
    post = write_post(game._campaign, "text", peek=True)
    game.play("proceed", "wait 7r")
    mark_posted(game._campaign.store, post)
    following = game.run("post")
    assert following["post"] == post.number + 1 and "7 rounds" in following["text"]


def test_a_network_path_makes_an_address_that_sqlite_takes(path):
    assert uri_of(PureWindowsPath(r"\\nas\games\g #1.tablelaw")) == "file:////nas/games/g%20%231.tablelaw"
    assert uri_of(PureWindowsPath(r"C:\games\g.tablelaw")) == "file:///C:/games/g.tablelaw"
    if os.name == "posix":  # where //tmp/x is /tmp/x
        sqlite3.connect(f"{uri_of(PureWindowsPath(f'/{path}'))}?mode=rw", uri=True).close()
