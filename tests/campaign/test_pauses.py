import pytest

from tablelaw import Campaign


@pytest.fixture
def game(new_game):
    game = new_game("cinematic", "ayla gilda brute stalker")
    game.run("rules off destiny-points action-points luck-points")
    return game


def faces(reply, label):
    return [roll["faces"] for roll in reply["rolls"] if roll["label"] == label]


def test_a_question_and_its_dice_survive_a_restart(game, tmp_path):
    asked = game.run("attack ayla brute")
    with Campaign.open(next(tmp_path.rglob("*.tablelaw"))) as reopened:
        assert reopened.run("show")["waiting"] == game.run("show")["waiting"] != []
        assert faces(reopened.run("proceed"), "attack") == faces(asked, "attack")


def test_an_outcome_is_not_shown_while_the_roll_is_open(game):
    asked = game.run("attack ayla brute --dice attack=15")
    assert asked["rolls"][0]["success"] is None
    assert "hit" not in str(asked)
    assert "hit 100%" in str(game.run("show")["waiting"])  # the GM can still look


def test_a_replay_tells_nothing_twice(game):
    game.run("order ayla parry always")
    game.play("attack brute ayla --dice attack=15 --dice parry=2")
    assert sum("⇒ (15)" in line for line in game.story) == 1


def test_a_roll_that_pauses_and_resumes_in_one_command_is_one_line(game):
    game.run("attack gilda brute --full --dice attack=10,2 --dice damage=1,1,1,1")
    said = [line for line in game.run("proceed")["events"] if "attack on" in line]
    assert said[1:] == [
        "Gilda's attack on Brute (adamantine greatsword): 1d20 + 7 ⇒ (2) + 7 = 9, entered — hit (Defense 9)"
    ]


def test_a_shown_die_freezes_the_bonus_and_the_target_number(game):
    game.run("attack ayla brute --dice attack=2 --dice damage=8")
    game.run("effect ayla '-9 attack'")
    game.run("effect brute '+9 ac'")
    roll = game.run("proceed")["rolls"][0]
    assert (roll["total"], roll["success"]) == (11, True)


def test_a_parry_is_reserved_while_its_roll_is_open(game):
    game.play("fight start --first heroes", "fight next", "order ayla parry always")
    assert game.run("attack brute ayla --dice attack=10 --dice parry=10")["waiting"]
    assert not faces(game.run("attack stalker ayla --dice attack=2"), "parry")


def test_finished_blows_stay_finished(game):
    game.run("order gilda hero ask")
    game.run("attack gilda stalker --full --dice attack=10,10 --dice damage=6,6,6,6")
    game.run("answer gilda pass")
    assert game["stalker"]["hp"] == 29
    reply = game.run("answer gilda pass")
    assert game["stalker"]["hp"] == 16
    assert faces(reply, "attack") == [[10], [10]]


def test_a_void_blow_costs_nothing_and_a_later_one_takes_another_target(game):
    game.run("order gilda aoo never")
    game.run("attack gilda brute stalker --full --dice attack=10,10")
    game.run("set brute wounds=0")
    game.run("answer gilda hero")
    assert game["gilda"]["points"]["hero"] == 5
    assert "attack on Stalker" in game.story[-1]
    assert game.run("log")["entries"][-1]["voided"]


def test_a_replay_that_diverges_goes_to_the_gm(game):
    game.run("order ayla parry always")
    game.run("attack brute ayla --dice attack=15 --dice parry=14 --dice damage=1,1")
    game.run("effect ayla dazed")
    (question,) = game.run("answer ayla pass")["waiting"]
    assert (question["who"], question["choices"]) == ("GM", ["continue", "void"])
    game.run("answer gm void")
    assert game["ayla"]["hp"] == 66
    game.run("undo")
    game.run("proceed")
    assert game["ayla"]["hp"] == 64


def test_an_answer_that_has_lapsed_is_told(game):
    game.run("attack brute ayla --dice attack=2")
    game.run("effect ayla dazed")
    assert "Ayla can no longer choose parry." in game.run("answer ayla parry")["events"]


def test_undo_never_gives_the_same_dice_again_and_redo_does(game):
    first = game.run("damage brute 20d2")
    game.run("undo")
    game.run("redo")
    assert game["brute"]["hp"] == max(0, 34 - first["rolls"][0]["total"])
    game.run("undo")
    assert game.run("damage brute 20d2")["rolls"][0]["faces"] != first["rolls"][0]["faces"]
    assert "nothing to redo" in game.refusal("redo")


def test_undo_goes_all_the_way_back_and_redo_all_the_way_forward(game):
    game.play("fight start", "fight next", "damage ayla 30", "remove stalker", "rules off parry", "fight end")
    end, steps = game.run("show"), len(game.run("log --all")["entries"])
    for _ in range(steps):
        game.run("undo")
    assert game.run("show")["creatures"] == []
    assert "nothing to undo" in game.refusal("undo")
    for _ in range(steps):
        game.run("redo")
    assert game.run("show") == end


def test_a_sheet_can_be_edited_without_losing_the_creatures_state(game):
    game.play("damage ayla 10", "effect ayla prone", "order ayla parry first")
    sheet = game.run("show ayla --sheet")["sheet"]
    game.add(sheet.replace("hp = 44", "hp = 50"), "--update", "ayla")
    ayla = game["ayla"]
    assert (ayla["hp"], ayla["hp_max"], ayla["conditions"], ayla["orders"]["parry"]) == (62, 72, ["prone"], "first")
