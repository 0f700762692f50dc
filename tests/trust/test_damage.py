import random
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tablelaw.campaign.storage import backups
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.errors import Refusal
from trust import SOAK
from trust.files import rows_of, sql, tablelaw

DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "halved": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
    "one byte short": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "header lost": lambda path: path.write_bytes(bytes(200) + path.read_bytes()[200:]),
    "table lost": lambda path: sql(path, "DROP TABLE state"),
    "bad JSON": lambda path: sql(path, "UPDATE state SET value = '{' WHERE key = 'paused'"),
    "wrong shape": lambda path: sql(path, "UPDATE state SET value = '[1]' WHERE key = 'creature/ayla'"),
    "not text": lambda path: sql(path, "UPDATE state SET value = CAST(x'ff' AS TEXT) WHERE key = 'table'"),
    "row lost": lambda path: sql(path, "DELETE FROM state WHERE key = 'sheet/ayla'"),
    "wrong meta": lambda path: sql(path, "UPDATE meta SET value = '3' WHERE key = 'undo'"),
    "entry altered": lambda path: sql(path, "UPDATE log SET body = replace(body, 'Brute', 'Brute!')"),
    "last entry lost": lambda path: sql(path, "DELETE FROM log WHERE id = (SELECT max(id) FROM log)"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_named_and_kept_and_the_way_back_loses_nothing(game, path, kind):
    game.close()
    sound = rows_of(path)
    DAMAGE[kind](path)
    damaged = path.read_bytes()
    for command in ("verify", "export", "undo"):
        with pytest.raises(Refusal, match="is damaged") as refusal:
            tablelaw("-c", path, command)
    assert path.read_bytes() == damaged
    advice = shlex.split(str(refusal.value).partition(": tablelaw ")[2].replace("\\", "/"))
    aside = tablelaw(*advice)["aside"]
    _, state, log, public, posts = rows_of(path)
    assert [state, log[:-1], public[:-1], posts] == sound[1:]  # its one new entry begins a chapter of the dice
    assert Path(aside).read_bytes() == damaged
    assert list(path.parent.glob("*.tablelaw")) == [path]


def test_no_spoilt_byte_gets_a_traceback_or_passes_verify_with_other_contents(game, path, tmp_path):
    game.close()
    sound, rng, rows = path.read_bytes(), random.Random(1), rows_of(path)
    for number in range(1000 if SOAK else 40):
        data = bytearray(sound)
        for _ in range(rng.choice((1, 1, 8))):  # a page begins with its structure
            data[rng.randrange(0, len(data), 4096) + rng.randrange(rng.choice((24, 4096)))] ^= 1 << rng.randrange(8)
        (folder := tmp_path / str(number)).mkdir()
        (copy := folder / "copy.tablelaw").write_bytes(data)
        with suppress(Refusal):
            tablelaw("verify", copy)
            assert rows_of(copy)[:4] == rows[:4]
        for command in ("show", "log", "post", "proceed", "undo"):
            with suppress(Refusal):
                tablelaw("-c", copy, command)
        shutil.rmtree(folder)


def test_a_newer_format_is_refused_untouched(game, path):
    game.close()
    sql(path, "PRAGMA user_version = 3")
    before = path.read_bytes()
    with pytest.raises(Refusal, match=r"format 3.*Upgrade"):
        tablelaw("-c", path, "proceed")
    assert path.read_bytes() == before


def test_a_copy_of_the_one_file_is_complete(game, path, tmp_path):
    exported = game.run("export")
    assert tablelaw("-c", shutil.copy(path, tmp_path / "copy.tablelaw"), "export") == exported


def test_a_lost_file_is_told_its_way_back(game, path):
    game.close()
    sound = rows_of(path)
    path.unlink()
    with pytest.raises(Refusal, match=r"no campaign at .*tablelaw restore .*latest\.backup"):
        tablelaw("-c", path, "show")
    tablelaw("restore", backups.folder_of(path) / backups.LATEST, "--exact")
    assert rows_of(path) == sound


def test_older_backups_take_turns(game, path):
    while game._campaign.store.latest() < 80:
        game.run("check brute climb --force")
    found = game.run("backup")["backups"]
    assert [each["entries"] for each in found] == [80, 75, 50]
    assert [tablelaw("verify", each["path"])["entries"] for each in found] == [80, 75, 50]
    with pytest.raises(Refusal, match="is a backup"):
        tablelaw("-c", found[0]["path"], "undo")


def test_a_long_campaigns_first_backup_is_made_in_steps(game, path, monkeypatch):
    monkeypatch.setattr(backups, "STEP", 5)
    shutil.rmtree(backups.folder_of(path))
    game.run("dice reveal")
    assert backups.backups_of(path) == []
    for _ in range(3):
        game.run("dice reveal")
    assert rows_of(backups.backups_of(path)[0].path) == rows_of(path)


def test_another_campaign_of_the_same_name_does_not_overwrite_the_backups(game, path):
    game.close()
    sound = rows_of(path)
    path.unlink()
    tablelaw("new", path)
    tablelaw("-c", path, "dice", "reveal")
    assert [rows_of(each.path) for each in backups.backups_of(path)] == [rows_of(path), sound]


def test_a_damaged_backup_is_made_again(game, path):
    (latest := backups.folder_of(path) / backups.LATEST).write_bytes(b"rubbish" * 1000)
    assert game.run("proceed")["notes"] == []
    assert rows_of(latest) == rows_of(path)


def test_damage_is_reported_and_not_passed_on_to_the_backup(game, path):
    sound = rows_of(path)
    sql(path, "UPDATE log SET body = '{}' WHERE id = (SELECT max(id) FROM log)")
    assert "is damaged" in game.run("proceed")["notes"][-1]
    assert rows_of(backups.folder_of(path) / backups.LATEST) == sound


def test_a_command_stands_if_its_backup_fails_and_says_so(game, path):
    shutil.rmtree(backups.folder_of(path))
    backups.folder_of(path).touch()
    assert "No backup" in game.run("proceed")["notes"][-1]
    assert not game.run("show")["waiting"]
    assert "No backup" in game.refusal("backup")


def test_a_stray_journal_is_never_put_beside_another_file(game, path):
    game.close()
    path.unlink()
    path.with_name(f"{path.name}-journal").write_bytes(b"half a write")
    with pytest.raises(Refusal, match="belongs to an earlier"):
        tablelaw("new", path)
    tablelaw("restore", backups.folder_of(path) / backups.LATEST, "--set-aside")
    assert path.with_name(f"{path.name}.aside-1-journal").read_bytes() == b"half a write"


def test_a_rules_slip_is_never_stored(game, monkeypatch):
    monkeypatch.setattr(Creature, "add", lambda who, _: setattr(who, "effects", (Effect("odd", note=True),)))
    with pytest.raises(TypeError, match="nothing has changed"):
        game.run("effect pim shaken")
    assert game["pim"]["effects"] == []
