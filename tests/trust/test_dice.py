import hashlib
import json
import re
import runpy
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import creature

from tablelaw.campaign.dice import streams
from tablelaw.errors import Refusal
from trust.files import lines_of, save, tablelaw


def rechained(lines):
    """What a dishonest GM would do after changing the log."""
    previous = ""
    for line in (each for each in lines if each["type"] == "public"):
        body = json.dumps(line["body"], ensure_ascii=False, separators=(",", ":"))
        previous = line["hash"] = hashlib.sha256((previous + body).encode()).hexdigest()
    return lines


def bodies(lines):
    return [line["body"] for line in lines if line["type"] == "public"]


def first_die(lines):
    return next(draw for body in bodies(lines) for draw in body.get("draws", []) if draw["stream"] == "public")


@pytest.fixture
def told(game):
    """The players' export after two chapters, and what was posted during the first."""
    posted = game.run("dice")
    game.play("proceed", "dice mix player-one sept corbeaux à minuit", "check ayla climb", "dice reveal")
    game.run("check ayla climb")
    game.play("undo", "dice reveal", "check pim stealth")
    return lines_of(game, "--public"), posted


def test_a_player_checks_each_revealed_die_from_the_public_export_alone(told, tmp_path):
    lines, posted = told
    file = save(tmp_path / "players.jsonl", lines)
    found = tablelaw("verify", file, "--expect", posted["commitment"].upper(), "--expect", posted["mark"], "--rolls")
    assert [each["checked"] for each in found["chapters"]] == [True, True, False]
    assert [each["dice"] for each in found["chapters"][1:]] == [1, 1]
    assert found["chapters"][0]["words"] == [{"player": "player-one", "words": "sept corbeaux à minuit"}]
    assert (found["undone"], found["entered"]) == (1, 1)
    assert "{who} {label} d{sides} = {face} (die 1)".format(**first_die(lines)) in found["rolls"][0]


def test_the_manuals_own_checker_agrees(told, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "file-format.md").read_text("utf-8")
    script = tmp_path / "check.py"
    script.write_text(re.search(r'title="check.py"\n(.*?)```', page, re.DOTALL)[1], "utf-8")
    monkeypatch.setattr(sys, "argv", ["check.py", str(save(tmp_path / "players.jsonl", told[0]))])
    runpy.run_path(script)
    assert capsys.readouterr().out.count("is right") == 2
    first_die(told[0])["face"] += 1
    save(tmp_path / "players.jsonl", rechained(told[0]))
    with pytest.raises(AssertionError):
        runpy.run_path(script)


def fields(lines, command):
    return next(body["fields"] for body in bodies(lines) if body.get("command") == command)


@pytest.mark.parametrize(
    ("cheat", "why"),
    [
        (lambda lines: first_die(lines).update(face=first_die(lines)["face"] % 20 + 1), "not what the seed gives"),
        (lambda lines: first_die(lines).update(counter=2), "skipped or used twice"),
        (lambda lines: first_die(lines).update(stream="secret/ayla"), "skipped or used twice"),
        (lambda lines: first_die(lines).update(sides=0), "not what the seed gives"),
        (lambda lines: fields(lines, "dice mix").update(words="other words"), "not what the seed gives"),
        (lambda lines: fields(lines, "dice reveal").update(seed="0" * 64), "not the one that was committed to"),
        (lambda lines: fields(lines, "dice reveal").update(seed="no hex"), "not the one that was committed to"),
    ],
)
def test_cheating_shows_even_with_a_new_hash_chain(told, tmp_path, cheat, why):
    cheat(lines := told[0])
    with pytest.raises(Refusal, match=r"public entry \d+ is missing or altered"):
        tablelaw("verify", save(tmp_path / "players.jsonl", lines))
    with pytest.raises(Refusal, match=why):
        tablelaw("verify", save(tmp_path / "players.jsonl", rechained(lines)))


def test_a_rewritten_story_shows_against_a_posted_mark(told, tmp_path):
    lines, posted = told
    bodies(lines)[3]["events"] = ["Ayla falls."]
    with pytest.raises(Refusal, match="another history"):
        tablelaw("verify", save(tmp_path / "players.jsonl", rechained(lines)), "--expect", posted["mark"])


def test_the_public_export_holds_no_secret(game):
    game._campaign.store.set_meta(web={"webhook": "https://hooks.invalid/hush"})
    game.add(creature("raider"), "--name", "Lurker", "--hidden")
    game.play("check lurker stealth", "dice reveal")
    kept, text = game._campaign.store.meta("streams", streams.Streams), game.run("export --public")["text"]
    assert kept.revealed[0] in text
    assert [each for each in (kept.public_seed, kept.secret_seed, "hush", "urker", "secret/") if each in text] == []


def test_undo_never_rewinds_the_counter_and_passes_over_words_and_chapters(new_game):
    game = new_game("pf1", "ayla")
    game.play("check ayla climb", "dice mix player-one crows", "dice reveal", "undo", "check ayla climb")
    assert [draw.counter for entry in game._campaign.entries() for draw in entry.draws] == [1, 2]
    assert [each["undone"] for each in game.run("log")["entries"]] == [False, True, False, False, False, False]
    assert game.run("dice")["chapter"] == 2


def test_words_change_the_open_dice_and_no_others(new_game):
    plain, mixed = new_game("pf1", "ayla brute"), new_game("pf1", "ayla brute")
    mixed.run("dice mix player-one crows")
    for who, same in (("ayla", False), ("brute", True)):
        rolls = [[game.run("check", who, "climb")["rolls"] for _ in range(6)] for game in (plain, mixed)]
        assert (rolls[0] == rolls[1]) is same
    assert "no player 'zed'" in mixed.refusal("dice mix zed crows")
    assert "some words" in mixed.refusal("dice mix player-one ' '")


def test_faces_are_even_and_an_uneven_remainder_is_drawn_again():
    counts = Counter(streams.face_from("ab" * 32, "public", counter, 20) for counter in range(10_000))
    assert sum((counts[face] - 500) ** 2 / 500 for face in range(1, 21)) < 43.8  # chi-square at 0.1%
    sides = 3 * 2**254  # a plain remainder would put half of all faces in the lowest third
    low = sum(streams.face_from("ab" * 32, "public", counter, sides) <= 2**254 for counter in range(3000))
    assert 900 < low < 1100


def test_the_summary_counts_each_players_own_dice(new_game):
    game = new_game("pf1", "ayla brute")
    faces = [game.run("check ayla climb")["rolls"][0]["faces"][0] for _ in range(25)]
    game.play("undo", "check ayla climb --dice check=20", "check brute climb", "remove ayla")
    mine, gm = game.run("dice")["players"]
    assert (mine["player"], mine["d20s"], mine["entered"], gm["dice"]) == ("player-one", 25, 1, 1)
    assert mine["d20_faces"] == [faces.count(face) for face in range(1, 21)]
    assert mine["d20_mean"] == round(sum(faces) / 25, 2)
    assert (mine["luckier_than"] > 0.5) == (mine["d20_mean"] > 10.5)
    assert game.run("dice --as player-one")["players"] == [mine]
