import json
import zipfile

import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets import bestiary
from tablelaw.sheets.lines.attacks import write_attacks
from tablelaw.sheets.reading import read_sheets, text_in


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return path


def test_a_portfolio_gives_each_of_its_characters_once(tmp_path, blocks, new_game):
    members = {f"statblocks_text/{name}.txt": blocks[name].encode("utf-16") for name in ("warden", "moth")}
    file = zipped(tmp_path / "party.por", members | {"statblocks_html/1.htm": blocks["export"], "index.xml": "<a/>"})
    alone = [read_sheets(blocks[name])[0].sheet for name in ("warden", "moth")]
    assert [each.sheet for each in read_sheets(text_in(file))] == alone
    assert len(bestiary.search([tmp_path]).entries) == len(new_game("pf1").add(file)["added"]) == 2


@pytest.mark.parametrize(
    ("members", "method", "cause"),
    [
        ({"statblocks_text/1.txt": " " * 4_000_001}, zipfile.ZIP_DEFLATED, "unpack to over the limit"),
        ({"statblocks_text/1.txt": "Moth"}, zipfile.ZIP_BZIP2, "not packed as Hero Lab"),
        ({"word/document.xml": "<a/>"}, zipfile.ZIP_DEFLATED, "no Hero Lab stat blocks"),
    ],
    ids=["huge", "bzip2", "another zip"],
)
def test_other_zip_files_are_refused(tmp_path, members, method, cause):
    with pytest.raises(Refusal, match=cause):
        text_in(zipped(tmp_path / "party.por", members, method))


def test_half_a_portfolio_is_refused(tmp_path, blocks):
    file = zipped(tmp_path / "party.por", {"statblocks_text/1.txt": blocks["moth"]})
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(Refusal, match="damaged"):
        text_in(file)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("PCGVERSION:2.0\n\n# System Information\nCAMPAIGN:Core", "PCGen.*stat block"),
        ('<?xml version="1.0"?>\n<document signature="Hero Lab">\n<public/></document>', "Hero Lab's XML.*portfolio"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(text, named):
    with pytest.raises(Refusal, match=named):
        read_sheets(text)


def totals(**figures):
    return {name: {"total": figure} for name, figure in figures.items()}


def gun(name, kind, to_hit, sides, letter, **more):
    damage = {"dice": {"count": 1, "sides": sides}, "damage": [letter]}
    return {"type": "Weapon", "name": name, "weaponType": kind, "toHit": to_hit, "damage": damage, "level": 2} | more


BODY = {
    "abilityScores": totals(strength=10, dexterity=16, wisdom=18),
    "vitals": {"health": {"max": 22, "damage": 5}, "stamina": {"max": 18}, "resolve": {"max": 5}},
    "armorClass": totals(eac=14, kac=15),
    "saves": totals(fortitude=1, reflex=4, will=7),
    "speed": {"notes": "", "land": 30},
}
MYSTIC = BODY | {
    "version": {"major": 1, "minor": 6},
    "type": "character",
    "name": "Oleander",
    "race": {"name": "Human", "size": "Medium", "hitPoints": 4},
    "resistances": {"dr": {"none": {"value": 2}, "coldIron": {"value": 5}}, "er": {"fire": {"value": 5}}},
    "conditions": {"shaken": {"active": True}, "prone": {"active": False}},
    "classes": [
        {
            "name": "Mystic",
            "levels": 3,
            "keyAbility": "Wisdom",
            "spells": [{"name": "Mystic Cure"}],
            "spellsPerDay": [0, 4, 0],
            "features": [{"name": "Connection", "options": [{"name": "Healer"}]}],
        }
    ],
    "inventory": [
        gun(
            "Frag Grenade I", "Grenade", 2, 6, "P", range=20, special=[{"name": "Explode", "additionalInfo": "15 ft."}]
        ),
        gun("Glowcaster", "Small Arm", 5, 4, "F", range=80, damageBonus=1, isEquipped=True)
        | {"critical": {"name": "Burn", "additionalInfo": "1d4"}},
        gun("Old Rifle", "Longarm", 1, 8, "P", range=90, stashed=True),
        {"type": "Armor", "name": "Dust Coat", "eacBonus": 1, "kacBonus": 2, "isEquipped": True},
        {"type": "Magic Item", "name": "Mk 1 Healing Serum", "quantity": 2},
    ],
    "drone": BODY | {"name": "Tick", "level": 3, "chassis": {"size": "Tiny"}},
}


def test_a_hephaistos_export_is_read_with_its_drone():
    mystic, drone = read_sheets(json.dumps(MYSTIC))
    sheet = mystic.sheet
    assert (sheet.hp, sheet.stamina, sheet.eac, sheet.kac, sheet.slots) == (22, 18, 14, 15, {1: 4})
    assert [(each.amount, each.bypass) for each in sheet.dr] == [(2, ()), (5, (("cold iron",),))]
    assert (sheet.resist, sheet.armor) == ({"fire": 5}, "Dust Coat (EAC +1, KAC +2)")
    assert write_attacks(sheet.ranged) == (
        "glowcaster +5 (1d4+1 fire plus range 80 ft; critical burn 1d4) or "
        "frag grenade i +2 (explode [1d6 P, 15 ft., DC 14], range 20 ft.)"
    )
    assert "shaken" in mystic.warnings[0] and "prone" not in mystic.warnings[0]
    assert (drone.sheet.name, drone.sheet.size, drone.sheet.type) == ("Tick", "tiny", "construct")


def test_a_hephaistos_character_plays(new_game):
    game = new_game("sf1")
    game.add(json.dumps(MYSTIC))
    game.play("attack oleander tick --with frag --dice attack=15 --dice save=1 --dice damage=6")
    assert game["tick"]["hp"] == 16
    game.play("damage oleander 30", "drink oleander mk --dice healing=5", "cast oleander 'mystic cure' oleander")
    assert game["oleander"]["hp"] > 15
    assert "healing channel" in [each["name"] for each in game["oleander"]["powers"]]


def test_a_hephaistos_starship_is_refused():
    with pytest.raises(Refusal, match="is a starship"):
        read_sheets(json.dumps(MYSTIC | {"type": "starship"}))


def spell(name, level, copies, book="primary", **more):
    system = {"level": level, "spellbook": book, "preparation": {"max": copies}} | more
    return {"name": name, "type": "spell", "system": system}


def test_a_foundry_caster_has_its_slots_and_what_it_prepared(actors):
    actor = json.loads(actors["pf1-character"])
    wizard = {"class": "wizard", "ability": "int", "spells": {"spell1": {"max": 3}, "spell2": {"base": 1}}}
    books = {"primary": wizard, "spelllike": {"name": "Spell-like Abilities", "class": "_hd"}}
    actor["system"].setdefault("attributes", {})["spells"] = {"spellbooks": books}
    actor["items"] = [each for each in actor["items"] if each["type"] != "spell"]
    actor["items"] += [spell("Sleep", 1, 2), spell("Grease", 1, 0), spell("Darkness", 2, 1, "spelllike")]
    sheet = read_sheets(json.dumps(actor))[0].sheet
    assert (sheet.slots, sheet.spells) == ({1: 3, 2: 1}, ("sleep", "grease"))
    listed = {each.kind: [(one.name, one.uses) for one in each.spells] for each in sheet.spell_lists}
    assert listed == {"prepared": [("sleep", 2)], "spell-like": [("darkness", 1)]}


def test_a_starfinder_actor_has_the_slots_of_all_its_classes(actors):
    actor = json.loads(actors["sfrpg-character"])
    actor["system"]["spells"] = {"spell1": {"perClass": {"mystic": {"max": 3}, "technomancer": {"max": 2}}}}
    assert read_sheets(json.dumps(actor))[0].sheet.slots == {1: 5}
