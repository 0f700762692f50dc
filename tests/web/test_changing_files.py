"""The campaign's file is restored, copied over or moved while it is being served."""

import shutil

import pytest

ONE = "player-one"


def name_on(table):
    page = table.gm.get("/")
    return page.is_success and next(name for name in ("Earlier", "Later") if name in page.text)


@pytest.mark.parametrize("way", ["restore", "copy", "rename"])
def test_the_table_follows_its_file(table, tmp_path, way):
    table.game.run("set brute name=Earlier")
    early = shutil.copy(table.path, tmp_path / "early.tablelaw")
    table.game.run("set brute name=Later")
    with table.events(None) as events:
        next(events)
        if way == "restore":
            table.game.run("restore", early, table.path, "--set-aside")
        else:
            (shutil.copyfile if way == "copy" else shutil.move)(early, table.path)
            assert list(events) == []  # so the page connects again, and takes the lower version
    assert name_on(table) == "Earlier"
    assert table.give(None, "wait", span="7r").is_success
    assert table.game["brute"]["name"] == "Earlier" and "7 rounds" in table.game.run("post")["text"]


def test_the_gms_link_opens_a_file_that_never_had_it_unless_it_was_revoked(table, new_game):
    other = new_game("pf1", "brute")
    other.run("set brute name=Earlier")
    shutil.copyfile(other._campaign.store.path, table.path)
    assert name_on(table) == "Earlier"
    table.game.run("invite gm --revoke")
    assert table.gm.get("/").status_code == 401
    shutil.copyfile(other._campaign.store.path, table.path)
    assert table.gm.get("/").status_code == 401


def test_only_the_gm_is_told_where_a_missing_files_backup_is(table, tmp_path):
    assert table[ONE].get("/").is_success
    away = table.path.rename(tmp_path / "away")
    gm, player = table.give(None, "wait", span="1r"), table[ONE].get("/")
    assert (gm.status_code, player.status_code, table.stranger.get("/").status_code) == (503, 503, 401)
    assert "latest.backup" in gm.json()["error"] and table.path.name not in player.text
    away.rename(table.path)
    assert table.give(None, "wait", span="1r").is_success


def test_a_server_that_starts_without_its_file_names_the_backup(table):
    table.stop()
    table.path.unlink()
    table.start(0)
    assert "latest.backup" in table.server.announcement() and "latest.backup" in table.gm.get("/").text
