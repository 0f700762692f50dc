"""One character from level 1 to 20, against figures that owe nothing to the rules' code."""

import pytest

SHEET = """
name = "Rook"
player = "someone"
classes = { fighter = 1 }
abilities = { str = 16, dex = 12, con = 14, int = 10, wis = 10, cha = 12 }
feats = ["Toughness"]
melee = "longsword +4 (1d8+3)"
"""
# The hit die shows 6 and the luck die 2 each time; Toughness adds 1 a level; nothing is spent.
# level, XP, HP and vigor, WP, action, luck, Fort, Ref, attack bonuses
CAREER = [
    (1, 0, 37, 27, 5, 4, 5, 1, "+4"),
    (2, 2_000, 46, 33, 11, 9, 6, 1, "+5"),
    (3, 5_000, 55, 39, 18, 15, 6, 2, "+6"),
    (4, 9_000, 64, 45, 26, 22, 7, 2, "+7"),
    (5, 15_000, 73, 51, 35, 30, 7, 2, "+8"),
    (6, 23_000, 82, 57, 45, 39, 8, 3, "+9/+4"),
    (7, 35_000, 91, 63, 56, 49, 8, 3, "+10/+5"),
    (8, 51_000, 100, 69, 68, 60, 9, 3, "+11/+6"),
    (9, 75_000, 109, 75, 81, 72, 9, 4, "+12/+7"),
    (10, 105_000, 118, 81, 95, 85, 10, 4, "+13/+8"),
    (11, 155_000, 127, 87, 110, 99, 10, 4, "+14/+9/+4"),
    (12, 220_000, 136, 93, 126, 114, 11, 5, "+15/+10/+5"),
    (13, 315_000, 145, 99, 143, 130, 11, 5, "+16/+11/+6"),
    (14, 445_000, 154, 105, 161, 147, 12, 5, "+17/+12/+7"),
    (15, 635_000, 163, 111, 180, 165, 12, 6, "+18/+13/+8"),
    (16, 890_000, 172, 117, 200, 184, 13, 6, "+19/+14/+9/+4"),
    (17, 1_300_000, 181, 123, 221, 204, 13, 6, "+20/+15/+10/+5"),
    (18, 1_800_000, 190, 129, 243, 225, 14, 7, "+21/+16/+11/+6"),
    (19, 2_550_000, 199, 135, 266, 247, 14, 7, "+22/+17/+12/+7"),
    (20, 3_600_000, 208, 141, 290, 270, 15, 7, "+23/+18/+13/+8"),
]
ACTION_DICE = ["1d6"] * 4 + ["1d8"] * 4 + ["1d10"] * 4 + ["2d6"] * 4 + ["2d8"] * 4


def test_every_pool_from_level_1_to_20(new_game):
    game = new_game("cinematic")
    game.add(SHEET, "--dice", "luck=2")
    for level, xp, hp, wounds, action, luck, fort, ref, bonuses in CAREER:
        if level > 1:
            game.run(f"set rook xp={xp - 1}")
            assert f"needs {xp:,} XP" in game.refusal("level rook fighter")
            game.run("award --xp 1")
            game.run("level rook fighter --dice hp=6 --dice luck=2")
        rook = game["rook"]
        assert (rook["level"], rook["xp"], rook["hp"], rook["vigor"]) == (level, xp, hp, hp)
        assert (rook["wounds"], rook["wound_threshold"]) == (wounds, wounds // 2)
        assert rook["points"] == {"destiny": level, "action": action, "hero": 5 * level, "luck": luck, "bad_luck": 0}
        assert rook["saves"] == {"fort": fort, "ref": ref, "will": ref}
        assert rook["attacks"] == [f"longsword {bonuses} (1d8+3)"]
        offers = game.run("check rook climb --dice check=10")["waiting"][0]["options"]
        assert f"add {ACTION_DICE[level - 1]}" in [offer["says"] for offer in offers]
        game.run("proceed")
    assert "20 class levels" in game.refusal("level rook fighter")


def test_a_sheet_of_a_higher_level_brings_each_grant_between(new_game):
    game = new_game("cinematic")
    game.add(SHEET.replace("fighter = 1", "rogue = 1"))
    game.add(SHEET.replace("fighter = 1", "rogue = 3"), "--update", "rook")
    assert game["rook"]["points"] == {"destiny": 3, "action": 18, "hero": 15, "luck": 27, "bad_luck": 0}


@pytest.mark.parametrize(("cr", "xp", "treasure"), [("1/3", 675, 1), ("1/8", 250, "1/4"), ("25", 8_192_000, 27)])
def test_a_boss_at_the_ends_of_the_table(new_game, cr, xp, treasure):
    game = new_game("cinematic")
    game.add(f'name = "Odd"\ncr = "{cr}"\nhp = 9\nrank = "boss"')
    assert (game["odd"]["xp_value"], game["odd"]["treasure_cr"]) == (xp, treasure)
