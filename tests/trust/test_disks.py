"""Disks that are full or read-only."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from support import creature

from tablelaw.errors import Refusal
from trust.files import rows_of, tablelaw

NOBODY = 65534
GROWING = ("add", creature("raider"), "-n", 12)


@contextmanager
def files_up_to(size):
    """The system fails any write past this size, as on a full disk."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@contextmanager
def as_an_ordinary_user():
    """Permissions mean nothing to root."""
    root = hasattr(os, "geteuid") and os.geteuid() == 0
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


def test_wherever_the_disk_fills_up_a_command_is_whole_or_absent(game, path):
    game.close()
    before, refused = rows_of(path), 0
    for size in range(0, path.stat().st_size * 3, 5000):
        try:
            with files_up_to(size):
                tablelaw("-c", path, *GROWING)
            break
        except Refusal as refusal:
            assert "full" in str(refusal) and "Nothing has changed" in str(refusal)
            assert rows_of(path) == before
            refused += 1
    assert refused > 5
    assert tablelaw("verify", path)["entries"] == len(before[2]) + 1


def test_a_full_database_is_refused_and_plays_on_once_there_is_room(game):
    db = game._campaign.store.db
    db.execute("PRAGMA max_page_count = 1")
    assert "the disk is full" in game.refusal(*GROWING)
    db.execute("PRAGMA max_page_count = 100000")
    assert len(game.run(*GROWING)["added"]) == 12


def test_a_full_disk_leaves_no_half_file_and_spares_the_last_export(game, tmp_path):
    (folder := tmp_path / "out").mkdir()
    game.run("export", export := folder / "game.jsonl")
    before = export.read_bytes()
    for words in (("export", export), ("new", folder / "new"), ("restore", export, folder / "back")):
        with files_up_to(6000), pytest.raises(Refusal, match=r"Cannot (write|create)"):
            game.run(*words)
    assert (list(folder.iterdir()), export.read_bytes()) == ([export], before)


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)])
def test_a_read_only_campaign_can_be_read_and_not_changed(game, path, file_mode, folder_mode):
    if os.name == "nt" and folder_mode == 0o555:
        pytest.skip("Windows has no read-only folders")
    reading = ("show", "log", "verify", "export", "dice")
    with tempfile.TemporaryDirectory() as folder:  # pytest's own is closed to other users
        copy = Path(shutil.copy(path, folder))
        expected = [tablelaw("-c", copy, command) for command in reading]
        game.play("undo", "redo")  # so that all the code is loaded
        before = copy.read_bytes()
        copy.chmod(file_mode)
        copy.parent.chmod(folder_mode)
        with as_an_ordinary_user():
            assert [tablelaw("-c", copy, command) for command in reading] == expected
            for command in ("proceed", "undo"):
                with pytest.raises(Refusal, match=r"read-only.*Nothing has changed"):
                    tablelaw("-c", copy, command)
        assert copy.read_bytes() == before
