"""Maneuvers, conditional bonuses, reach, speeds and spells, and their way through TOML and old campaigns."""

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from tablelaw.campaign.storage.upgrade import _with_printed as upgrade_sheets
from tablelaw.errors import Refusal
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import ListedSpell
from tablelaw.sheets.writing import write_sheet
from tablelaw.views.readings import reading_data, reading_text

SPELLS = """\
Spell-Like Abilities (CL 9th; concentration +11)
Constant—detect magic
3/day—quickened silent image (DC 13), invisibility (self only)
1/week—commune (CL 12th)
Sorcerer Spells Known (CL 4th; concentration +6)
2nd (4/day)—scorching ray (electricity)
Cleric Spells Prepared (CL 3rd)
2nd—hold personD (2, DC 14)
0 (at will)—light
D Domain spell; Domains Law, Water"""
EVERYTHING = {
    "saves": "; +2 vs. enchantments",
    "speed": "20 ft., fly 60 ft. (good)",
    "melee": "bite +8 (1d8+5 plus grab and 1d2 Str damage)",
    "space": "Space 10 ft.; Reach 5 ft. (10 ft. with bite)",
    "special": "constrict (2d6+7), knack",
    "spells": SPELLS,
    "prose": "Moan (Su) Foes within 30 feet must make a DC 15 Will save or be shaken for 1 round. It echoes.",
}


@pytest.mark.parametrize(
    ("cmd", "against", "immune"),
    [
        ("21 (25 vs. trip)", {"trip": 25}, ()),
        ("21 (25 vs. bull rush, sunder, or trip)", {"bull-rush": 25, "sunder": 25, "trip": 25}, ()),
        ("21 (23 vs. grapple, can’t be tripped or disarmed)", {"grapple": 23}, ("disarm", "trip")),
        ("21 (+4 vs. disarm)", {"disarm": 25}, ()),
        ("21 (25 vs. trip when swimming)", {}, ()),
        ("—", {}, ("all",)),
    ],
)
def test_cmd_by_maneuver(horror, cmd, against, immune):
    sheet = horror(cmd=cmd)
    assert (sheet.cmd_against, sheet.immune_to_maneuvers) == (against, immune)


def test_cmb_by_maneuver(horror):
    assert horror(cmb="+10 (+14 grappling, +12 to trip)").cmb_for == {"grapple": 14, "trip": 12}
    assert horror(cmb="–1 (+3 grapple)").cmb_for == {"grapple": 3}
    assert horror(cmb="–1").makes_maneuvers and not horror(cmb="—").makes_maneuvers


def test_conditional_bonuses(horror):
    powers = horror(saves="; +2 vs. poison and spells, +4 morale vs. fear", ac="; +2 deflection vs. good").powers
    assert powers["save bonuses"]["modifiers"] == [
        "+2 save if against.poison or against.spell",
        "+4 morale save if against.fear",
    ]
    assert powers["armor class bonuses"]["modifiers"] == ["+2 deflection ac if against.good"]
    unknown = horror(saves="; +2 vs. fear and bagpipes").powers["save bonuses"]
    assert (unknown["modifiers"], unknown["played"]) == (["+2 save if against.fear"], "partly")


def test_brackets_after_one_save_hold_its_total(block):
    (reading,) = read_sheets(block().replace("Fort +6", "Fort +6 (+10 vs. poison)"))
    assert reading.sheet.powers["save bonuses"]["modifiers"] == ["+4 save.fort if against.poison"]


def test_space_reach_and_speeds(horror):
    sheet = horror(**EVERYTHING)
    assert (sheet.space, sheet.reach, sheet.reach_with) == (10, 5, {"bite": 10})
    assert (sheet.speeds, sheet.maneuverability) == ({"land": 20, "fly": 60}, "good")
    tiny = horror(space="Space 2-1/2 ft.; Reach 0 ft.", speed="swim 40 ft.")
    assert (tiny.space, tiny.reach, tiny.speeds) == (2.5, 0, {"swim": 40})


def test_each_spell_keeps_its_own_figures(horror):
    innate, known, prepared = horror(spells=SPELLS).spell_lists
    assert (innate.kind, innate.caster_level, innate.concentration) == ("spell-like", 9, 11)
    assert innate.spells == (
        ListedSpell("detect magic", constant=True),
        ListedSpell("silent image", dc=13, uses=3, metamagic=("quickened",)),
        ListedSpell("invisibility", uses=3, variant="self only"),
        ListedSpell("commune", uses=1, per="week", caster_level=12),
    )
    assert (known.kind, known.source, known.slots) == ("known", "sorcerer", {2: 4})
    assert known.spells == (ListedSpell("scorching ray", 2, variant="electricity"),)
    assert prepared.spells == (ListedSpell("hold person", 2, dc=14, uses=2), ListedSpell("light", 0))


def test_all_of_it_survives_toml(horror):
    sheet = horror(**EVERYTHING, cmd="21 (25 vs. trip, can't be disarmed)", cmb="—")
    assert "[powers.moan]" in write_sheet(sheet)
    assert read_sheets(write_sheet(sheet))[0].sheet == sheet


def test_an_edited_power_is_kept_and_is_the_gm_s_own(horror):
    moan = read_sheets(write_sheet(horror(**EVERYTHING)).replace("dc = 15", "dc = 19"))[0].sheet.powers["moan"]
    assert moan["do"][0]["dc"] == 19 and "printed" not in moan


def test_a_sheet_s_own_power_rides_on_the_attacks_that_name_it():
    (reading,) = read_sheets(
        'name = "Imp"\nmelee = "bite +3 (1d4 plus chill)"\n[powers.Chill]\ndo = [{ damage = "1" }]'
    )
    assert reading.sheet.powers == {"chill": {"weapons": ["bite"], "do": [{"damage": "1"}]}}


@pytest.mark.parametrize("line", ["cmd_against = { trap = 20 }", "speeds = { run = 9 }", "reach = -5"])
def test_slips_are_refused(line):
    with pytest.raises(Refusal, match=r"trip|speed|reach"):
        read_sheets(f'name = "Imp"\n{line}')


def test_a_format_1_sheet_is_read_again(horror):
    sheet = horror(**EVERYTHING)
    old = replace(
        sheet, powers={}, spell_lists=(), space=None, reach=None, reach_with={}, speeds={}, maneuverability=""
    )
    stored = upgrade_sheets({"sheet/horror": to_builtins(old, str_keys=True)})["sheet/horror"]
    assert stored["powers"] == sheet.powers
    assert (stored["reach_with"], len(stored["spell_lists"])) == ({"bite": 10}, 3)


def test_a_reading_says_how_fully_each_power_is_played(block):
    (reading,) = read_sheets(block(**EVERYTHING))
    played = {name: power["played"] for name, power in reading_data(reading)["powers"].items()}
    assert (played["strength damage"], played["moan"], played["knack"]) == ("full", "partly", "text")
    assert "\n  Partly      moan\n" in reading_text(reading, 100)
