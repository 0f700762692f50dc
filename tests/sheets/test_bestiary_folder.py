import pytest
from support import creature

from tablelaw.errors import Refusal
from tablelaw.sheets import shelving
from tablelaw.sheets.bestiary import find, search
from tablelaw.sheets.shelving import shelve, unshelve


@pytest.fixture
def folder(tmp_path, blocks, actors):
    (tmp_path / "coast").mkdir()
    (tmp_path / "coast" / "both.TXT").write_text(blocks["warden"] + blocks["moth"], "utf-16")
    (tmp_path / "bog-strider.json").write_text(actors["pf1-old-creature"])
    (tmp_path / "salt.toml").write_text('name = "Salt Crab"')
    (tmp_path / "plans.md").write_text("Ambush at the ford.")
    (tmp_path / "map.png").write_bytes(b"\x89PNG")
    return tmp_path


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ([], ["Bog Strider", "Lantern Moth", "Salt Crab", "Salt Warden"]),
        (["SALT", "rog"], ["Salt Warden"]),
        (["cr", "1/2"], ["Bog Strider", "Lantern Moth"]),
        (["cr1"], []),
        (["large", "vermin"], ["Bog Strider"]),
    ],
)
def test_search(folder, words, names):
    shelf = search([folder], words)
    assert [entry.reading.sheet.name for entry in shelf.entries] == names
    assert [file.name for file in shelf.unread] == ["plans.md"]


def test_find(folder):
    assert find([folder], "lantern").sheet.hp == 5
    assert find([folder], "Bog Strider").sheet.hp == 11


@pytest.mark.parametrize(("name", "words"), [("salt", "could be"), ("lantrn moth", "Did you mean 'Lantern Moth'")])
def test_a_doubtful_name_is_refused(folder, name, words):
    with pytest.raises(Refusal, match=words):
        find([folder], name)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(Refusal, match="not a folder"):
        search([tmp_path / "none"])


def test_a_kept_file_replaces_its_namesake_only_if_no_creature_is_lost(tmp_path):
    brute, raider = (creature(name).read_text(encoding="utf-8") for name in ("brute", "raider"))
    assert shelve(tmp_path, "../Foes.md", brute) == (tmp_path / "foes.txt", 1)
    assert shelve(tmp_path, "foes.txt", raider) == (tmp_path / "foes-2.txt", 1)
    assert shelve(tmp_path, "foes.txt", f"{brute}\n\n{raider}") == (tmp_path / "foes.txt", 2)
    assert shelve(tmp_path, "", brute) == (tmp_path / "brute.txt", 1)
    assert unshelve(tmp_path, "foes.txt") == tmp_path / "foes.txt"
    assert [each.file.name for each in search([tmp_path]).entries] == ["brute.txt", "foes-2.txt"]


def test_what_cannot_be_read_or_is_past_the_limit_is_not_kept(tmp_path, monkeypatch):
    with pytest.raises(Refusal, match="stat block"):
        shelve(tmp_path, "notes.txt", "Buy milk.")
    monkeypatch.setattr(shelving, "MAX_BYTES", 100)
    with pytest.raises(Refusal, match="100 bytes in all"):
        shelve(tmp_path, "", creature("brute").read_text(encoding="utf-8"))
    assert not [*tmp_path.iterdir()]
