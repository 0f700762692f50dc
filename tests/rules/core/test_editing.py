import tomllib

import pytest

WITCH = """Fen Witch CR 3
XP 800
NE Medium fey
Init +2; Senses low-light vision; Perception +7
AC 14, touch 12, flat-footed 12 (+2 Dex, +2 natural)
hp 27 (5d6+10)
Fort +3, Ref +6, Will +5
Speed 30 ft.
Melee dagger +4 (1d4)
Special Attacks marsh light
Spell-Like Abilities (CL 5th) 2/day-darkness
Spells Known (CL 4th) 1st (5/day)-cause fear (DC 14), mage armor
Str 10, Dex 14, Con 14, Int 12, Wis 12, Cha 16
Base Atk +2; CMB +2; CMD 14
Feats Dodge
--------------------
Special Abilities
--------------------
Marsh Light (Su) She glows at will.
--------------------
She grew up beside a mill.

Hero Lab and the Hero Lab logo are Registered Trademarks of LWD Technology, Inc.
"""


@pytest.fixture
def game(new_game):
    game = new_game("cinematic", "ayla")
    game.add(WITCH)
    return game


def sheet(game, name):
    return tomllib.loads(game.run("show", name, "--sheet")["sheet"])


def test_set_changes_lists_and_words_and_moves_what_rests_on_them(game):
    before = game["ayla"]
    game.run("set", "ayla", "feat+=Iron Will, Cleave", "feats-=power attack", "armor=full plate", "hp=9")
    assert sheet(game, "ayla")["feats"] == ["Iron Will", "Cleave"]
    assert (game["ayla"]["saves"]["will"], game["ayla"]["ac"]) == (before["saves"]["will"] + 2, before["ac"] + 3)
    assert game["ayla"]["hp"] == 9
    game.run("undo")
    assert game["ayla"] == before
    game.run("set", "witch", "feats-=dodge")
    assert game["witch"]["ac"] == 13


def test_a_sin_needs_one_of_its_gifts_and_a_gift_tells_its_sin(game):
    assert "dazzling blade or delusional pride" in game.refusal("set", "ayla", "sin=pride")
    assert "no gift of pride" in game.refusal("set", "ayla", "sin=pride (full cures)")
    game.run("set", "ayla", "sin=Pride", "gift=dazzling")
    assert game["ayla"]["sin"] == "pride (dazzling blade)"
    game.run("set", "ayla", "gift=full cures")
    assert game["ayla"]["sin"] == "gluttony (full cures)"


def test_a_blocks_spells_and_powers_follow(game):
    game.run("set", "witch", "spells-=cause fear", "spells+=shield", "special-=marsh light", "special+=ferocity")
    assert "not among" in game.refusal("cast", "witch", "cause fear", "ayla")
    game.run("cast", "witch", "shield")
    powers = [each["name"] for each in game["witch"]["powers"]]
    assert "ferocity" in powers and "marsh light" not in powers


def test_a_new_sheet_keeps_what_set_changed_in_a_spell_list(game):
    game.run("set", "witch", "spells-=cause fear")
    game.add(WITCH.replace("mage armor", "mage armor, sleep"), "--update", "witch")
    known = sheet(game, "witch")["spell_lists"][-1]["spells"]
    assert [each["name"] for each in known] == ["mage armor", "sleep"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("feats-=Dodge", "not in Ayla's feats"),
        ("size=big", "no size"),
        ("armor=barrel", "no armor"),
        ("potions=3", "potions.NAME=VALUE"),
        ("melee+=stick", "Cannot read the attack"),
    ],
)
def test_a_slip_changes_nothing(game, change, cause):
    before = sheet(game, "ayla")
    assert cause in game.refusal("set", "ayla", "traits+=Brave", change)
    assert sheet(game, "ayla") == before


def test_show_prints_what_play_needs(game, capsys):
    from tablelaw.views.terminal.drawing import draw_creature

    state = game._campaign.state()
    draw_creature(state, state.world.find("witch"), None)
    shown = " ".join(capsys.readouterr().out.split())
    for needed in ("5/5 slots: cause fear (DC 14)", "darkness (2/2 left)", "She glows at will.", "low-light vision"):
        assert needed in shown
    assert "mill" not in shown
    stored = game.run("show", "witch", "--sheet")["sheet"]
    assert "beside a mill" in stored and "Trademark" not in stored
