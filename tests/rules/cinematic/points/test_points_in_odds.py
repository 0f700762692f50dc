"""The same rules serve exact odds. Ayla is +9 against a Defense of 14, so that only dice of 1 to 4 miss."""

from fractions import Fraction

import pytest

TARGET = 'name = "Post"\nhp = 50\nac = 14'


@pytest.mark.parametrize(
    ("setup", "miss"),
    [
        ("order ayla hero never", Fraction(4, 20)),
        ("order ayla luck below 5", Fraction(4, 20) ** 2),
        ("order ayla hero below 5", Fraction(1, 20)),
        ("order ayla action below 5", Fraction(1, 20) + Fraction(2 + 1, 8 * 20)),
        ("spend ayla hero", Fraction(1, 20)),
        ("spend ayla destiny", Fraction(0)),
        ("spend ayla bad-luck", Fraction(20 * 4 + sum(20 - (die - 5) for die in range(5, 20)), 400)),
    ],
)
def test_points_change_the_odds(new_game, setup, miss):
    game = new_game("cinematic", "ayla")
    game.add(TARGET)
    game.play("set ayla points.luck=1 points.bad_luck=1", "order ayla luck never", "order ayla hero never")
    game.play("order ayla action never", "order ayla destiny never", setup)
    assert 1 - Fraction(game.run("odds attack ayla post")["hit"]) == miss
