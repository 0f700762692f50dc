from collections import Counter
from random import Random

import pytest

from tablelaw.analysis.estimates import mean, student


@pytest.mark.parametrize(("freedom", "printed"), [(1, 12.706), (9, 2.262), (10, 2.228), (30, 2.042), (1000, 1.962)])
def test_students_t_agrees_with_the_tables(freedom, printed):
    assert student(freedom) == pytest.approx(printed, abs=1e-3)


@pytest.mark.parametrize("size", [1, 2, 3, 5, 10, 20])
@pytest.mark.parametrize(
    ("values", "unit"), [([2, 2, 2, 3], 1), ([2, 3, 3, 4, 4, 5, 7], 1), ([0, *[1000] * 9], 1000), ([0, 600, 900], 1000)]
)
def test_a_small_sample_seldom_misses_the_true_mean(size, values, unit):
    """The values are like rounds, and like the health left."""
    source, truth = Random(1), sum(values) / len(values) / unit
    found = [mean(Counter(source.choices(values, k=size)), unit) for _ in range(500)]
    assert all(each.low < each.value < each.high for each in found)
    assert sum(each.low <= truth <= each.high for each in found) >= 0.85 * 500


@pytest.mark.parametrize("fights", [1, 2])
def test_a_fight_or_two_decide_nothing(new_game, fights):
    game = new_game("cinematic", "ayla brute")
    for seed in range(4):
        for variant in game.run(f"compare --against pf1 --fights {fights} --seed {seed}")["variants"]:
            assert all(change["noise"] for change in variant["changes"].values())
            health, rounds = variant["measures"]["health"], variant["measures"]["rounds"]
            assert 0 <= health["low"] < health["high"] <= 1 and 0 <= rounds["low"] < rounds["high"]
