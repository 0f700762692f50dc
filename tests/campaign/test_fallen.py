"""After their fight the dead leave the table, and can still be named."""

import pytest
from support import creature

from tablelaw.campaign.storage.store import Store
from tablelaw.engine.state.fallen import Fallen
from tablelaw.rules.core.creatures import roster


def names(game):
    return [each["name"] for each in game.run("show")["creatures"]]


@pytest.fixture
def won(new_game):
    game = new_game("pf1", "ayla brute")
    game.play("fight start", "damage brute 200")
    assert names(game) == ["Ayla", "Brute"]
    game.play("fight end")
    return game


def test_they_leave_the_screen_and_the_posts_until_that_is_undone(won):
    won.run("post")
    won.run("damage ayla 1")
    assert (names(won), "Brute" in str(won.run("post"))) == (["Ayla"], False)
    won.play("undo", "undo")
    assert names(won) == ["Ayla", "Brute"]


def test_they_can_be_shown_looted_raised_and_removed(won):
    assert "dead" in won["bru"]["conditions"]
    won.run("give brute ayla maul")
    assert names(won) == ["Ayla"]
    assert "no item" in won.refusal("give brute ayla maul")
    won.run("set brute hp=5")
    assert (names(won), won["brute"]["hp"]) == (["Ayla", "Brute"], 5)
    won.play("undo", "remove brute", "verify")
    assert "no creature" in won.refusal("show brute")


def test_they_keep_their_names_but_do_not_count(won, monkeypatch):
    monkeypatch.setattr(roster, "MAX_CREATURES", 2)
    assert won.add(creature("brute"))["added"] == ["Brute 2"]
    assert won["bru"]["name"] == "Brute 2"
    won.run("damage brute-2 200")
    assert won.add(creature("brute"))["added"] == ["Brute 3"]
    assert "holds up to 2" in won.refusal("add", creature("brute"))


def test_play_does_not_unpack_them(won, monkeypatch):
    monkeypatch.setattr(Fallen, "unpack", lambda *_: pytest.fail("one of the dead was unpacked"))
    won.add(creature("brute"))
    won.play("fight start", "attack ayla brute-2 --force", "fight end", "rest", "post")
    assert names(won) == ["Ayla", "Brute 2"]


def test_a_plain_command_does_not_even_read_them(won, monkeypatch):
    monkeypatch.setattr(Store, "fallen", lambda _: pytest.fail("the dead were read"))
    won.play("save ayla will", "damage ayla 1")
    assert "dead" in won["brute"]["conditions"]


def test_a_dead_pc_stays_and_the_hidden_dead_stay_hidden(new_game):
    game = new_game("pf1", "ayla brute")
    game.play("hide brute", "fight start", "damage ayla,brute 200", "fight end")
    assert names(game) == ["Ayla"]
    assert "no creature" in game.refusal("show brute --as player-one")


def test_an_amendment_can_spare_one_or_reach_past_its_looting(won):
    won.play("give brute ayla maul", "amend 3 --unaware ayla --yes")
    assert (names(won), "no item" in won.refusal("give brute ayla maul")) == (["Ayla"], True)
    won.play("undo", "amend 4 --strike --yes", "verify")
    assert (names(won), won["brute"]["hp"]) == (["Ayla", "Brute"], 34)
