"""Each kind of power is used where it plainly helps, and is passed over where it does not."""

import re

import pytest

from tablelaw.analysis.tactics.bouts import Bout
from tablelaw.plugin import Command, Harm, Rule, Who, inflict, take_action
from tablelaw.testing import installed

OGRE = (
    'name = "Ogre"\nhit_dice = "8d8"\nhp = 150\nac = 16\nmelee = "club +10 (3d6+6)"\nsaves = { will = -5, fort = -5 }\n'
)
ODA = 'name = "Oda"\nplayer = "Sam"\nhp = 150\nac = 18\n'
FEEBLE, STRONG = 'melee = "knife +0 (1d2)"\n', 'melee = "axe +6 (4d8+8)"\n'
BREN = f'name = "Bren"\nplayer = "Kim"\nhp = 150\nac = 18\n{STRONG}'


def done(game, words="", name="Oda"):
    data = game.run(f"simulate --fights 2 --rounds 4 --seed 1 {words}")
    return next(who["actions"] for who in data["creatures"] if who["name"] == name)


def story(game, words=""):
    return "\n".join(game.run(f"simulate --seed 1 --replay 1 --rounds 3 {words}")["replay"]["events"])


def table(new_game, rules, *sheets):
    game = new_game(rules)
    for sheet in sheets:
        game.add(
            'game = "sf1"\n' + re.sub(r"\nac = (\d+)", r"\neac = \1\nkac = \1", sheet) if rules == "sf1" else sheet
        )
    return game


OWN_POWERS = {
    "breath": 'cost = { action = "standard", recharge = "1d4r" }\ntargets = { shape = "cone", size = 15 }\n'
    'do = [{ damage = "6d6", type = "fire" }]',
    "hold": 'cost = { action = "standard", uses = 1 }\ndo = [{ apply = "stunned", for = "3r" }]',
    "song": 'cost = { action = "standard", uses = 1 }\ntargets = { who = "allies" }\n'
    'do = [{ apply = "roused", for = "1m", modifiers = ["+8 attack"] }]',
    "fury": 'cost = { action = "swift", uses = 1 }\ntargets = { who = "self" }\n'
    'do = [{ apply = "furious", for = "1m", modifiers = ["+12 attack", "+9 damage"] }]',
}


@pytest.mark.parametrize("rules", ["cinematic", "sf1"])
@pytest.mark.parametrize("name", OWN_POWERS)
def test_a_power_of_the_gms_own_is_used(new_game, rules, name):
    game = table(new_game, rules, f"{ODA}{FEEBLE}[powers.{name}]\n{OWN_POWERS[name]}", BREN, OGRE)
    assert done(game)[name] >= 1


def test_the_most_harmful_attack_passes_over_a_hold(new_game):
    game = table(new_game, "pf1", f"{ODA}{FEEBLE}[powers.hold]\n{OWN_POWERS['hold']}", OGRE)
    assert list(done(game, "--tactics heroes=harm")) == ["knife"]


def test_a_power_that_helps_the_foe_is_not_used(new_game):
    gift = 'cost = { action = "swift" }\ntargets = { who = "self" }\ndo = [{ apply = "prone" }]'
    assert list(done(table(new_game, "pf1", f"{ODA}{STRONG}[powers.stumble]\n{gift}", OGRE))) == ["axe"]


@pytest.mark.parametrize(
    ("rules", "stated", "move"),
    [
        ("pf1", f'classes = {{ cleric = 5 }}\nspells = ["hold person"]\n{FEEBLE}', "hold person"),
        ("pf1", f'classes = {{ wizard = 5 }}\nspells = ["haste"]\n{FEEBLE}', "haste"),
        ("pf1", f'caster_level = 5\nspells = ["call lightning"]\n{FEEBLE}', "call lightning"),
        ("pf1", f'classes = {{ bard = 11 }}\nspells = ["light"]\n{FEEBLE}', "inspire courage"),
        ("pf1", f'classes = {{ witch = 5 }}\nspells = ["light"]\nspecial = ["slumber"]\n{FEEBLE}', "slumber"),
        ("pf1", f"classes = {{ barbarian = 5 }}\n{STRONG}", "rage"),
        ("pf1", f"classes = {{ paladin = 3 }}\nabilities = {{ cha = 20 }}\n{STRONG}", "smite evil"),
        ("pf1", f'bab = 15\nfeats = ["improved trip"]\n{FEEBLE}', "trip"),
        ("sf1", f'classes = {{ mystic = 5 }}\nspells = ["hold person"]\n{FEEBLE}', "hold person"),
        ("sf1", 'feats = ["improved combat maneuver (grapple)"]\nmelee = "knife +25 (1d2)"', "grapple"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_what_a_class_or_a_feat_gives_is_used(new_game, rules, stated, move):
    ogre = OGRE + 'alignment = "CE"\n'
    assert move in done(table(new_game, rules, ODA + stated, BREN, ogre))


def test_a_hold_is_kept_for_what_it_opens_up_and_the_held_one_struggles(new_game):
    snake = (
        'name = "Snake"\nhit_dice = "9d8"\nhp = 200\nbab = 20\nmelee = "bite +25 (1d2 plus grab)"\nspecial = ["grab"]\n'
        '[powers.squeeze]\ncost = { action = "standard" }\nif = ["target.held"]\ndo = [{ damage = "8d6" }]'
    )
    game = table(new_game, "pf1", ODA + 'melee = "greataxe +3 (1d12)"', snake)
    assert {"bite", "squeeze"} <= set(done(game, name="Snake"))
    assert "escape" in done(game)


def test_a_spell_that_takes_a_round_is_cast_among_friends(new_game):
    druid = f'{ODA}caster_level = 5\nspells = ["call lightning"]\nmelee = "knife +9 (1d4)"'
    game = table(new_game, "pf1", druid, BREN, OGRE.replace("+10 (3d6+6)", "+30 (3d6+30)"))
    assert "call lightning" in done(game)


def test_the_last_foe_gets_a_full_attack_and_no_cleave(new_game):
    giant = OGRE.replace("+10", "+30/+12") + 'feats = ["cleave"]'
    game = table(new_game, "pf1", ODA + FEEBLE, BREN, giant)
    assert "club with cleave" in done(game, name="Ogre")
    game.run("set bren hp=-1")
    assert list(done(game, name="Ogre")) == ["club"]


def test_a_full_attack_is_named_for_all_its_weapons(new_game):
    game = table(new_game, "pf1", ODA + 'melee = "bite +9 (1d8), 2 claws +9 (1d6)"', OGRE)
    assert list(done(game)) == ["bite + claws"]


def test_the_best_tactics_beat_the_most_harmful_attack_in_a_mirror_match(new_game):
    game, mage = new_game("pf1"), 'classes = { wizard = 5 }\nspells = ["hold person", "haste", "magic missile"]\n'
    for side in ("heroes", "foes"):
        for name, stated in (("Mage", f"{mage}abilities = {{ int = 20 }}"), ("Guard", 'melee = "axe +8 (2d6+8)"')):
            game.add(f'name = "{name} of the {side}"\nside = "{side}"\nhp = 60\nac = 18\n{stated}')
    wins = [
        game.run(f"simulate --fights 20 --seed 1 --targeting random --tactics {other}=harm")["win"][side]
        for side, other in (("heroes", "foes"), ("foes", "heroes"))
    ]
    assert sum(wins) / 2 >= 0.65


def test_a_plug_ins_command_is_used(new_game):
    rule = Rule("glare", "A look that hurts.")

    @rule.command("glare", group="Fight", example="glare oda ogre", for_players=True)
    class Glare(Command, frozen=True):
        """Glare."""

        name: Who
        foe: Who

        def perform(self, table):
            take_action(table, table.find(self.name), "standard")
            inflict(table, Harm(table.find(self.foe), 30))

    with installed(rule):
        game = table(new_game, "pf1", ODA + FEEBLE, OGRE)
        game.run("rules on glare")
        assert list(done(game)) == ["glare"]


def test_the_fallen_are_healed_and_the_healthy_are_not(new_game):
    game = table(new_game, "pf1", f'{ODA}{FEEBLE}classes = {{ cleric = 7 }}\nspells = ["cure critical wounds"]', BREN)
    game.add(OGRE.replace("3d6+6", "1d2"))
    assert list(done(game)) == ["knife"]
    game.run("set bren hp=-1")
    assert "cure critical wounds" in done(game)


def test_nothing_is_played_out_for_those_who_have_only_weapons(new_game, monkeypatch):
    monkeypatch.delattr(Bout, "follow")
    assert list(done(table(new_game, "cinematic", ODA + STRONG, OGRE + 'feats = ["power attack"]'))) == ["axe"]


HERO = 'name = "Oda"\nplayer = "Sam"\nhealth = 90\n'
TROLL = 'name = "Troll"\nhealth = 200\n'


@pytest.mark.parametrize(
    ("stated", "troll", "told"),
    [
        ("ratings = { fighting = 1, might = 9, stealth = 8, resolve = 2 }", "{ fighting = 8 }", "on fighting"),
        ("ratings = { fighting = 12, might = 1, resolve = 2 }", "{ fighting = 1 }", "stacks fighting on might"),
        ("ratings = { fighting = 3, stamina = 9, resolve = 2 }", "{ fighting = 4, might = 30 }", "defense (fighting +"),
    ],
    ids=["attack", "damage", "defense"],
)
def test_a_stack_goes_on_the_roll_where_it_gains_most(new_game, stated, troll, told):
    game = table(new_game, "ratings", HERO + stated, f"{TROLL}ratings = {troll}")
    assert told in story(game)
    assert " stacks " not in story(game, "--spending hoard")


@pytest.mark.parametrize(
    ("stated", "move"),
    [
        ('ratings = { focus = 15 }\nlinks = { vigor = "focus" }', "vigor"),
        ('ratings = { fighting = 6 }\nboosts = { "ox draught" = { might = 45 } }', "ox draught"),
        ("ratings = { healing = 9 }", "healing"),
    ],
    ids=["boost", "potion", "healing"],
)
def test_boosts_and_healing_are_used_in_ratings(new_game, stated, move):
    bren = 'name = "Bren"\nplayer = "Kim"\nhealth = 90\nratings = { fighting = 1, might = 1 }'
    game = table(new_game, "ratings", HERO + stated, bren, TROLL + "ratings = { fighting = 1 }")
    if move == "healing":
        game.run("set bren health=0")
    assert move in done(game, "--spending hoard")


def test_flanking_engagement_and_areas_are_the_gms_to_change(new_game):
    game = table(new_game, "pf1", ODA + STRONG, BREN, OGRE)
    assert "flanking" in story(game, "--flanking 100")
    assert "flanking" not in story(game, "--flanking 0")
    strikers = {line.split("'")[0] for line in story(game, "--engaged 1").splitlines() if "attack on Ogre" in line}
    assert len(strikers) == 1
    game.add(f'name = "Drake"\nhp = 200\n[powers.breath]\n{OWN_POWERS["breath"]}')
    for area, named in ((1, False), (2, True)):
        assert (" and " in story(game, f"--area {area}").split("uses breath")[1].splitlines()[0]) == named
    assert "0% to 100%" in game.refusal("simulate --flanking 101")
    assert "from 1 to" in game.refusal("simulate --area 0")


@pytest.mark.parametrize("rules", ["pf1", "sf1"])
def test_a_close_aura_reaches_the_engaged_and_a_wide_one_every_foe(new_game, rules):
    archer = 'name = "Bren"\nplayer = "Kim"\nhp = 99\nranged = "bow +5 (1d8)"'
    aura = '[powers."fire aura"]\nvalues = { dice = "1d4", feet = %d }'
    for feet, reached in ((5, {"Oda"}), (30, {"Oda", "Bren"})):
        ogre = OGRE.replace("melee", "ranged") + aura % feet
        told = story(table(new_game, rules, ODA + STRONG, archer, ogre, 'name = "Imp"\nhp = 999'))
        assert {line.split()[0] for line in told.splitlines() if "within reach of" in line} == reached


def test_an_area_that_is_set_off_catches_those_around(new_game):
    bomb = 'name = "Gasbag"\nhp = 1\nac = 1\n[powers.burst]\non = "dies"\ntargets = { shape = "burst", size = 10 }\n'
    game = table(new_game, "pf1", ODA + STRONG.replace("+6", "+30"), bomb + 'do = [{ damage = "7", type = "acid" }]')
    assert "Oda takes 7 acid" in story(game)


def threats(game):
    return [each["power"] for each in game.run("simulate --fights 2 --rounds 3 --seed 1")["threats"]]


def test_blood_is_drained_only_in_a_hold(new_game):
    game = table(new_game, "pf1", f'{ODA}{FEEBLE}special = ["blood drain"]', OGRE + "abilities = { con = 14 }")
    assert list(done(game)) == ["knife"]


def test_the_panicked_do_not_fight_on(new_game):
    game = table(new_game, "pf1", f"{ODA}{FEEBLE}[powers.zap]\n{OWN_POWERS['breath']}", BREN, OGRE)
    game.run("effect oda panicked")
    assert done(game) == {}


def test_a_power_that_ends_a_pcs_fight_is_a_threat(new_game):
    stare = '[powers.stare]\ncost = { action = "standard" }\ndo = [{ apply = "petrified" }]'
    assert threats(table(new_game, "pf1", ODA + FEEBLE, OGRE + stare)) == ["stare"]


def test_damage_to_stamina_is_harm(new_game):
    assert threats(table(new_game, "sf1", f"{ODA}{FEEBLE}stamina = 500", OGRE)) == ["club"]
