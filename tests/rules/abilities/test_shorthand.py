"""The tables that are turned into the vocabulary, and what a plug-in adds to it."""

import pytest
from support import start

from tablelaw.plugin import Rule
from tablelaw.plugin.abilities import VERBS, Number, Outcome
from tablelaw.testing import installed

WARDED = """Ember Scribe CR 3
N Medium humanoid (human)
Init +2
AC {ac}, touch {touch}, flat-footed {flat} (+2 Dex, {part})
hp 20 (5d6)
Fort +1, Ref +4, Will +4
Speed 30 ft.
Melee staff +3 (1d6)
Str 10, Dex 14, Con 10, Int 16, Wis 10, Cha 10
Base Atk +2; CMB +2; CMD 14
"""


def under(tmp_path, text, names=""):
    (tmp_path / "house.toml").write_text(text)
    return start(tmp_path, tmp_path / "house.toml", names)


def guard(who):
    return who["ac"], who["touch"], who["flat_footed"], who["saves"]["ref"], who["attacks"][0]


@pytest.mark.parametrize(
    ("part", "printed", "bare"),
    [
        ("+4 mage armor", (16, 12, 14, 4, "staff +3 (1d6)"), (12, 12, 10, 4, "staff +3 (1d6)")),
        ("+1 haste", (13, 13, 10, 4, "staff +3 (1d6)"), (12, 12, 10, 3, "staff +2 (1d6)")),
    ],
)
def test_a_spell_in_a_printed_ac_counts_once_and_can_end(new_game, part, printed, bare):
    game, spell = new_game("pf1", "nyra"), part[3:]
    game.add(WARDED.format(ac=printed[0], touch=printed[1], flat=printed[2], part=part))
    assert guard(game["ember"]) == printed
    game.play(f"cast nyra '{spell}' ember --force")
    assert guard(game["ember"]) == printed
    game.play(f"effect ember '{spell}' --off")
    assert guard(game["ember"]) == bare


def test_printed_rounds_of_rage_stand(new_game):
    game = new_game("pf1")
    game.add('name = "Ulf"\nclasses = { barbarian = 2 }\nspecial = ["rage (17 rounds/day)"]')
    assert game["ulf"]["rounds"]["rage_max"] == 17


def test_a_power_can_hang_on_rage(with_power):
    game = with_power('if = "raging"\nmodifiers = ["+3 ac"]', more="classes = { barbarian = 4 }")
    game.play("use own rage")
    assert game["own"]["ac"] == 10 - 2 + 3


@pytest.mark.parametrize("rounds", ["", ", rounds = 9"])
def test_a_toggle_among_the_daily_uses_spends_one_each_time(new_game, rounds):
    game = new_game("pf1")
    game.add(f'name = "Bo"\nhp = 9\ndaily = {{ hum = 2 }}\ntoggles = {{ hum = {{ modifiers = ["+1 ac"]{rounds} }} }}')
    game.play("use bo hum", "wait 3r")
    assert (game["bo"]["uses"]["hum"], game["bo"]["conditions"]) == (1, ["hum"])
    game.play("use bo hum", "use bo hum", "use bo hum --off")
    assert "0 of 2 uses" in game.refusal("use bo hum")


def test_a_fumble_row_takes_outcomes(tmp_path):
    row = '{ upto = 100, text = "Oops.", do = [{ apply = "bleed", amount = "2" }] }'
    with under(tmp_path, f'extends = "cinematic"\n[fumbles]\none-handed = [{row}]', "ayla brute") as game:
        game.play("order brute aoo never", "attack ayla brute --dice attack=1 --dice save=2")
        assert "bleed" in game["ayla"]["conditions"]


def test_a_critical_effect_takes_outcomes(tmp_path):
    effect = 'bleed = { save = "fort", do = [{ apply = "prone" }] }'
    with under(tmp_path, f'extends = "sf1"\n[critical-effects]\n{effect}', "kest lurker") as game:
        game.play("attack kest lurker --dice attack=20 --dice damage=1,1 --dice save=1")
        assert game["lurker"]["conditions"] == ["prone"]


def test_a_gift_can_be_an_ability(tmp_path):
    gift = '[sins.spite]\nglare = { abilities = ["glare"] }\n[abilities.glare]\ndo = [{ apply = "shaken" }]'
    with under(tmp_path, f'extends = "cinematic"\n{gift}', "brute") as game:
        game.add('name = "Vice"\nclasses = { rogue = 1 }\nsin = { name = "spite", gift = "glare" }', "--player", "Sam")
        game.play("sin vice brute")
        assert "shaken" in game["brute"]["conditions"]


@pytest.mark.parametrize("grant", ["1 + level / 2", "{1 + level/2}", "{level, max 3}"])
def test_a_pools_grant_is_a_formula(tmp_path, grant):
    with under(tmp_path, f'extends = "pf1"\n[pools.grit]\ngrant = "{grant}"\nbonus = 1') as game:
        game.add('name = "Bo"\nclasses = { bard = 5 }', "--player", "Sam")
        assert game["bo"]["points"]["grit"] == 3


def test_a_plug_in_can_define_a_verb(new_game):
    rule = Rule("shoving", "An ability can shove.")

    @rule.defines(VERBS, "shove")
    class Shove(Outcome, frozen=True):
        shove: Number

        def befall(self, scene, who):
            scene.table.tell(f"{who.name} is shoved {scene.number(self.shove)} feet.", who)

    with installed(rule):
        game = new_game("pf1", "brute")
        game.play("rules on shoving")
        game.add('name = "Ox"\nhit_dice = "3d8"\n[powers.butt]\ndo = [{ shove = "{5 * level}" }]')
        game.play("use ox butt brute")
    assert "Brute is shoved 15 feet." in game.story
