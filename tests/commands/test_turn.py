import pytest
from support import creature

BRUTE = creature("brute").read_text("utf-8")


def foes_up(new_game, rules="pf1"):
    game = new_game(rules, "ayla orin")
    game.add(BRUTE, "-n", 3)
    if rules == "pf1":
        game.run("rules on block-initiative")
    game.run("fight start --first foes")
    return game


def acting(game):
    return sorted(game.run("show")["acting"])


def lost(game, name):
    return game[name]["hp_max"] - game[name]["hp"]


def test_a_line_of_actions_ends_the_turn_and_is_one_step(new_game):
    game = foes_up(new_game)
    last = game.run(
        "turn",
        "attack brute-1,brute-2 ayla --dice attack=19,2 --dice damage=1,1; effect orin shaken",
        "attack brute-3 orin --dice attack=19 --dice damage=2,2",
    )["entry"]
    assert (lost(game, "ayla"), lost(game, "orin"), acting(game)) == (9, 11, ["Ayla", "Orin"])
    game.run(f"amend {last - 1} --dice attack=2 --yes")
    assert (lost(game, "ayla"), lost(game, "orin"), acting(game)) == (9, 0, ["Ayla", "Orin"])
    game.play("undo", "undo")
    assert (lost(game, "ayla"), acting(game)) == (0, ["Brute 1", "Brute 2", "Brute 3"])


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("attack brute-2 nobody", "In `attack brute-2 nobody`: There is no creature"),
        ("attack brute-1 ayla", "no standard action left"),
        ("undo", "no command of play"),
        ("-c other.tablelaw attack brute-2 ayla", "no command of play"),
        ("attack 'brute-2", "Cannot read"),
    ],
)
def test_one_bad_action_refuses_them_all(new_game, second, cause):
    game = foes_up(new_game)
    assert cause in game.refusal("turn", f"attack brute-1 ayla --dice attack=19; {second}")
    assert lost(game, "ayla") == 0


def test_an_action_that_the_dice_overtake_is_left_to_the_gm(new_game):
    game = foes_up(new_game)
    played = game.run("turn", "attack brute-1 orin --damage-bonus 90 --dice attack=19; attack brute-2 orin")
    assert "`attack brute-2 orin`. Orin is already dead." in played["notes"][-1]
    assert "dead" in game["orin"]["conditions"]
    assert "Brute 2" in acting(game)


def test_it_ends_once_the_players_have_answered(new_game):
    game = foes_up(new_game, "cinematic")
    game.play("fight next", "fight next")
    played = game.run("turn", "attack brute-1 ayla --dice attack=2")
    assert [each["who"] for each in played["waiting"]] == ["Ayla"]
    assert acting(game) == []
    game.run("order ayla parry never")
    assert acting(game) == ["Ayla", "Orin"]


def test_it_does_not_take_the_players_turn(new_game):
    game = foes_up(new_game)
    game.run("fight next")
    assert "The turn waits for" in game.refusal("turn --yes")


def test_a_proposal_changes_nothing_and_is_what_is_played(new_game):
    game = foes_up(new_game)
    game.play("effect brute-1 prone", "hide brute-3")
    proposal = game.run("turn")
    assert "move brute-1 --stand" in proposal["actions"]
    assert proposal["idle"] == ["Brute 3"]
    assert "prone" in game["brute-1"]["conditions"]
    assert game.run("turn") == proposal
    played = game.run("turn --yes")
    assert {each["who"] for each in played["rolls"] if each["label"] == "attack"} == {"Brute 1", "Brute 2"}
    assert "prone" not in game["brute-1"]["conditions"]
    assert "Brute 1" not in acting(game)


def test_the_post_says_who_is_still_owed(new_game):
    game = foes_up(new_game)
    game.play("fight next", "done ayla")
    post = game.run("post --format text")["text"]
    assert post.endswith(": Orin is up in round 1.") and "Ayla is up" not in post
    assert "Up: Orin. Done: Ayla." in game.run("post --again --full")["text"]
