"""Riders and listed abilities: the book's rules with printed figures, and afflictions."""

import json

import pytest

from tablelaw.sheets.reading import read_sheets


@pytest.mark.parametrize(
    ("entry", "name", "values"),
    [
        ("constrict (2d6+7)", "constrict", {"dice": "2d6+7"}),
        ("constrict 1d8+7", "constrict", {"dice": "1d8+7"}),
        ("trample (2d6+7; DC 18)", "trample", {"dice": "2d6+7", "dc": 18}),
        ("rake (2 talons +8, 1d4+5)", "rake", {"count": 2, "attack": "talons", "bonus": 8, "dice": "1d4+5"}),
        ("web (+5 ranged, DC 17, 6 hp)", "web", {"bonus": 5, "dc": 17, "hp": 6}),
        ("energy drain (2 levels, DC 15)", "energy drain", {"levels": 2, "dc": 15}),
        ("blood drain (1 Constitution)", "blood drain", {"dice": "1", "ability": "con"}),
        (
            "swallow whole (2d6+7 plus 1d6 acid, AC 14, hp 5)",
            "swallow whole",
            {"dice": "2d6+7", "extra": "1d6", "extra_type": "acid", "ac": 14, "hp": 5},
        ),
        ("channel negative energy 5/day (DC 15, 3d6)", "channel negative energy", {"uses": 5, "dc": 15, "dice": "3d6"}),
        ("channel resistance +2", "channel resistance", {"bonus": 2}),
        ("smite evil 2/day (+3 attack and AC, +5 damage)", "smite evil", {"uses": 2, "bonus": 3, "damage_bonus": 5}),
        ("bomb 8/day (3d6+3 fire, DC 15)", "bomb", {"uses": 8, "dice": "3d6+3", "type": "fire", "dc": 15}),
        ("bardic performance 9 rounds/day (distraction, inspire courage +2)", "inspire courage", {"bonus": 2}),
    ],
)
def test_printed_figures_become_values(horror, entry, name, values):
    power = horror(special=entry).powers[name]
    assert {key: value for key, value in power["values"].items() if key != "detail"} == values
    assert "played" not in power and "do" not in power


def test_a_bard_s_distraction_is_not_a_swarm_s(horror):
    assert "distraction" not in horror(special="bardic performance 9 rounds/day (distraction)").powers
    assert horror(special="distraction (DC 14)").powers["distraction"]["weapons"] == ["bite", "claws"]


def test_a_breath_has_its_area_and_its_limit(horror):
    breath = horror(special="breath weapon (40-ft. line, 5d6 acid damage, Reflex DC 17 half, usable every 1d6 rounds)")
    power = breath.powers["breath weapon"]
    assert power["values"] == {"shape": "line", "feet": 40, "dice": "5d6", "type": "acid", "save": "ref", "dc": 17}
    assert power["cost"] == {"recharge": "1d6r"}
    daily = horror(special="breath weapon (20-foot cone, 5d6 cold, DC 17, 2/day)").powers["breath weapon"]
    assert daily["cost"] == {"recharge": "", "uses": 2, "per": "rest"}


def test_a_breath_that_is_not_plain_damage_takes_nothing_from_the_book(horror):
    power = horror(special="breath weapon (20-ft. cone, rust, Fortitude DC 17 negates)").powers["breath weapon"]
    assert (power["like"], power["do"], power["played"]) == ("", [{"save": "fort", "dc": 17}], "partly")


def test_words_that_the_rule_does_not_cover_make_it_partly(horror):
    assert horror(special="constrict (2d6+7 plus rot)").powers["constrict"]["played"] == "partly"


def test_every_rider_is_a_power_of_the_attacks_that_carry_it(horror):
    powers = horror(
        melee="bite +8 (1d8+5 plus grab, 1d4 bleed, and gloom), 2 claws +8 (1d6+5 plus 1 bleed and 1d4 Con drain)"
    ).powers
    assert {name: power["weapons"] for name, power in powers.items()} == {
        "grab": ["bite"],
        "bleed": ["bite"],
        "gloom": ["bite"],
        "bleed (claws)": ["claws"],
        "constitution drain": ["claws"],
    }
    assert (powers["bleed"]["values"], powers["bleed (claws)"]["values"]) == ({"dice": "1d4"}, {"dice": "1"})
    assert powers["constitution drain"]["do"] == [{"drain": "1d4", "ability": "con"}]
    assert powers["gloom"]["on"] == "hit" and "do" not in powers["gloom"]


def test_a_drain_with_a_save_in_its_prose_is_dealt_once(horror):
    powers = horror(
        melee="touch +8 (1d4 Wis drain)",
        prose="Sap Sense (Su) The victim must succeed at a DC 15 Will save or take 1d4 points of Wisdom drain.",
    ).powers
    assert list(powers) == ["sap sense"]
    assert powers["sap sense"]["do"] == [{"save": "will", "dc": 15, "fail": [{"drain": "1d4", "ability": "wis"}]}]


def test_exemptions_and_sizes(horror):
    powers = horror(
        melee="bite +8 (1d8+5 plus grab and paralysis)",
        special="paralysis (1d4 rounds, DC 14, dwarves are immune to this effect)",
        prose="Grab (Ex) A marsh horror can grab foes of up to Huge size.",
    ).powers
    assert powers["paralysis"]["targets"] == {"if": ["not target.dwarf"]} and "played" not in powers["paralysis"]
    assert powers["grab"]["values"] == {"largest": 2}


def test_a_disease_under_its_own_name(horror):
    power = horror(
        melee="bite +8 (1d8+5 plus disease), 2 claws +8 (1d6+5)",
        prose="Reed Fever (Ex) Disease—injury; save Fort DC 17; onset 1d3 days; frequency 1/day; "
        "effect 1d2 Dex damage and 1 Con drain; cure 2 consecutive saves. The save DC is Constitution-based.",
    ).powers["reed fever"]
    assert (power["weapons"], power["if"], power["played"]) == (["bite"], ["weapon.rider", "dealt > 0"], "full")
    effect = [{"ability_damage": "1d2", "ability": "dex"}, {"drain": "1", "ability": "con"}]
    assert power["do"] == [
        {"affliction": "reed fever", "kind": "disease", "save": "fort", "dc": 17, "onset": "1d3d", "every": "1d"}
        | {"cure": 2, "consecutive": True, "effect": effect}
    ]


def test_a_poison_s_stages_and_what_is_left_to_the_gm(horror):
    power = horror(
        prose="Poison (Ex) Claw—contact; save Fort DC 17, frequency 1/round for 4 rounds, "
        "initial effect staggered for 1 round, secondary effect 1d3 Str and loses its voice, cure 1 save."
    ).powers["poison"]
    (poison,) = power["do"]
    assert (power["weapons"], power["if"], power["played"]) == (["claws"], ["weapon.rider"], "partly")
    assert (poison["times"], poison["cure"], poison["initial"]) == (4, 1, [{"apply": "staggered", "for": "1r"}])
    assert poison["secondary"] == [{"ability_damage": "1d3", "ability": "str"}, {"gm": "loses its voice"}]


def test_starfinder_s_grenades_and_tracks():
    (reading,) = read_sheets(
        "Vent Crawler CR 4\nXP 1,200\nN Medium vermin\nInit +1\nHP 50\nEAC 16; KAC 18\nFort +8; Ref +6; Will +3\n"
        "Melee sting +12 (1d6+9 P plus vent toxin)\nRanged spore pod +9 (explode [15 ft., 2d6 A, DC 13])\n"
        "Str +5; Dex +1; Con +3; Int —; Wis +0; Cha –3\nSpecial Abilities\nVent Toxin\n"
        "Type poison (injury); Save Fortitude DC 13\nTrack Dexterity; Frequency 1/round for 6 rounds\nCure 1 save"
    )
    pod, toxin = reading.sheet.powers["spore pod"], reading.sheet.powers["vent toxin"]
    assert (pod["like"], pod["values"]) == ("explode", {"feet": 15, "dice": "2d6", "type": "acid", "dc": 13})
    assert (toxin["weapons"], toxin["played"]) == (["sting"], "full")
    assert [toxin["do"][0][key] for key in ("kind", "track", "dc", "times", "cure")] == [
        "poison",
        "dexterity",
        13,
        6,
        1,
    ]


def test_an_actor_s_described_abilities_are_read():
    prose = "<p>(SU)</p><p>Foes must succeed at a DC 12 Will save or be @UUID[a.b]{dazed} for 1&nbsp;round.</p>"
    actor = {
        "name": "Static Wisp",
        "type": "npc2",
        "system": {"abilities": {"str": {"mod": 1}}, "attributes": {"eac": {"value": 11}, "hp": {"max": 9}}},
        "items": [{"name": "white noise", "type": "feat", "system": {"description": {"value": prose}}}],
    }
    power = read_sheets(json.dumps(actor))[0].sheet.powers["white noise"]
    assert (power["kind"], power["do"]) == (
        "su",
        [{"save": "will", "dc": 12, "fail": [{"apply": "dazed", "for": "1r"}]}],
    )


@pytest.mark.parametrize(
    ("blast", "values"),
    [
        ("explode 20 ft., entangled 2d4 rounds [DC 19]", {"condition": "entangled", "duration": "2d4r"}),
        ("explode [20 ft., 1d6 F plus 1d4 burn, DC 19]", {"dice": "1d6", "type": "fire", "burn": "1d4"}),
    ],
)
def test_a_grenade_is_one_power(blast, values):
    (reading,) = read_sheets(f'name = "Sapper"\neac = 12\nranged = "pod +9 ({blast})"')
    assert [power["values"] for power in reading.sheet.powers.values()] == [{"feet": 20, "dc": 19} | values]
