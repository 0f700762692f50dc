"""Powers that are read from a block, as they play."""

import pytest

BLOCK = """\
Fen Wailer CR 3
NE Medium undead
AC 12, touch 10, flat-footed 12
hp 30 (4d8+12)
Fort +4, Ref +1, Will +4
Melee bite +5 (1d4 plus disease)
Special Attacks {listed}
Str 12, Dex 10, Con -, Int 7, Wis 10, Cha 16
Base Atk +3; CMB +4; CMD 14
Special Abilities
Disease (Su) Fen Ague: Bite-injury; save Fort DC 13; onset 1 day; frequency 1/day; effect 1d3 Con damage; cure 1 save. \
The save DC is Charisma-based. One who dies of it rises as a wailer.
{prose}
"""
VICTIM = 'name = "Vic"\nhp = 50\nac = 10\nhit_dice = "4d8"\nsaves = { fort = 0, ref = 0, will = 0 }\n'
WAIL = "Dreary Wail (Su) All creatures{but} within 30 feet must succeed at a DC 15 Will save or {harm}. {more}"


@pytest.fixture
def wailing(new_game):
    def make(harm="be shaken for 1 round", but="", more="", listed="dreary wail"):
        game = new_game("pf1")
        game.add(BLOCK.format(listed=listed, prose=WAIL.format(but=but, harm=harm, more=more)), "--name", "Wailer")
        game.add(VICTIM, "--player", "Sam")
        return game

    return make


def for_the_gm(reply):
    return [event.removeprefix("For the GM to apply: ") for event in reply["events"] if "For the GM" in event]


def test_a_power_is_known_by_a_later_word(wailing):
    assert "Vic is shaken for 1 round." in wailing().run("use wailer wail vic --dice save=2")["events"]


def test_the_gm_is_shown_only_what_was_not_played(wailing):
    game = wailing(more="The save DC is Charisma-based. Candles gutter out.")
    assert for_the_gm(game.run("use wailer wail vic")) == ["the rest of Wailer's dreary wail. Candles gutter out."]


def test_the_rest_of_a_disease_is_shown_once_it_is_caught(wailing):
    game, bite = wailing(), "attack wailer vic --dice attack=15 --dice"
    assert for_the_gm(game.run(bite, "save=19")) == []
    assert for_the_gm(game.run(bite, "save=2")) == ["the rest of fen ague. One who dies of it rises as a wailer."]
    assert "rises" not in game.run("post")["text"]


def test_the_book_says_what_it_leaves_to_the_gm(wailing):
    (told,) = for_the_gm(wailing(listed="dominate (DC 20)").run("use wailer dominate vic"))
    assert told.startswith("the rest of Wailer's dominate (dc 20). ")
    assert told.endswith("The GM ends the effect.")


def test_immunity_may_follow_a_failure_too(wailing):
    game = wailing(more="Whether or not it saves, a creature is immune to the same wail for 24 hours.")
    game.run("use wailer wail vic --dice save=2")
    assert game.run("use wailer wail vic")["rolls"] == []


def test_its_own_kind_is_spared(wailing):
    game = wailing(but=" except other fen wailers")
    game.add(BLOCK.format(listed="dreary wail", prose=WAIL.format(but="", harm="die", more="")), "--name", "Twin")
    assert [roll["who"] for roll in game.run("use wailer wail twin vic")["rolls"]] == ["Vic"]


def test_a_penalty_is_applied(wailing):
    game = wailing("take a -2 penalty on attack rolls and saving throws for 1 minute")
    game.run("use wailer wail vic --dice save=2")
    assert game.run("show vic")["saves"]["fort"] == -2


def test_negative_energy_does_the_undead_no_harm(wailing):
    game = wailing("take 2d6 points of negative energy damage")
    game.add(f'type = "undead"\n{VICTIM.replace("Vic", "Husk")}')
    game.run("use wailer wail vic husk --dice save=2,2 --dice damage=3,3")
    assert [game.run("show", name)["hp"] for name in ("vic", "husk")] == [44, 50]


@pytest.mark.parametrize(("subtype", "total"), [("orc", 16), ("human", 15)])
def test_a_hatred_is_played(wailing, subtype, total):
    game = wailing(listed="+1 on attack rolls against goblinoid and orc humanoids")
    game.add(f'subtypes = ["{subtype}"]\n{VICTIM.replace("Vic", "Husk")}')
    assert game.run("attack wailer husk --dice attack=10")["rolls"][0]["total"] == total


def test_a_power_that_is_printed_twice_is_listed_once(wailing):
    listed = "stunning fist (3/day, DC 15), defensive training (+4 dodge bonus to AC vs. giants)\nFeats Stunning Fist"
    names = [power["name"] for power in wailing(listed=listed).run("show wailer")["powers"]]
    assert [name for name in names if "stunning" in name or "training" in name] == ["stunning fist"]
