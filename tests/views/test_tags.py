import re

import pytest
from support import creature

ARCHER = """name = "Sefa"
player = "Jen"
classes = { ranger = 6 }
abilities = { str = 14, dex = 18 }
melee = "longsword +8/+3 (1d8+2/19-20)"
ranged = "+1 composite longbow +11/+6 (1d8+3/x3)"
feats = ["Rapid Shot", "Deadly Aim", "Power Attack"]
special = ["favored enemy (undead +4)"]"""


@pytest.fixture
def game(new_game):
    game = new_game("pf1", "brute")
    game.add(ARCHER)
    game.play("set brute hp_max=500", "effect sefa bless --modifier '+1 morale attack'")
    return game


def test_tags_hold_todays_buffs_and_change_nothing(game):
    before = game.run("log")
    text = game.run("tags sefa --using 'rapid shot' --format paizo")["text"]
    assert re.findall(r"\[dice=\+1 composite longbow, rapid shot\](.+?)\[", text) == ["1d20+10", "1d20+10", "1d20+5"]
    assert "longsword" not in text.lower()
    assert re.match(r"\[ooc\]Sefa: HP \d+/\d+ \| AC 14, .* \| Fort \+5, Ref \+9, Will \+2 \| .*bless\[/ooc\]", text)
    assert game.run("log") == before


def rolled(label, dice, forum):
    """As the forum prints it, with a 12 on the d20 and a 3 on any other die."""
    count, sides, bonus = (int(each or 0) for each in re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", dice).groups())
    face = 12 if sides == 20 else 3
    total, faces = face * count + bonus, ", ".join([str(face)] * count)
    return {
        "paizo": f"{label}: {count}d{sides} + {bonus} ⇒ ({faces}) + {bonus} = {total}",
        "gamersplane": f"{label} - ({dice})\n({faces}) + {bonus} = {total}",
        "discord": f"{total} `{label}` ⟵ [{faces}]{count}d{sides} + {bonus}",
    }[forum]


@pytest.mark.parametrize("forum", ["paizo", "gamersplane", "discord"])
@pytest.mark.parametrize("using", ["", "--using 'rapid shot,deadly aim'", "--using 'power attack' --flanking"])
def test_paste_reads_them_back(game, tmp_path, forum, using):
    tags = game.run(f"tags sefa brute {using}")
    for attack in tags["attacks"]:
        lines = [tags["tagline"], *(rolled(**roll, forum=forum) for roll in attack["rolls"])]
        (file := tmp_path / "post.txt").write_text("\n".join(lines), "utf-8")
        played = game.run("paste", file, "sefa", "--yes")
        blows = [12 + int(roll["dice"][4:]) for roll in attack["rolls"] if roll["dice"].startswith("1d20")]
        assert [roll["total"] for roll in played["rolls"] if roll["label"] == "attack"] == blows
        assert "was posted with" not in str(played["notes"])


def first_rolls(game, words):
    return [roll["dice"] for roll in game.run(f"tags {words}")["attacks"][0]["rolls"]]


def test_a_smite_counts_against_its_mark_and_a_favored_enemy_when_it_is_named(game):
    game.add(
        'name = "Aurel"\nplayer = "Al"\nclasses = { paladin = 3 }\nabilities = { cha = 18 }\nmelee = "mace +3 (1d8)"'
    )
    game.add('name = "Lamb"\nalignment = "LG"\nhp = 4')
    game.run("use aurel 'smite evil' lamb")
    assert first_rolls(game, "aurel lamb") == ["1d20+7", "1d8+3"]
    assert first_rolls(game, "aurel brute") == ["1d20+3", "1d8"]
    assert first_rolls(game, "sefa --against Undead") == ["1d20+13", "1d8+6"]


def test_they_tell_nothing_of_a_foe(game):
    game.add('name = "Bones"\ntype = "undead"\nhp = 9')
    game.add(creature("raider"), "--hidden")
    at_brute, at_bones = (game.run(f"tags sefa {foe} --as Jen")["text"] for foe in ("brute", "bones"))
    assert at_brute.replace("Brute", "Bones") == at_bones
    assert "is the GM's" in game.refusal("tags brute --as Jen")
    assert "no creature" in game.refusal("tags sefa raider --as Jen")


@pytest.mark.parametrize(
    ("rules", "name", "dice"), [("sf1", "vex", "1d20"), ("ratings", "brann", "2d6"), ("cinematic", "ayla", "1d20")]
)
def test_every_game_has_them(new_game, rules, name, dice):
    first, second, *_ = new_game(rules, name).run(f"tags {name}")["attacks"][0]["rolls"]
    assert first["dice"].startswith(dice) and second["label"] == "Damage"
