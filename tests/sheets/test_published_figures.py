"""Classes, species, armor and weapons that a sheet gives only by name."""

import pytest

from tablelaw.sheets.lines.armor import find_armor
from tablelaw.sheets.lines.weapons import weapon
from tablelaw.testing import Game


def added(tmp_path, rules, lines):
    """What adding the sheet says, and the creature."""
    (tmp_path / "wren.toml").write_text(f'name = "Wren"\nplayer = "sam"\n{lines}')
    game = Game.start(tmp_path, rules)
    return " ".join(game.add(tmp_path / "wren.toml").get("notes", ())), game["wren"]


@pytest.mark.parametrize(
    ("rules", "name", "bab", "saves"),
    [
        ("pf1", "slayer", 6, (5, 5, 2)),
        ("pf1", "arcanist", 3, (2, 2, 5)),
        ("pf1", "warpriest", 4, (5, 2, 5)),
        ("sf1", "nanocyte", 6, (5, 2, 2)),
        ("sf1", "precog", 4, (2, 5, 2)),
    ],
)
def test_later_classes(tmp_path, rules, name, bab, saves):
    said, wren = added(tmp_path, rules, f"classes = {{ {name} = 6 }}")
    assert (wren["bab"], tuple(wren["saves"].values()), said) == (bab, saves, "")


def test_an_unknown_class_is_warned_of(tmp_path):
    said, _ = added(tmp_path, "pf1", "classes = { figther = 6 }\nhp = 40")
    assert "'figther' is not known" in said
    assert "Did you mean 'fighter'? State the BAB and saves" in said


def test_an_unknown_class_with_its_figures_needs_no_warning(tmp_path):
    lines = "classes = { tinker = 6 }\nhp = 40\nbab = 4\nsaves = { fort = 2, ref = 5, will = 2 }"
    assert added(tmp_path, "pf1", lines)[0] == ""


@pytest.mark.parametrize(
    ("species", "hp", "warned"), [("Dwarf", 6, False), ("Apostae half-orc", 6, False), ("mudkin", 4, True)]
)
def test_species(tmp_path, species, hp, warned):
    said, wren = added(tmp_path, "sf1", f'species = "{species}"\nclasses = {{ soldier = 1 }}')
    assert (wren["hp"], "is not known" in said) == (hp + 7, warned)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("celestial armor", ("light", 9, 8, -2)),
        ("elven chain", ("light", 6, 4, -2)),
        ("mithral full plate of speed", ("medium", 10, 3, -3)),
        ("rhino hide", ("medium", 6, 4, -1)),
        ("mithral shirt", ("light", 4, 6, 0)),
    ],
)
def test_special_armor(name, figures):
    armor = find_armor(name)
    assert (armor.category, armor.bonus, armor.max_dex, armor.check) == figures


@pytest.mark.parametrize(
    ("name", "grip", "kind"),
    [
        ("+1 spiked heavy steel shield", "one-handed", "piercing"),
        ("light spiked shield bash", "light", "piercing"),
        ("light steel shield with mwk shield spikes", "light", "piercing"),
        ("light wooden shield", "light", "bludgeoning"),
        ("shield bash", "one-handed", "bludgeoning"),
        ("butterfly sword", "light", "slashing"),
        ("mwk meteor hammer", "two-handed", "bludgeoning"),
        ("seven-branched sword", "two-handed", "slashing"),
        ("dwarven longaxe", "two-handed", "slashing"),
    ],
)
def test_weapons(name, grip, kind):
    attack = weapon(name, False)
    assert (attack.grip, attack.types) == (grip, (kind,))
