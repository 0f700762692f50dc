import pytest


@pytest.mark.parametrize(
    ("lines", "hp", "stamina", "resolve"),
    [
        ('species = "human"\nclasses = { soldier = 1 }\nabilities = { con = 14 }', 11, 9, 1),
        ('species = "human"\nclasses = { soldier = 2 }\nabilities = { con = 14, dex = 14 }', 18, 18, 3),
        ('species = "shirren"\nclasses = { mystic = 1 }\nabilities = { wis = 16 }', 12, 6, 4),
        ('species = "Ysoki"\nclasses = { technomancer = 3 }\nabilities = { con = 0, int = 6 }', 17, 0, 1),
        ("classes = { envoy = 2, solarian = 3 }\nabilities = { cha = 14 }", 37, 33, 4),
        ('classes = { soldier = 2 }\nkey_ability = "str"\nabilities = { dex = 18 }', 18, 14, 1),
        ('classes = { mechanic = 4 }\nfeats = ["Toughness", "Extra Resolve"]', 28, 28, 4),
        ("classes = { operative = 4 }\nhp = 9\nstamina = 8\nresolve = 7", 9, 8, 7),
        ("classes = { soldier = 4 }\ncr = 4\nhp = 50", 50, 0, 0),
        ('eac = 20\ncr = 12\nhp = 50\nspecial = ["resolve"]', 50, 0, 5),
    ],
)
def test_pools(new_game, lines, hp, stamina, resolve):
    game = new_game("sf1")
    game.add(f'name = "Someone"\n{lines}')
    assert [game["someone"][pool] for pool in ("hp", "stamina", "resolve")] == [hp, stamina, resolve]


def test_a_sheet_with_no_armor_class_is_unarmored(new_game):
    game = new_game("sf1")
    game.add('name = "Bare"\nclasses = { envoy = 1 }\nabilities = { dex = 14 }')
    assert (game["bare"]["eac"], game["bare"]["kac"]) == (12, 12)


def test_an_ooze_takes_no_criticals(new_game):
    game = new_game("sf1", "kest")
    game.add('name = "Blob"\ntype = "ooze"\neac = 5\nkac = 5\nhp = 30')
    game.run("attack kest blob --dice attack=20 --dice damage=1")
    assert (game["blob"]["hp"], game["blob"]["conditions"]) == (26, [])


def test_a_critical_that_is_wholly_resisted_has_no_effect(new_game):
    game = new_game("sf1", "kest")
    game.add('name = "Ember"\neac = 5\nkac = 5\nhp = 30\nresist = { fire = 20 }')
    game.run("attack kest ember --with flare --dice attack=20")
    assert game["ember"]["conditions"] == []


def test_a_tables_own_pool_can_pay_for_heroic_resolve(new_game, tmp_path):
    rules = tmp_path / "table.toml"
    rules.write_text('extends = "shadowfinder"\n[pools.grit]\ngrant = "3"\nbonus = 1\n')
    game = new_game(rules, "vex")
    game.play("rules set heroic-resolve.pool grit", "order vex resolve always", "save vex will")
    assert (game["vex"]["points"]["grit"], game["vex"]["resolve"]) == (2, 6)


def test_strength_counts_once_and_aims_a_thrown_weapon(new_game):
    game = new_game("sf1")
    game.add(
        'name = "Hurler"\nclasses = { soldier = 1 }\nmelee = "greataxe +1 (1d12 S)"\n'
        'ranged = ["javelin +1 (1d6 P)", "laser rifle +1 (1d8 F)"]'
    )
    game.run("set hurler abilities.str=18 abilities.dex=12")
    assert game["hurler"]["attacks"] == ["greataxe +5 (1d12+4)", "javelin +5 (1d6+4)", "laser rifle +2 (1d8 fire)"]


def test_a_bind_lasts_until_its_target_escapes(new_game):
    game = new_game("sf1", "lurker")
    game.add('name = "Netter"\nhp = 9\neac = 10\nmelee = "lash +20 (1d4 S; critical bind)"')
    game.play("attack netter lurker --dice attack=20", "wait 10m")
    assert game["lurker"]["conditions"] == ["entangled"]
