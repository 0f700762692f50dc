"""A player's turn: whose move it is, ending it, and copying it."""

import re

import pytest

ONE, SIX = "player-one", "player-six"


def whose_move(table, player):
    found = re.search(r'<section class="whose-move.*?</section>', table[player].get("/").text, re.S)
    return " ".join(re.sub(r"<.*?>", " ", found[0]).split()) if found else ""


def my_turn(table, player=ONE, name="ayla"):
    return "".join(table[player].get(f"/api/post?name={name}").json()["parts"])


@pytest.fixture
def fight(table):
    table.game.play("order heroes points never", "fight start --first foes", "fight next")
    return table


def test_a_shared_turn_shows_who_is_done_and_who_is_awaited(table):
    assert whose_move(table, ONE) == ""
    table.game.run("fight start --first heroes")
    assert whose_move(table, ONE) == "Your turn, Ayla End turn Waiting for Tam"
    table.give(ONE, "done", name="ayla").raise_for_status()
    assert whose_move(table, ONE) == "Waiting for Tam Ayla is done"
    assert whose_move(table, None) == "Waiting for Tam Done Ayla is done"
    table.give(SIX, "done", name="tam").raise_for_status()
    assert whose_move(table, ONE) == whose_move(table, SIX) == "Waiting for the GM."


def test_an_action_that_waits_on_a_foes_points_waits_for_the_gm(fight):
    fight.game.run("set brute rank=elite")
    fight.game.run("order brute parry ask")
    fight.set(allow=["dice"])
    reply = fight.give(ONE, "attack", {"dice": ["attack=15"]}, name="ayla", targets=["brute"]).json()
    assert reply["waiting_for_gm"] and not reply["waiting"]
    assert whose_move(fight, SIX).startswith("Waiting for the GM. There is a call to make before Ayla can go on.")
    error = fight.give(ONE, "attack", name="ayla", targets=["brute"]).json()["error"]
    assert error.startswith("Waiting for the GM") and "answer" not in error
    fight.game.run("proceed")
    assert "the GM" not in whose_move(fight, ONE)


def test_my_turn_is_not_the_foes_attack_that_i_parried_nor_a_save(fight):
    fight.give(ONE, "attack", name="ayla", targets=["brute"])
    mine = my_turn(fight)
    assert "Ayla's attack on Brute" in mine
    fight.give(ONE, "done", name="ayla")
    fight.give(SIX, "done", name="tam")
    fight.game.run("attack brute ayla --dice attack=15")
    fight.give(ONE, "answer", name="ayla", choice="parry").raise_for_status()
    fight.game.run("proceed")
    fight.give(ONE, "save", name="ayla", save="will").raise_for_status()
    assert my_turn(fight) == mine
    assert my_turn(fight, SIX, "tam") == my_turn(fight, SIX, "ayla") == ""


def test_my_turn_stands_as_amended(fight):
    entry = fight.game.run("attack ayla brute --dice attack=2 --bonus -5")["entry"]
    assert "miss" in my_turn(fight)
    fight.game.run(f"amend {entry} --dice attack=18 --dice damage=4 --yes")
    assert "Brute takes" in my_turn(fight) and "miss" not in my_turn(fight)
    fight.game.run(f"amend {entry} --strike --yes")
    assert my_turn(fight) == ""


def test_each_character_of_a_player_has_its_own_turn(fight):
    fight.game.run(f"set tam player={ONE}")
    fight.give(ONE, "check", name="ayla", skill="swim")
    fight.give(ONE, "check", name="tam", skill="climb")
    assert "swim" in my_turn(fight).lower() and "Tam" not in my_turn(fight)
    assert "Ayla" not in my_turn(fight, name="tam")


def test_a_choice_names_the_tables_own_pool_as_its_cost(table):
    pool = 'extends = "cinematic"\n[pools.grit]\ngrant = "3"\nbonus = 2\n'
    table.gm.post("/api/rules", json={"rules_file": pool}).raise_for_status()
    table.game.run("check ayla swim --dice check=5")
    assert '<span class="cost">1 grit</span>' in table[ONE].get("/").text
