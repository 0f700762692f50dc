import pytest


@pytest.mark.parametrize("written", ["negative", "negative energy"])
@pytest.mark.parametrize(
    ("line", "lost"), [('immune = ["{}"]', 0), ('vulnerable = ["{}"]', 15), ('resist = "{} 4"', 6)]
)
def test_negative_energy_is_one_kind_by_either_name(new_game, written, line, lost):
    game = new_game("pf1")
    game.add('name = "Hag"\nhp = 50\n' + line.format(written))
    game.add('name = "Shade"\nmelee = "chill +5 (1d10 negative energy)"')
    game.play("damage hag 10 --type negative", "attack shade hag --dice attack=15 --dice damage=10")
    assert game["hag"]["hp"] == 50 - 2 * lost
