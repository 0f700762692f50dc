import random

import pytest

from tablelaw import Refusal

START = "fight start --dice init.ayla=20 --dice init.pim=15 --dice init.brute=1"


def entry(game, command):
    return game.run(command)["entry"]


def table(game):
    return game.run("show")


def dice_of(game, number):
    logged = next(each for each in game.run("log --all")["entries"] if each["entry"] == number)
    return [(die["label"], die["face"]) for die in logged["dice"]]


@pytest.fixture
def stock(new_game):
    return new_game("pf1", "ayla pim brute")


@pytest.fixture
def cinematic(new_game):
    return new_game("cinematic", "ayla pim brute")


def test_a_preview_changes_nothing_and_shows_no_die_to_come(stock):
    missed = entry(stock, "attack ayla brute --dice attack=5")
    stock.run("damage brute 3")
    before = table(stock), stock.run("log")
    preview = stock.run(f"amend {missed} --flanking")
    assert not preview["applied"]
    assert preview["new_dice"] == [{"label": "damage", "who": "ayla", "sides": 8}]
    assert {"who": "Brute", "what": "HP", "before": 31, "after": 31 - (4 + 4)} in preview["changes"]
    assert (table(stock), stock.run("log")) == before


def test_a_miss_becomes_a_hit_with_the_dice_entered_then_and_one_undo_takes_it_back(stock):
    missed = entry(stock, "attack ayla brute --dice attack=5 --dice damage=7")
    stock.run("damage brute 1d6")
    before, hp = table(stock), stock["brute"]["hp"]
    stock.run(f"amend {missed} --flanking --yes")
    assert stock["brute"]["hp"] == hp - 11
    stock.run("undo")
    assert table(stock) == before
    stock.run("redo")
    assert stock["brute"]["hp"] == hp - 11
    assert stock.run("verify")


def test_an_entered_total_keeps_its_face(stock):
    number = entry(stock, "attack ayla brute --dice attack=total:14")
    assert "(5) + 11 = 16" in "".join(stock.run(f"amend {number} --flanking --yes")["events"])


def test_each_blow_keeps_its_own_dice(new_game):
    game = new_game("pf1", "brute")
    game.add('name = "Oda"\nplayer = "Sam"\nclasses = { fighter = 11 }\nmelee = "club +9/+4/-1 (1d100)"')
    game.run("set brute hp_max=9000 hp=9000")
    number = entry(game, "attack oda brute --full --dice attack=2,15,3")
    second = dict(dice_of(game, number))["damage"]
    game.run(f"amend {number} --dice attack.1=15 --dice damage.1=1 --yes")
    assert game["brute"]["hp"] == 9000 - second - 1


def test_a_later_command_that_becomes_illegal_is_named_and_struck_unless_forced(stock):
    blow = entry(stock, "damage brute 5")
    later = entry(stock, "attack brute pim --dice attack=19 --dice damage=1,1")
    preview = stock.run(f"amend {blow} damage brute 40")
    assert [(each["entry"], each["command"]) for each in preview["illegal"]] == [(later, "attack")]
    assert not stock.run(f"amend {blow} damage brute 40 --force")["illegal"]
    stock.run(f"amend {blow} 'damage brute 40' --yes")
    assert stock["pim"]["hp"] == 9


def test_recorded_answers_go_to_their_own_questions(cinematic):
    boon = entry(cinematic, "effect ayla '+1 attack'")
    cinematic.run("attack ayla brute --dice attack=2")
    cinematic.run("check pim stealth --dice check=10")
    cinematic.run("answer ayla action")
    cinematic.play("answer pim hero")
    before = table(cinematic)
    done = cinematic.run(f"amend {boon} effect ayla '+2 attack' --yes")
    assert (done["notes"], done["illegal"], done["new_dice"]) == ([], [], [])
    assert [each.get("points") for each in table(cinematic)["creatures"]] == [
        c.get("points") for c in before["creatures"]
    ]


def test_an_answer_stays_with_its_blow(cinematic):
    cinematic.add('name = "Oda"\nplayer = "Sam"\nclasses = { fighter = 6 }\nmelee = "club +3/-2 (1d4)"')
    attack = entry(cinematic, "attack oda brute --full --dice attack=2,3")
    cinematic.run("answer oda pass")
    cinematic.play("answer oda hero", "damage brute 1")
    done = cinematic.run(f"amend {attack} attack oda brute --yes")
    assert "'hero' lapses" in done["notes"][-1]
    cinematic.run(f"amend {attack} --full --dice attack.2=3 --yes")
    assert cinematic["oda"]["points"]["hero"] == 4


def test_an_answer_lapses_with_its_question_and_costs_nothing(cinematic):
    attack = entry(cinematic, "attack ayla brute --dice attack=2")
    cinematic.play("answer ayla hero")
    done = cinematic.run(f"amend {attack} --strike --yes")
    assert "'hero' lapses" in done["notes"][0]
    assert (cinematic["ayla"]["points"]["hero"], cinematic["brute"]["hp"]) == (5, 34)


def test_an_answer_can_be_changed(cinematic):
    cinematic.run("check ayla climb --dice check=2")
    answer = entry(cinematic, "answer ayla hero")
    cinematic.play("proceed", "damage brute 1")
    cinematic.run(f"amend {answer} answer ayla action --yes")
    assert [cinematic["ayla"]["points"][name] for name in ("hero", "action")] == [5, 8]
    cinematic.run(f"amend {answer} answer ayla pass --yes")
    assert (cinematic["ayla"]["points"]["action"], table(cinematic)["waiting"]) == (9, [])


def test_a_new_question_is_passed_if_play_went_on_and_else_left_open(cinematic):
    cinematic.add('name = "Post"\nhp = 50\nac = 10')
    attack = entry(cinematic, "attack brute post --dice attack=2")
    assert [each["who"] for each in cinematic.run(f"amend {attack} attack brute ayla")["waiting"]] == ["Ayla"]
    cinematic.run("order brute parry never")  # which players never hear of
    assert cinematic.run(f"amend {attack} attack brute ayla")["waiting"]
    cinematic.run("wait 1r")
    done = cinematic.run(f"amend {attack} attack brute ayla --yes")
    assert "Ayla was never asked this, so it is pass" in done["notes"][0]
    assert not table(cinematic)["waiting"]


def test_an_open_question_keeps_its_id_unless_it_changes(cinematic):
    hurt = entry(cinematic, "damage brute 1")
    attack = cinematic.run("attack ayla brute --dice attack=2")
    asked = attack["waiting"][0]["id"]
    cinematic.run(f"amend {hurt} --strike --yes")
    assert table(cinematic)["waiting"][0]["id"] == asked
    cinematic.run(f"amend {attack['entry']} --flanking --yes")
    assert "not open" in cinematic.refusal(f"answer ayla pass --question {asked}")
    assert cinematic.run("answer ayla pass")["rolls"][0]["total"] == 13


def test_what_was_undone_stays_undone(stock):
    first = entry(stock, "damage brute 1")
    undone = entry(stock, "damage brute 10")
    undo = entry(stock, "undo")
    stock.play("damage brute 2", "undo", "redo")
    stock.run(f"amend {first} damage brute 4 --yes")
    assert stock["brute"]["hp"] == 34 - 4 - 2
    assert "was undone" in stock.refusal(f"amend {undone} --strike")
    assert "no move in the game" in stock.refusal(f"amend {undo} --strike")


def test_rule_switches_are_run_again_and_can_be_struck(stock):
    first = entry(stock, "damage ayla 1")
    switch = entry(stock, "rules on wounds")
    stock.run("damage ayla 50")
    stock.run(f"amend {first} damage ayla 2 --yes")
    assert (stock["ayla"]["hp"], stock["ayla"]["hp_max"]) == (66 - 52, 66)
    stock.run(f"amend {switch} --strike --yes")
    assert stock["ayla"]["hp_max"] == 44


def test_amendments_build_on_one_another(stock):
    one, two, three = (entry(stock, f"damage brute {amount}") for amount in (1, 2, 4))
    first = entry(stock, f"amend {two} damage brute 8 --yes")
    stock.run(f"amend {three} --strike --yes")
    assert stock["brute"]["hp"] == 34 - 1 - 8
    inserted = entry(stock, f"amend {one} --insert damage brute 16 --yes")
    stock.run(f"amend {two} damage brute 2 --yes")
    assert stock["brute"]["hp"] == 34 - 16 - 1 - 2
    stock.play(f"amend {inserted} --strike --yes", f"amend {three} damage brute 4 --yes")
    assert stock["brute"]["hp"] == 34 - 1 - 2 - 4
    assert f"Amend entry {two} again" in stock.refusal(f"amend {first} --strike")


def test_the_next_post_prints_the_correction_and_no_secret(stock):
    number = entry(stock, "attack ayla brute --dice attack=5 --dice damage=7")
    stock.run("post")
    stock.run(f"amend {number} --flanking --why 'Pim was flanking' --yes")
    post = stock.run("post")["text"]
    assert post.startswith("Correction: Pim was flanking.\nNow: Ayla's attack on Brute")
    assert "— hit\nNow: Brute takes 11 damage.\n\nRolls\nStruck: Ayla's attack" in post
    assert "Now: Brute takes 11 damage" in post
    assert "AC 16" not in post


def test_a_correction_of_secrets_tells_the_players_nothing(stock):
    number = entry(stock, "set brute hp=33")
    stock.run("post")
    before = stock.run("log --as player-one"), stock.run("post")
    stock.run(f"amend {number} set brute hp=32 --why secret --yes")
    assert (stock.run("log --as player-one"), stock.run("post")) == before


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("99 --strike", "no entry 99"),
        ("{}", "as it is"),
        ("{} --strike --flanking", "no other correction"),
        ("{} --insert", "needs the command"),
        ("{} --flankng", "--flanking"),
        ("{} atack ayla brute", "Did you mean 'attack'"),
        ("{} attack ayla nobody", "At the time of entry"),
        ("{} --dice attack=21", "cannot show 21"),
        ("{} award --xp 1 --for " + "x" * 3000, "over the limit"),
        ("1 --flanking", "can be struck"),
    ],
)
def test_a_bad_correction_is_refused(stock, words, cause):
    number = entry(stock, "attack ayla brute")
    assert cause in stock.refusal(f"amend {words.format(number)} --yes")


@pytest.mark.parametrize("seed", range(2))
def test_a_whole_fight_runs_again_just_as_it_went(new_game, seed):
    game, chance = new_game("cinematic", "ayla pim brute raider", seed=seed), random.Random(seed)
    aside = entry(game, "order brute parry never")
    game.run(START)
    for _ in range(30):
        now = table(game)
        if now["waiting"]:
            question = chance.choice(now["waiting"])
            command = f"answer {question['who']} {chance.choice(question['choices'])} --question {question['id']}"
        else:
            moves = [f"attack {who} {chance.choice(['ayla', 'brute', 'raider'])}" for who in now["acting"]]
            command = chance.choice([*moves, *moves, "fight next"])
        try:
            game.run(chance.choice([command] * 8 + ["proceed", "undo"]) if _ > 3 else command)
        except Refusal:
            continue
    before = table(game)
    done = game.run(f"amend {aside} --strike --yes")
    assert (done["events"][2:], done["notes"], done["illegal"], done["new_dice"]) == ([], [], [], [])
    assert table(game) == before
