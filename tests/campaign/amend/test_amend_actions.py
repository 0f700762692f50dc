"""An amendment keeps each command to its creatures, takes an action as one thing, and is told once."""

import re
import shutil
from pathlib import Path

import pytest

from tablelaw.testing import Game

FORMATS = Path(__file__).parents[2] / "formats"


def entry(game, command):
    return game.run(command)["entry"]


def foe(game, name, *flags):
    return game.add(f'name = "{name}"\nhp = 30\nac = 10\nmelee = "axe +5 (1d8)"', *flags)["entry"]


def marks(game, *flags):
    entries = game.run("log --all", *flags)["entries"]
    return {each["entry"]: mark for each in entries for mark in ("struck", "corrected") if each[mark]}


def hit_points(game):
    return {each["name"]: each["hp"] for each in game.run("show")["creatures"] if each["side"] == "foes"}


@pytest.fixture
def stock(new_game):
    return new_game("pf1", "ayla pim")


@pytest.fixture
def cinematic(new_game):
    return new_game("cinematic", "ayla pim brute")


@pytest.fixture(params=["format 2", "format 1"])
def logged(request, stock, monkeypatch):
    """A game whose entries say whom they named, or one whose entries do not."""
    if request.param == "format 1":
        append = stock._campaign.store.append

        def without_names(entry):
            entry.named = None
            append(entry)

        monkeypatch.setattr(stock._campaign.store, "append", without_names)
    return stock


def test_the_deeds_of_a_struck_creature_go_to_nobody_else(logged):
    orc = foe(logged, "Orc")
    foe(logged, "Orc Assassin", "--hidden")
    attack = entry(logged, "attack orc ayla --dice attack=19 --dice damage=5")
    done = logged.run(f"amend {orc} --strike --yes")
    assert [each["entry"] for each in done["illegal"]] == [attack]
    assert logged["ayla"]["hp"] == logged["ayla"]["hp_max"]
    assert "is not there" in logged.refusal(f"amend {attack} --flanking")


def test_those_who_stay_keep_their_names_and_their_wounds(logged):
    first = foe(logged, "Goblin", "-n", "2")
    foe(logged, "Goblin", "-n", "2")
    logged.run("fight start --without goblin-2 --dice init.goblin-1=3 --dice init.goblin-3=20")
    logged.play("damage goblin-1 1", "damage goblin-3 2", "damage goblin-2,goblin-4 4")
    done = logged.run(f"amend {first} --strike --yes")
    assert hit_points(logged) == {"Goblin 3": 28, "Goblin 4": 26}
    assert [each["command"] for each in done["illegal"]] == ["damage"]
    assert not done["new_dice"]


def test_a_command_follows_its_creature_to_another_name(logged):
    foe(logged, "Orc")
    gone = entry(logged, "remove orc")
    foe(logged, "Orc")
    logged.play("damage orc 1d6", "attack orc ayla")
    left = logged["orc"]["hp"]
    done = logged.run(f"amend {gone} --strike --yes")
    assert hit_points(logged) == {"Orc": 30, "Orc 2": left}
    assert (done["illegal"], done["new_dice"]) == ([], [])


def test_a_hidden_creature_is_followed_when_it_keeps_its_name_after_all(stock):
    foe(stock, "Orc", "--hidden")
    seen = foe(stock, "Orc")
    stock.play("damage orc 1", "damage orc-2 2")
    stock.run(f"amend {seen} --strike --yes")
    assert hit_points(stock) == {"Orc": 28}


def test_the_dead_of_an_earlier_fight_are_still_reached(stock):
    foe(stock, "Orc")
    early = entry(stock, "damage ayla 1")
    stock.play("fight start", "damage orc 90", "fight end", "remove orc")
    assert not stock.run(f"amend {early} --strike --yes")["illegal"]


def test_a_short_name_does_not_become_doubtful(logged):
    foe(logged, "Orc Chief")
    gone = entry(logged, "remove orc")
    foe(logged, "Orc Scout")
    logged.run("damage orc 3")
    logged.run(f"amend {gone} --strike --yes")
    assert hit_points(logged) == {"Orc Chief": 30, "Orc Scout": 27}


def test_a_campaign_of_the_first_release_runs_again_as_it_went(tmp_path):
    with Game.open(shutil.copy(FORMATS / "campaign-1.sqlite", tmp_path / "old.tablelaw")) as game:
        entries = game.run("log --all")["entries"]
        first = next(each["entry"] for each in entries if each["command"] == "add")
        before = game.run("show")
        assert not game.run(f"amend {first + 1} --insert heal brenna 0 --yes")["illegal"]
        assert game.run("show")["creatures"] == before["creatures"]
        game.play("post", "verify")


def test_the_entry_of_an_answer_reaches_the_action(cinematic):
    attack = entry(cinematic, "attack brute ayla --dice attack=19 --dice parry=1 --dice damage=3,3")
    answer = entry(cinematic, "answer ayla parry")
    last = entry(cinematic, "proceed") or answer
    cinematic.run("damage brute 1")
    whole = {name: cinematic[name]["hp_max"] for name in ("ayla", "pim")}
    cinematic.run(f"amend {last} --target pim --yes")
    assert cinematic["ayla"]["hp"] == whole["ayla"] and cinematic["pim"]["hp"] < whole["pim"]
    cinematic.run(f"amend {answer} --strike --yes")
    assert cinematic["pim"]["hp"] == whole["pim"]
    assert marks(cinematic) == dict.fromkeys({attack, answer, last}, "struck")
    cinematic.play("undo", "undo")
    assert marks(cinematic) == {}


def test_an_answer_to_several_actions_asks_which(cinematic):
    one, two = (entry(cinematic, f"check {name} climb --dice check=2") for name in ("ayla", "pim"))
    assert f"entry {one} or {two}" in cinematic.refusal(f"amend {entry(cinematic, 'proceed')} --strike")


def test_the_attacker_weapon_target_and_amount_can_be_changed(stock):
    foe(stock, "Orc")
    stock.add('name = "Ogre"\nhp = 30\nac = 10\nmelee = "club +9 (1d4+10) or fist +9 (1d4+1)"')
    attack = entry(stock, "attack orc ayla --dice attack=19 --dice damage=2")
    hurt = entry(stock, "damage orc 5")
    stock.run(f"amend {attack} --attacker ogre --yes")
    assert stock["ayla"]["hp_max"] - stock["ayla"]["hp"] == 12
    stock.run(f"amend {attack} --with fist --yes")
    assert stock["ayla"]["hp_max"] - stock["ayla"]["hp"] == 3
    stock.run(f"amend {hurt} --target ogre --amount 7 --yes")
    assert hit_points(stock) == {"Orc": 30, "Ogre": 23}
    assert marks(stock) == marks(stock, "--as", "player-one") == {attack: "corrected", hurt: "corrected"}
    assert "nothing for --amount" in stock.refusal(f"amend {attack} --amount 3")


def test_a_preview_has_no_id_and_no_line_that_stays(cinematic):
    foe(cinematic, "Orc Chief")
    miss = entry(cinematic, "attack orc ayla --dice attack=2")
    cinematic.play("proceed", "check pim climb --dice check=3")
    preview = cinematic.run(f"amend {miss} --dice attack=19")
    assert preview["to_roll"] == ["damage for Orc Chief"]
    assert not any("limb" in line for line in preview["events"])
    aside = entry(cinematic, "order ayla parry never")
    cinematic.run("order ayla parry ask")
    cinematic.run("attack brute ayla --dice attack=19")
    cinematic.run("wait 1r --force")
    preview = cinematic.run(f"amend {aside} --strike")
    assert len(preview["events"]) == 2 and not re.search(r"-[qr]\d", str(preview["events"]))


def test_what_is_not_posted_is_posted_as_corrected(stock):
    foe(stock, "Orc")
    stock.run("post")
    first, second = entry(stock, "damage orc 5"), entry(stock, "damage ayla 1")
    stock.play(f"amend {first} --amount 7 --yes", f"amend {second} --yes --insert damage pim 2")
    stock.play(f"amend {first} --amount 9 --yes", "undo")
    post = stock.run("post")["text"]
    assert re.findall(r"(\w+) takes (\d+)", post) == [("Orc", "7"), ("Pim", "2"), ("Ayla", "1")]
    assert "Correction" not in post


def test_what_is_posted_is_corrected_once(stock):
    foe(stock, "Orc")
    hurt = entry(stock, "damage orc 5")
    stock.play("post", f"amend {hurt} --amount 7 --yes", f"amend {hurt} --amount 9 --why Oops --yes")
    told = re.compile(r"(Correction.*|\w+: Orc takes \d+)")
    assert told.findall(stock.run("post")["text"]) == ["Correction: Oops.", "Struck: Orc takes 5", "Now: Orc takes 9"]
    stock.run("undo")
    assert told.findall(stock.run("post")["text"]) == ["Correction.", "Struck: Orc takes 9", "Now: Orc takes 7"]
    stock.play("redo", "undo")
    assert stock.run("post")["post"] == 3


@pytest.mark.parametrize("hidden", [False, True])
def test_a_foe_whose_coming_is_struck_is_named_nowhere(stock, tmp_path, hidden):
    stock.run("post")
    shown = foe(stock, "Lurker", *["--hidden"] * hidden)
    shown = entry(stock, "reveal lurker") if hidden else shown
    stock.play("fight start", "damage lurker 2", f"amend {shown} --strike --yes")
    for words in ("post", "log --all --as anyone", "export --format html", "export --public"):
        assert "lurker" not in str(stock.run(words)).lower(), words
    stock.run("export --public", tmp_path / "players.jsonl")
    stock.run("verify", tmp_path / "players.jsonl")


def test_overlapping_amendments_grow_in_step(stock):
    db, sizes = stock._campaign.store.db, []
    earlier = entry(stock, "effect pim '+1 ac' --rounds 1")
    for number in range(1, 41):
        stock.run("heal ayla 1" if number % 2 else "damage ayla 1")
        latest = entry(stock, f"set pim hp={1 + number % 5}")
        stock.run(f"amend {earlier} set pim hp=7 --yes")
        earlier = latest
        sizes.append(db.execute("SELECT length(body) FROM log ORDER BY id DESC LIMIT 1").fetchone()[0])
    assert max(sizes[-5:]) < 1.2 * max(sizes[2:7])
    assert stock.run(f"amend {earlier} --strike")["rerun"] == 0


def test_striking_part_of_an_encounter_moves_nothing_to_the_rest(new_game):
    game = new_game("pf1", "ayla")
    first = foe(game, "Orc", "-n", "2", "--encounter", "gate")
    foe(game, "Ogre", "--encounter", "gate")
    foe(game, "Orc", "--hidden", "--encounter", "gate")
    game.run("fight start --encounter gate --unaware orc-3 --dice init.orc-1=20 --dice init.orc-3=7")
    game.play("damage orc-1 1", "damage orc-3 3", "damage ogre 7")
    game.run(f"amend {first} --strike --yes")
    assert hit_points(game) == {"Ogre": 23, "Orc": 27}
    log = str(game.run("log --all"))
    assert "Orc's initiative: 1d20 ⇒ (7)" in log
    assert "Surprise round" in str(game.run("post --format text"))
