import pytest

SOLDIER = """
name = "Oda"
player = "Sam"
classes = { fighter = 6 }
melee = ["spear +10/+5 (1d8+4/19-20)", "dagger +8 (1d4+3)"]
skills = { climb = 7, perception = 2 }
"""


def rolled(label, sides, face, bonus):
    return f"{label}: 1d{sides} + {bonus} ⇒ ({face}) + {bonus} = {face + bonus}\n"


@pytest.fixture
def game(new_game, tmp_path):
    game = new_game("cinematic", "brute")
    game.add(SOLDIER)

    def paste(text, words="oda", yes=True):
        (tmp_path / "post.txt").write_text(text, "utf-8")
        return game.run("paste", tmp_path / "post.txt", *words.split(), *["--yes"] * yes)

    game.paste = paste
    return game


def totals(reply):
    return [(roll["label"], roll["total"]) for roll in reply["rolls"]]


def spent(game, before):
    return {name: before[name] - left for name, left in game["oda"]["points"].items() if left != before[name]}


def test_the_match_is_shown_first_and_nothing_changes(game):
    before = game.run("show"), game.run("log")
    post = rolled("Spear", 20, 5, 10) + rolled("Damage", 8, 3, 4) + rolled("Perception", 20, 9, 2)
    preview = game.paste(post, yes=False)
    assert preview["command"] == "attack oda brute --with spear\ncheck oda perception"
    assert [each["dice"] for each in preview["matched"]] == [["attack"], ["damage"], ["check"]]
    assert (preview["applied"], preview["notes"], game.run("show"), game.run("log")) == (False, [], *before)


def test_a_missed_blow_keeps_its_damage_dice_and_unstated_spends_pass(game):
    points = game["oda"]["points"]
    post = rolled("First", 20, 2, 10) + rolled("Damage", 8, 8, 4) + rolled("Second", 20, 15, 5) + rolled("dmg", 8, 1, 4)
    reply = game.paste(post, "oda brute --bonus -4")
    assert totals(reply) == [("attack", 8), ("attack", 16), ("damage", 5)]
    assert (reply["waiting"], spent(game, points)) == ([], {})
    game.run("undo")
    assert game["brute"]["armor_hp"] == game["brute"]["armor_hp_max"]


def test_a_bonus_or_a_sum_that_is_off_is_flagged(game):
    preview = game.paste(rolled("Attack", 20, 9, 12) + "Damage: 1d8 + 4 ⇒ (3) + 4 = 9", yes=False)
    assert preview["notes"] == ["Oda's attack was posted with +12, but the rules give +10, which is used."]
    assert preview["flags"] == ["The post gives 1d8+4 as 9, but its dice make 7."]


def test_the_labels_give_the_weapon_the_flags_and_the_confirmation(game):
    reply = game.paste(
        rolled("Dagger, flanking", 20, 20, 10) + rolled("Crit confirm", 20, 3, 10) + rolled("Damage", 4, 2, 3)
    )
    assert totals(reply) == [("attack", 30), ("confirm", 13), ("damage", 5)]
    assert reply["notes"] == []


def test_sneak_attack_dice_are_told_from_the_weapons(game, tmp_path):
    game.add('name = "Nix"\nplayer = "Lee"\nclasses = { rogue = 3 }\nmelee = "rapier +5 (1d6+1)"')
    reply = game.paste(rolled("Flanking", 20, 9, 7) + "Damage: 1d6 + 1 + 2d6 ⇒ (2) + 1 + (5, 6) = 14", "nix")
    assert totals(reply) == [("attack", 16), ("damage", 3), ("extra", 11)]


@pytest.mark.parametrize(
    ("words", "total", "point"),
    [
        ("I spend a hero point on that.", 11, "hero"),
        ("Luck reroll: 1d20 + 5 ⇒ (11) + 5 = 16", 16, "luck"),
        ("Action point: 1d8 ⇒ 6", 13, "action"),
        ("I won't spend a hero point.", 7, None),
        ("Hero points: 5", 7, None),
    ],
)
def test_a_stated_spend_goes_on_its_own_blow(game, words, total, point):
    points = game["oda"]["points"]
    reply = game.paste(rolled("Attack", 20, 3, 10) + rolled("Attack", 20, 2, 5) + words)
    assert [each for label, each in totals(reply) if label == "attack"] == [13, total]
    assert (reply["waiting"], spent(game, points)) == ([], {point: 1} if point else {})


def test_a_spend_can_count_out_its_blow(game):
    reply = game.paste(rolled("Attack", 20, 3, 10) + rolled("Attack", 20, 2, 5) + "Using a hero point on the first.")
    assert [each for label, each in totals(reply) if label == "attack"] == [17, 7]


def test_a_standing_order_holds_for_a_pasted_post(game):
    points = game["oda"]["points"]
    game.run("order oda luck below 6")
    game.paste(rolled("Attack", 20, 3, 10), "oda --dice reroll=9")
    assert spent(game, points) == {"luck": 1}


def test_saves_checks_and_parries(game):
    post = rolled("Perception", 20, 9, 2) + rolled("Climb", 20, 4, 7) + rolled("Will save", 20, 6, 2)
    assert totals(game.paste(post)) == [("check", 11), ("check", 11), ("save", 8)]
    assert totals(game.paste(post, "check oda climb --dc 10")) == [("check", 11)]
    assert totals(game.paste(post + "Using a hero point on the Will save.", "save oda will --dc 10")) == [("save", 12)]
    assert totals(game.paste("1d20 + 2 ⇒ (6) + 2 = 8", "save oda will")) == [("save", 8)]
    game.run("attack brute oda --dice attack=5")
    assert totals(game.paste(rolled("Parry", 20, 15, 6))) == [("attack", 12), ("parry", 21)]


def test_quoted_rolls_are_not_the_posters(game):
    theirs = rolled("Attack", 20, 19, 3)
    post = f"[quote=Lee]{theirs}[/quote]\n> {theirs}{rolled('Attack', 20, 2, 10)}"
    assert totals(game.paste(post))[0] == ("attack", 12)


def test_the_target_is_read_from_the_post_or_asked_for(game, tmp_path):
    game.add('name = "Old Crow"\nhp = 5\nac = 12')
    assert game.paste("Oda stabs the old crow.\n" + rolled("Attack", 20, 2, 10), yes=False)["command"].endswith(
        "old-crow --with spear"
    )
    (tmp_path / "post.txt").write_text(rolled("Attack", 20, 2, 10), "utf-8")
    assert "aimed at Brute or Old Crow" in game.refusal("paste", tmp_path / "post.txt", "oda", "--yes")


@pytest.mark.parametrize(
    ("post", "cause"),
    [
        ("[dice=Attack]1d20+7[/dice]", "no finished roll"),
        (rolled("Attack", 20, 21, 10), "cannot show 21"),
        (rolled("Attack", 20, 15, 10) + rolled("Damage", 6, 3, 4), "no use for all of 1d6+4"),
        (rolled("Damage", 8, 3, 4), "no attack, save or check"),
        (rolled("Attack", 20, 15, 10) * 201, "limit of 200 rolls"),
        ("x" * 100_001, "over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_post_that_does_not_fit_is_refused(game, tmp_path, post, cause):
    (tmp_path / "post.txt").write_text(post, "utf-16")
    assert cause in game.refusal("paste", tmp_path / "post.txt", "oda", "--yes")
