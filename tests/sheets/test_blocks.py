import re
import textwrap

import pytest
from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets.reading import MAX_CHARACTERS, read_sheets
from tablelaw.sheets.sheet import ExtraDamage, Reduction
from tablelaw.sheets.summary import summary
from tablelaw.text import decode

LABELS = re.compile(r"\b(Init|[EK]?AC|hp|HP|Fort|Ref|Will|Melee|Ranged|Str|Dex|Con|Int|Wis|Cha|Base Atk|Feats)\b")
FORMS = {
    "narrow column": lambda text: "\r\n".join(part for line in text.split("\n") for part in textwrap.wrap(line, 48)),
    "one line": lambda text: " ".join(text.split()),
    "bbcode": lambda text: "[spoiler=Stats]" + LABELS.sub(r"[b]\1[/b]", text) + "[/spoiler]",
    "markdown": lambda text: "## " + LABELS.sub(r"**\1**", text).replace("\n", "\n\n"),
    "quoted": lambda text: textwrap.indent(text, "> "),
    "html": lambda text: "<p>" + LABELS.sub(r"<b>\1</b>", text).replace("\n", "</p>\n<p>").replace("–", "&ndash;"),
    "colons": lambda text: re.sub(r"\b(Init|AC|hp|Fort|Ref|Will|Melee|Feats|Base Atk) ", r"\1: ", text),
    "glued": lambda text: text.replace(" CR", "CR").replace("Melee ", "Melee").replace("DEFENSE\n", "DEFENSE"),
    "minus signs": lambda text: text.replace("–", "−").replace("×", "x").replace(" ", "\xa0"),
    "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ"),
    "utf-16": lambda text: decode(text.encode("utf-16")),
    "windows": lambda text: decode(text.replace("\n", "\r\n").encode("cp1252")),
    "title above": lambda text: f"Area 4: The Pans CR 11\nA guard waits. Speed 5 is all that the mud allows.\n{text}",
    "prose below": lambda text: f"{text}These creatures haunt the coast, where few go.\n",
}


def read(text):
    (reading,) = read_sheets(text)
    return reading


def figures(sheet):
    powers = {name: power.get("values", {}) | {"detail": ""} for name, power in sheet.powers.items()}
    return replace(sheet, notes=(), powers=powers)


def test_all_that_the_rules_use_is_read(blocks):
    reading = read(blocks["warden"])
    sheet = reading.sheet
    assert reading.warnings == []
    assert (sheet.name, sheet.cr, sheet.xp_value, sheet.alignment) == ("Salt Warden", "9", 6400, "LE")
    assert (sheet.size, sheet.type, sheet.subtypes) == ("large", "humanoid", ("earth", "giant"))
    assert (sheet.classes, sheet.hit_dice) == ({"fighter": 2, "rogue": 3}, ((6, 8), (2, 10), (3, 8)))
    assert sheet.ac_parts == {"armor": 7, "dex": 1, "natural": 4, "shield": 2, "size": -1}
    assert (sheet.armor, sheet.shield) == ("+1 breastplate", "heavy wooden shield")
    assert (sheet.dr, sheet.sr) == ((Reduction(5, (("cold iron", "good"),)),), 15)
    assert (sheet.resist, sheet.immune) == ({"cold": 10, "electricity": 5}, ("poison", "sleep"))
    assert (sheet.vulnerable, sheet.regeneration, sheet.regeneration_stopped_by) == (("sonic",), 5, ("acid", "fire"))
    assert sheet.has("ferocity") and sheet.has("cleave") and sheet.has("toughness") and sheet.sneak_attack == 2
    assert sheet.skills == {"knowledge (local)": 5, "knowledge (nature)": 5, "perception": 12, "swim": 14}
    assert (sheet.wands, sheet.potions) == ({"magic missile": 12}, {"cure light wounds": 2})
    assert (sheet.caster_level, sheet.slots, sheet.daily) == (4, {1: 3, 2: 2}, {"fog cloud": 3, "obscuring mist": 3})
    assert sheet.spells == ("spell resistance", "owl's wisdom", "bless", "cure light wounds", "light", "detect poison")
    assert sheet.melee[0].extra == (ExtraDamage("1d6", "cold"),)
    assert (sheet.speed, sheet.init, sheet.bab, sheet.cmb, sheet.cmd) == (40, 1, 8, 16, 27)
    assert "Aura brine (10 ft., Fort DC 17, AC 3 less)" in sheet.notes
    assert summary(reading)["racial_hit_dice"] == 6


@pytest.mark.parametrize("headings", [True, False])
def test_tactics_do_not_replace_the_figures(blocks, headings):
    text = blocks["warden"] if headings else re.sub("(?m)^[A-Z]{7,}\n", "", blocks["warden"])
    sheet = read(text).sheet
    assert (sheet.ac, sheet.hp, sheet.saves["fort"], sheet.cmb, sheet.skills["swim"]) == (23, 98, 13, 16, 14)
    assert sheet.abilities == {"str": 24, "dex": 12, "con": 18, "int": 10, "wis": 12, "cha": 9}
    assert [attack.name for attack in sheet.melee] == ["+1 adamantine warhammer", "bite", "slams"]


@pytest.mark.parametrize("name", ["warden", "moth", "drifter"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_plain_one(blocks, name, form):
    reading = read(FORMS[form](blocks[name]))
    assert figures(reading.sheet) == figures(read(blocks[name]).sheet)
    assert reading.warnings == []


@pytest.mark.parametrize("change", [str.upper, str.lower])
@pytest.mark.parametrize("name", ["warden", "moth", "drifter"])
def test_letter_case_changes_no_figure(blocks, name, change):
    def shown(text):
        creature = summary(read(text))
        worded = ("notes", "feats", "spells", "spell_lists")
        return {key: str(value).lower() for key, value in creature.items() if key not in worded}

    assert shown(change(blocks[name])) == shown(blocks[name])


@pytest.mark.parametrize("form", ["narrow column", "one line", "markdown", "prose below"])
def test_several_blocks_in_one_paste(blocks, form):
    names = ["warden", "moth", "drifter", "moth", "warden"]
    readings = read_sheets(
        "\n".join(FORMS[form](blocks[name]) for name in names).replace("\n", " " if form == "one line" else "\n")
    )
    alone = [read(blocks[name]).sheet for name in names]
    assert [(r.sheet.hp, r.sheet.melee, r.sheet.abilities, r.sheet.cr) for r in readings] == [
        (sheet.hp, sheet.melee, sheet.abilities, sheet.cr) for sheet in alone
    ]
    assert all(r.sheet.name.endswith(sheet.name) for r, sheet in zip(readings, alone, strict=True))


def test_profiles_in_one_paste_keep_their_names(blocks):
    readings = read_sheets(blocks["profile"] + "\n" + blocks["profile"].replace("Odile", "Berthe") + blocks["moth"])
    assert [reading.sheet.name for reading in readings] == ["Odile Marsh", "Berthe Marsh", "Lantern Moth"]
    assert readings[0].sheet == replace(readings[1].sheet, name="Odile Marsh")


def test_a_second_block_that_is_cut_short_is_reported_and_lends_nothing(blocks):
    reading = read(blocks["moth"] + blocks["warden"].replace("hp 98", "").replace("Fort +13", ""))
    assert (reading.sheet.dr, reading.sheet.ranged, reading.sheet.gear) == ((), (), ())
    assert "another creature" in reading.warnings[0]


def test_starfinder(blocks):
    reading = read(blocks["drifter"])
    creature = summary(reading)
    assert [creature[key] for key in ("game", "hp", "eac", "kac", "stamina", "resolve")] == ["sf1", 70, 17, 19, None, 4]
    assert creature["abilities"] == {"str": 5, "dex": 3, "con": None, "int": -1, "wis": 0, "cha": 2}
    assert reading.sheet.abilities["str"] == 20
    assert [(attack.count, attack.name) for attack in reading.sheet.multiattack] == [(2, "hooks"), (1, "bite")]


def test_a_forum_profile(blocks):
    reading = read(blocks["profile"])
    sheet = reading.sheet
    assert (sheet.name, sheet.classes, sheet.init) == ("Odile Marsh", {"barbarian": 3, "ranger": 1}, 3)
    assert (sheet.ac, sheet.touch, sheet.flat_footed, sheet.hp, sheet.bab) == (17, 13, 14, 44, 4)
    assert sheet.saves == {"fort": 8, "ref": 6, "will": 2}
    assert [(a.name, a.damage, a.threat, a.multiplier, a.routine) for a in sheet.melee + sheet.ranged] == [
        ("Greataxe", "1d12+4", 20, 3, 0),
        ("Dagger", "1d4+3", 19, 2, 1),
        ("sling", "1d4+3", 20, 2, 0),
    ]
    assert (sheet.armor, sheet.potions) == ("chain shirt", {"cure light wounds": 3})
    assert sheet.skills == {"climb": 9, "survival": 8, "perception": 7}
    assert sheet.has("uncanny dodge") and sheet.abilities["str"] == 16
    assert reading.warnings == [
        'line 10 ("Str 16/20 Dex 16 Con 14 Int 10 Wis 12 Ch..."): Str has two scores; the first, 16, is used.'
    ]


@pytest.mark.parametrize(
    "line",
    [
        "AC 17/13/14 | 44/44 hp | Saves +8/+6/+2",
        "HP 44 | AC 17 (T 13, FF 14) | Fort/Ref/Will +8/+6/+2",
        "Armor Class: 17 (13 touch, 14 flat-footed) Hit Points: 44 Fortitude: 8 Reflex: 6 Will: 2",
    ],
)
def test_a_profile_s_shorthand(blocks, line):
    lines = blocks["profile"].split("\n")
    assert read("\n".join([*lines[:3], line, *lines[6:]])).sheet == read(blocks["profile"]).sheet


def test_a_character_builder_s_html(blocks):
    reading = read(blocks["export"])
    sheet = reading.sheet
    assert (sheet.name, sheet.cr, sheet.classes, sheet.hp, sheet.armor) == (
        "Corvin Ashe",
        None,
        {"wizard": 3},
        20,
        "mage armor",
    )
    assert [(attack.damage, attack.routine) for attack in sheet.melee] == [("1d4-1", 0), ("1d6", 1)]
    assert (sheet.feats, sheet.spells) == (("Scribe Scroll", "Reed Lore"), ("mage armor", "true strike"))
    assert (sheet.dr, sheet.resist, reading.warnings) == ((), {}, [])


@pytest.mark.parametrize(
    ("old", "new", "field", "value"),
    [
        ("Init +3", "Int +3", "init", 3),
        ("N Tiny", "Any alignment (as its maker) Tiny", "size", "tiny"),
        ("Lantern Moth", "Tiny Magical Beast", "name", "Tiny Magical Beast"),
        ("Lantern Moth CR 1/2", "LANTERN MOTHS (4) CR ½", "name", "Lantern Moths"),
        ("CR 1/2", "(CR 1/3)", "cr", "1/3"),
        ("XP 200", "Source Witch 4 pg. 12\nXP 200", "classes", {}),
        ("+2 size)", "+2 size", "hp", 5),
        ("Will +1", "Will +1\nResist 5 fire", "resist", {"fire": 5}),
        ("Will +1", "Will +1\nResist acid and fire 10", "resist", {"acid": 10, "fire": 10}),
        ("Will +1", "Will +1; Vulnerability cold", "vulnerable", ("cold",)),
        (
            "Will +1",
            "Will +1; DR 5/magic or silver, 2/—",
            "dr",
            (Reduction(5, (("magic",), ("silver",))), Reduction(2)),
        ),
        ("Finesse", "Finesse\nECOLOGY\nTreasure standard (net, other treasure)", "gear", ("net",)),
    ],
)
def test_irregularities(blocks, old, new, field, value):
    assert getattr(read(blocks["moth"].replace(old, new)).sheet, field) == value


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("AC 15", "AC 18", 6, "add up to 15"),
        ("touch 15", "touch 11", 6, "make it 15"),
        (", touch 15", "", 6, "no touch AC"),
        ("hp 5", "hp 9", 7, "gives 5 on average"),
        ("touch +6 (attach)", "sting (1d3)", 11, "no attack bonus"),
        ("Melee touch +6 (attach)", "sting +6 (1d3)", 11, "put Melee or Ranged"),
        ("(attach)", "(1d3/3)", 11, "x3"),
        ("Str 3", "Str -4", 13, "modifier"),
        (", Cha 6", "", 13, "no Cha"),
        (", Will +1", "", 8, "no Will save"),
        ("N Tiny ", "N ", 1, "no size"),
        ("Lantern Moth ", "", 1, "no name"),
        ("XP 200", "XP 200\nMoth fighter 3", 8, "too few"),
    ],
)
def test_a_doubt_names_its_line(blocks, old, new, line, words):
    (warning,) = read(blocks["moth"].replace(old, new, 1)).warnings
    assert warning.startswith(f"line {line} ") and words in warning


def test_lines_are_counted_through_the_whole_paste(blocks):
    second = read_sheets(blocks["moth"] * 2 + blocks["moth"].replace("AC 15", "AC 18"))[2]
    assert second.warnings[0].startswith("line 36 ")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("  \n", "empty"),
        ("Buy rope, and ask about the ferry.", "no AC, hit points, Fort save, Ref save or Will save"),
        (
            "Reed Imp\nSmall fiend, neutral evil\nArmor Class 13\nHit Points 10 (3d6)\nSpeed 30 ft.\n"
            "STR 8 (-1) DEX 16 (+3)\nSenses passive Perception 10\nChallenge 1/4 (50 XP)",
            "Fort save.*D&D 5e",
        ),
        (
            "Reed Imp Creature 1\nNE Small Fiend\nPerception +6\nStr +0, Dex +4, Con +1, Int +0, Wis +1, Cha +2\n"
            "AC 16; Fort +5, Ref +9, Will +6\nHP 18\nSpeed 25 feet\nMelee claw +9 (agile), Damage 1d6 slashing",
            "touch AC.*Pathfinder 2e",
        ),
        ("Reed Imp Level 1 Lurker\nInitiative +7\nHP 22\nAC 15; Fortitude 12, Reflex 14, Will 12", "touch AC"),
    ],
)
def test_other_text_is_refused_with_what_is_missing(text, words):
    with pytest.raises(Refusal, match=words):
        read_sheets(text)


def test_a_block_without_hit_points_is_refused(blocks):
    with pytest.raises(Refusal, match="no hit points"):
        read_sheets(blocks["moth"].replace("hp 5 (1d10);", ""))


def test_a_fault_in_a_long_paste_names_its_block(blocks):
    with pytest.raises(Refusal, match=r"line 16 .*Lantern Moth.*'hp'"):
        read_sheets(blocks["moth"] + blocks["moth"].replace("hp 5", "hp 9999999"))


def test_the_size_limit():
    with pytest.raises(Refusal, match="limit"):
        read_sheets("x" * (MAX_CHARACTERS + 1))


def test_a_first_block_that_is_cut_short_is_reported(blocks):
    reading = read(blocks["warden"].partition("Fort +13")[0] + blocks["moth"])
    assert (reading.sheet.name, reading.sheet.hp) == ("Lantern Moth", 5)
    assert reading.warnings[0].startswith("line 5 ") and "another creature" in reading.warnings[0]


@pytest.mark.parametrize("row", ["{}: {}", "| {} | {} |"])
def test_a_profile_with_one_field_a_line(row):
    fields = "Name=Tork;Class=Cleric 2;Size=Small;HP=21;AC=16;Touch=11;Flat-footed=16;Fortitude=+6;Reflex=+0;Will=+6"
    fields += ";Armor=scale mail;Weapons=mace +3 (1d6+2), light crossbow +1 (1d6/19-20)"
    text = "\n".join(row.format(*field.split("=")) for field in fields.split(";"))
    sheet = read(text + "\nFeats:\nPower Attack\nCleave\n\nBorn in a quarry").sheet
    assert (sheet.name, sheet.classes, sheet.size, sheet.touch) == ("Tork", {"cleric": 2}, "small", 11)
    assert (sheet.melee[0].name, sheet.ranged[0].name, sheet.armor) == ("mace", "light crossbow", "scale mail")
    assert sheet.feats == ("Power Attack", "Cleave")
