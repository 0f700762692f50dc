"""All fourteen gifts. The sinner has Cha +2, Wis +1, BAB equal to the level, and never spends a point."""

import pytest


@pytest.fixture
def sinner(new_game):
    def make(sin, gift, level=1, others="raider"):
        game = new_game("cinematic", others)
        game.add(f"""
            name = "Vice"
            player = "player-one"
            classes = {{ fighter = {level} }}
            abilities = {{ wis = 12, cha = 14 }}
            melee = "sword +3 (1d8)"
            potions = {{ "cure moderate wounds" = 2, "shield of faith (CL 5)" = 1 }}
            sin = {{ name = "{sin}", gift = "{gift}" }}
        """)
        return game

    return make


def rolled(game, command):
    """The action's first roll, once everything has been passed on."""
    reply = game.run(command)
    return (game.run("proceed") if reply["waiting"] else reply)["rolls"][0]


def rounds(game, who, name):
    return next(effect["rounds"] for effect in game[who]["effects"] if effect["name"] == name)


def test_dazzling_blade_helps_a_disarm_and_is_discharged_once(sinner):
    game = sinner("pride", "dazzling blade", 3)
    game.play("sin vice", "order raider aoo never")
    assert rolled(game, "maneuver vice raider disarm --dice attack=10")["total"] == 10 + 3 + 2
    game.play("use vice dazzling raider --dice save=13")
    assert {"dazzled", "blinded"} & set(game["raider"]["conditions"]) == {"dazzled"}
    assert "dazzling blade" not in game["vice"]["conditions"]
    game.play("rest", "sin vice", "use vice dazzling raider --dice save=12")
    assert "blinded" in game["raider"]["conditions"]


def test_a_spell_in_brackets_unlocks_at_its_level_and_shares_the_use(sinner):
    assert "unlocks at level 5, not 4" in sinner("pride", "dazzling blade", 4).refusal("sin vice --spell mass")
    game = sinner("pride", "dazzling blade", 5, "ayla")
    game.play("sin vice heroes --spell mass")
    assert rounds(game, "ayla", "mass dazzling blade") == 50
    assert "0 of 1" in game.refusal("sin vice")
    assert "level 9, not 8" in sinner("greed", "burning disarm", 8).refusal("sin vice --spell covetous")


def test_a_gift_is_a_swift_action(sinner):
    game = sinner("wrath", "true strike")
    game.play("fight start --first heroes", "sin vice", "spend vice hero --for sin")
    assert "swift" in game.refusal("sin vice")
    assert rolled(game, "attack vice raider --concealment --dice attack=2 --dice miss=1")["success"]


def test_true_strike_ends_with_the_next_round_and_rage_tires_nobody(sinner):
    game = sinner("wrath", "true strike", 5)
    game.play("sin vice", "wait 2r")
    assert rolled(game, "attack vice raider --dice attack=2")["total"] == 5
    game.play("rest", "sin vice --spell rage")
    assert (game["vice"]["abilities"]["str"], game["vice"]["ac"]) == (12, 8)
    game.play("wait 5r")
    assert game["vice"]["conditions"] == []


def test_delusional_pride_has_a_dc_of_ten_plus_level_plus_charisma(sinner):
    game = sinner("pride", "delusional pride")
    assert rolled(game, "sin vice raider --dice save=13")["success"]
    game.play("rest", "sin vice raider --dice save=12")
    assert rolled(game, "attack raider vice --dice attack=2")["total"] == 6


def test_potent_potions_gain_a_caster_level(sinner):
    game = sinner("gluttony", "potent potions")
    game.play("set vice hp=1", "drink vice cure --dice healing=1,1", "drink vice shield")
    assert (game["vice"]["hp"], game["vice"]["ac"]) == (1 + 2 + 4, 13)
    assert "always at work" in game.refusal("sin vice")


def test_full_cures_are_the_drinkers(sinner):
    game = sinner("gluttony", "full cures")
    game.play("set vice hp=1", "set raider hp=1", "drink vice cure", "drink vice cure --feed raider --dice healing=1,1")
    assert (game["vice"]["hp"], game["raider"]["hp"]) == (20, 6)


def test_burning_disarm_burns_or_is_dropped(sinner):
    game = sinner("greed", "burning disarm", 2, "raider tusker")
    assert "holds no weapon" in game.refusal("sin vice tusker")
    game.play("sin vice raider --dice save=10 --dice damage=1,2")
    assert game["raider"]["hp"] == 10
    game.play("rest", "sin vice raider --dice save=11")
    assert (game["raider"]["hp"], game["raider"]["conditions"]) == (13, ["dropped short sword"])
    game.play("rest", "sin vice raider --at armor --dice save=20 --dice damage=1,1")
    assert game["raider"]["hp"] == 11


def test_certain_grip_lasts_a_round_a_level_and_its_other_spells_their_own_time(sinner):
    game = sinner("greed", "certain grip", 9)
    game.play("sin vice", "order vice aoo never")
    assert rounds(game, "vice", "certain grip") == 9
    assert rolled(game, "check vice climb --dice check=5")["total"] == 9
    assert "cannot work on Vice" in game.refusal("maneuver raider vice disarm")
    game.play("rest", "sin vice --spell nondetection")
    assert rounds(game, "vice", "nondetection") == 9 * 600
    game.play("rest", "sin vice --spell secret")
    assert rounds(game, "vice", "secret chest") == 60 * 14_400


def test_interrogation_allows_at_least_one_question(sinner):
    game = sinner("wrath", "interrogation")
    game.play("sin vice raider --dice save=2")
    assert rolled(game, "check raider bluff --dice check=10")["total"] == 5
    game.play("use vice interrogation --dice damage=2")
    assert (game["raider"]["hp"], game["raider"]["conditions"]) == (10, [])
    assert "0 of 1" in game.refusal("use vice interrogation raider")


def test_pain_strike_hurts_once_a_round_for_each_level(sinner):
    game = sinner("wrath", "interrogation", 5, "tusker")
    game.play("sin vice tusker --spell pain --dice save=1 --dice damage=2")
    assert "sickened" in game["tusker"]["conditions"]
    game.play("wait 8r --dice damage=2,2,2,2,6")
    assert (game["tusker"]["vigor"], game["tusker"]["conditions"]) == (58, [])


def test_seducers_eyes_last_a_round_a_level(sinner):
    game = sinner("lust", "seducer's eyes", 4)
    game.play("sin vice")
    assert rounds(game, "vice", "seducer's eyes") == 4
    assert rolled(game, "check vice diplomacy --dice check=5")["total"] == 5 + 2 + 2


def test_lock_gaze_conceals_all_but_the_caster(sinner):
    game = sinner("lust", "lock gaze", others="raider tam")
    game.play("sin vice raider --dice save=2")
    assert not rolled(game, "attack raider tam --dice attack=15 --dice miss=20")["success"]
    assert rolled(game, "attack raider vice --dice attack=15 --dice miss=20")["success"]


def test_unhurried_trades_an_action_for_five_on_every_d20(sinner):
    game = sinner("sloth", "unhurried")
    game.play("fight start --first heroes", "sin vice")
    assert "one action" in game.refusal("attack vice raider --full")
    assert rolled(game, "attack vice raider --dice attack=2")["total"] == 10
    game.play("spend vice hero --for action")
    assert "unhurried" in game.refusal("move vice")
    game.play("fight next")
    assert rolled(game, "save vice ref --dice save=2")["total"] == 7
    game.play("fight next", "move vice")
    assert rolled(game, "save vice ref --dice save=2")["total"] == 2
    assert "start of the turn" in game.refusal("sin vice")


def test_outside_a_fight_unhurried_covers_one_action(sinner):
    game = sinner("sloth", "unhurried")
    game.play("sin vice")
    assert [rolled(game, "check vice climb --dice check=5")["total"] for _ in range(2)] == [10, 5]


def test_well_rested_needs_twelve_hours_and_works_once(sinner):
    game = sinner("sloth", "well rested")
    game.play("rest")
    assert "12 hours" in game.refusal("sin vice")
    game.play("rest --hours 12", "sin vice")
    assert rolled(game, "check vice climb --dc 40 --dice check=2")["success"]
    assert "sin" not in game.run("check vice climb --dc 40 --dice check=2")["waiting"][0]["choices"]
    game.play("proceed", "rest --hours 12", "attack vice raider --dice attack=2")
    game.run("attack vice raider --dice attack=20 --dice confirm=2 --dice damage=1")
    assert game.run("answer vice sin")["rolls"][1]["success"]
    game.play("rest --hours 12", "rest")
    assert "12 hours" in game.refusal("sin vice")


def test_break_breaks_and_then_destroys(sinner):
    game = sinner("envy", "break", 5)
    game.play("sin vice raider --at leather --dice save=2")
    assert game["raider"]["conditions"] == ["broken armor"]
    game.play("rest", "sin vice raider --at armor --dice save=2")
    assert game["raider"]["conditions"] == ["destroyed armor"]
    game.play("rest", "drink vice shield", "sin vice vice --spell dispel --dice check=11")
    assert game["vice"]["ac"] == 10


def test_disguise_self(sinner):
    game = sinner("envy", "disguise self", 2)
    game.play("sin vice")
    assert rolled(game, "check vice disguise --dice check=5")["total"] == 17
    assert rounds(game, "vice", "disguise self") == 200


def test_a_gift_of_another_sin_is_refused_with_the_choices(sinner):
    game = sinner("envy", "true strike")
    assert "break or disguise self" in game.refusal("sin vice")
    assert "has no sin" in game.refusal("sin raider")
