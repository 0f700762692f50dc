"""What was undone is withheld from the players, and their log can still be checked."""

import json
import re

import pytest
from support import creature, start

from tablelaw.errors import Refusal
from trust.files import lines_of, save, tablelaw

VIEWS = ("log --all --as anyone", "export --public", "export --format html", "post --peek", "dice --as anyone")
SLIPS = {
    "add": lambda game, word: game.add(creature("raider"), "--name", word),
    "set": lambda game, word: game.run("set ayla", f"name={word}"),
    "effect": lambda game, word: game.run("effect ayla", word, "--custom"),
    "dice": lambda game, word: (game.add(creature("raider"), "--name", word), game.run("attack ayla", word)),
}


def seen_after(folder, slip, word, steps):
    folder.mkdir()
    with start(folder, "pf1", "ayla brute") as game:
        before = len(game.run("log --all")["entries"])
        SLIPS[slip](game, word)
        made = len(game.run("log --all")["entries"]) - before
        assert word.lower() in json.dumps(game.run("export --public")).lower()
        for step in steps:
            game.play(*[step] * made)
        game.run("check ayla climb")
        seen = json.dumps([game.run(words) for words in VIEWS])
    return re.sub(r"\b([0-9a-f]{16})+\b", "DIGEST", seen)


@pytest.mark.parametrize("steps", [["undo"], ["undo", "redo", "undo"]])
@pytest.mark.parametrize("slip", SLIPS)
def test_campaigns_that_differ_only_in_what_was_undone_look_the_same_to_players(tmp_path, slip, steps):
    first, twin = (seen_after(tmp_path / word, slip, word, steps) for word in ("Basilisk", "Lich"))
    assert first == twin
    assert "basilisk" not in first.lower()


@pytest.fixture
def undone(new_game):
    game = new_game("pf1", "ayla brute")
    game.play("attack ayla brute", "undo")
    return game


def test_its_dice_stay_and_are_checked(undone, tmp_path):
    face = undone.run("log --last 2")["entries"][0]["dice"][0]["face"]
    attack, undo = undone.run("log --last 2 --as anyone")["entries"]
    assert attack["undone"] and attack["events"][0].startswith(f"Dice: ayla attack d20 = {face}")
    assert undo["events"] == ["The last action is undone."]
    mark = undone.run("verify")["mark"]
    undone.run("dice reveal")
    found = tablelaw("verify", save(tmp_path / "players.jsonl", lines_of(undone, "--public")), "--expect", mark)
    assert found["chapters"][0]["checked"] and found["undone"] == found["chapters"][0]["dice"] > 0


def test_redo_brings_the_text_back(undone):
    assert "longsword" not in json.dumps([line for line in lines_of(undone, "--public") if line["type"] == "public"])
    undone.run("redo")
    assert "longsword" in json.dumps([line.get("events") for line in lines_of(undone, "--public")])
    assert "longsword" in undone.run("log --last 3 --as anyone")["entries"][0]["events"][0]


@pytest.mark.parametrize(
    ("change", "why"),
    [({"events": ["Ayla leaves."]}, "has been altered"), ({"events": [], "salt": ""}, "though it was not undone")],
)
def test_no_other_text_can_be_changed_or_withheld(undone, tmp_path, change, why):
    lines = lines_of(undone, "--public")
    lines[1].update(change)
    with pytest.raises(Refusal, match=f"text of public entry 1 .*{why}"):
        tablelaw("verify", save(tmp_path / "players.jsonl", lines))
