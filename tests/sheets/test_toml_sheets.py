import pytest
from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Attack, Choice, Reduction, Sheet, Sin, Toggle
from tablelaw.sheets.writing import differences, write_sheet

FRIENDLY = """
# A comment may come first.
Name = "Odile \\"Reed\\" Marsh"
classes = "fighter 4/rogue 1"
cr = 4
size = "Small"
hit_dice = "4d10+1d8"
abilities = { Strength = 16, con = "-" }
saves = { fortitude = 5 }
flat-footed = 12
dr = "5/magic and silver"
resist = "fire 10, cold 5"
immune = "Poison, sleep"
feats = "Dodge, Weapon Focus (axe, hand)"
sneak_attack = "1d6"
melee = ["axe +7 (1d6+3)", { attack = "hook +7 (1d4)", properties = ["silver"] }]
slots = { 1 = 2 }
wands = ["Fireball"]
potions = ["cure light wounds", "cure light wounds"]
sin = { name = "Wrath", gift = "True Strike" }
sources = { Dodge = "homebrew" }
toggles = { stance = "+2 morale attack, -1 ac", fury = { modifiers = ["+1 ac"], rounds = 4 } }
rerolls = { aim = "attack" }
notes = "Afraid of geese."
extra = { Omen = { since = 2020-01-01 } }
"""


def read(text):
    return read_sheets(text)[0].sheet


def test_friendly_forms():
    sheet = read(FRIENDLY)
    assert replace(sheet, melee=()) == Sheet(
        name='Odile "Reed" Marsh',
        classes={"fighter": 4, "rogue": 1},
        cr="4",
        size="small",
        hit_dice=((4, 10), (1, 8)),
        abilities={"str": 16, "con": None},
        saves={"fort": 5},
        flat_footed=12,
        dr=(Reduction(5, (("magic", "silver"),)),),
        resist={"fire": 10, "cold": 5},
        immune=("poison", "sleep"),
        feats=("Dodge", "Weapon Focus (axe, hand)"),
        sneak_attack=1,
        slots={1: 2},
        wands={"fireball": 50},
        potions={"cure light wounds": 2},
        sin=Sin("wrath", "true strike"),
        sources={"dodge": Choice("homebrew")},
        toggles={"stance": Toggle(("+2 morale attack", "-1 ac")), "fury": Toggle(("+1 ac",), 4)},
        rerolls={"aim": ("attack",)},
        notes=("Afraid of geese.",),
        extra={"Omen": {"since": "2020-01-01"}},
    )
    assert [(a.name, a.routine, a.properties) for a in sheet.melee] == [("axe", 0, ()), ("hook", 1, ("silver",))]


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("hp = 5", "pf1"),
        ("classes = { envoy = 1 }", "sf1"),
        ("eac = 12", "sf1"),
        ("ratings = { might = 2 }", "ratings"),
    ],
)
def test_the_game_is_told_from_the_keys(line, game):
    assert read(f'name = "A"\n{line}').game == game


def test_curled_quotes_and_long_minus_signs():
    assert read("name = “Pia”\ninit = −1") == Sheet(name="Pia", init=-1)


def test_a_written_sheet_reads_back_equal(blocks):
    odd = Sheet(name="Odd", melee=(Attack("a or b (c)", (1,), "1d6*2", routine=3), Attack("gaze")))
    for sheet in (odd, read(FRIENDLY), *map(read, blocks.values())):
        assert read(write_sheet(sheet)) == sheet


def test_a_written_sheet_keeps_attacks_on_one_line(blocks):
    assert 'melee = "touch +6 (attach)"\n' in write_sheet(read(blocks["moth"]))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("armour = 'leather'", "Did you mean 'armor'"),
        ("armor = 'brestplate'", "Did you mean 'breastplate'"),
        ("armor = 'buckler'", "belongs under 'shield'"),
        ("abilities = { strr = 10 }", "Did you mean 'str'"),
        ("sin = { name = 'wrath', gif = 'x' }", "Did you mean 'gift'"),
        ("sin = { name = 'wrath' }", "gift"),
        ("hp = 'many'", "'hp' needs a whole number"),
        ("hp = 0", "'hp' must be from 1"),
        ("hp = nan", "number"),
        ("classes = { fighter = 5000 }", "'classes' must be"),
        ("size = 'big'", "no size"),
        ("cr = 'hard'", "no CR"),
        ("dr = 5", "10/magic"),
        ("melee = 'axe +1 (1d0)'", "In the attack 'axe'"),
        ("melee = 'axe +1 (1d6/1-20)'", "threat"),
        ("melee = [{ name = 'axe', extra = 3 }]", "extra"),
        ("hp = ", "not valid TOML.*line 2"),
        ("extra = " + "[" * 5000, "deeply"),
        ("a." * 5000 + "b = 1", "deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_sheet_is_refused(line, words):
    with pytest.raises(Refusal, match=words):
        read(f'name = "A"\n{line}\n')


def test_a_sheet_needs_a_name():
    with pytest.raises(Refusal, match="no name"):
        read("hp = 3")


def test_differences():
    old = read('name = "A"\nhp = 9\nclasses = { bard = 1 }\nfeats = ["Run"]\nmelee = "axe +1 (1d6)"')
    new = read('name = "A"\nhp = 15\nclasses = { bard = 2 }\nfeats = ["Dodge"]\nmelee = "axe +2 (1d6)"\nspeed = 40')
    assert differences(old, old) == []
    assert differences(old, new) == [
        "classes, bard: 1 -> 2",
        "hp: 9 -> 15",
        "speed: 30 -> 40",
        "feats: gains Dodge",
        "feats: loses Run",
        "melee: axe +1 (1d6) -> axe +2 (1d6)",
    ]


def test_a_sheet_copied_from_a_chat_or_a_terminal():
    assert read('```toml\n\x1b[1mname\x1b[0m = "Pia"\nhp = "7"\n```') == Sheet(name="Pia", hp=7)
