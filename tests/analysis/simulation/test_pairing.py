from collections import Counter
from random import Random

import pytest

from tablelaw.analysis.estimates import mean, share
from tablelaw.analysis.simulation.pairing import LEAST, Pairing, Record
from tablelaw.analysis.simulation.results import WHOLE, Outcome
from tablelaw.analysis.simulation.runner import BATCH
from tablelaw.analysis.simulation.streams import Streams

FIGHTS, RUNS = 300, 200


def outcome(health):
    won = health >= 300
    return Outcome(won, not won, 0, 0, health, 3)


def stopped_when_settled(source, changed, loss):
    """A variant that changes so many of the fights. Each of those goes its own way, and costs `loss` on average."""
    before = [source.randrange(200, 1000) for _ in range(FIGHTS)]
    after = [source.randrange(200, 1000) - loss if source.random() < changed else each for each in before]
    record = Record()
    record.add(list(map(outcome, before)))
    found = dict.fromkeys(Outcome._fields, share(sum(each >= 300 for each in before), FIGHTS))
    pairing = Pairing(record, FIGHTS, found | {"health": mean(Counter(before), WHOLE)}, "health")
    any(pairing.add(map(outcome, after[first : first + BATCH])) for first in range(0, FIGHTS, BATCH))
    return pairing


@pytest.mark.parametrize(
    ("changed", "loss", "most"), [(0.03, 200, 1), (0.25, 0, 0.99), (0.25, 200, 0.99), (1, 99, 0.98)]
)
def test_the_intervals_cover_the_truth_about_95_times_in_100(changed, loss, most):
    """They err wide for a change so rare that a sample may hold none."""
    source = Random(1)
    found = [stopped_when_settled(source, changed, loss) for _ in range(RUNS)]
    for name, truth in (("health", -changed * loss / WHOLE), ("win", -changed * loss / 800)):
        covered = sum(each.change(name).low <= truth <= each.change(name).high for each in found) / RUNS
        assert 0.92 <= covered <= most
    assert (sum(each.fights for each in found) < RUNS * FIGHTS / 2) == (changed < 1)


def test_a_variant_that_changes_nothing_stops_at_once_and_claims_no_certainty():
    pairing = stopped_when_settled(Random(1), 0, 0)
    assert pairing.idle and pairing.fights == LEAST
    assert pairing.change("health").low < 0 < pairing.change("health").high


def test_one_stream_is_not_moved_by_another():
    busy, quiet = Streams(1, 1, 0), Streams(1, 1, 0)
    others = [busy["ayla", "parry"](), busy["brute", "attack"](), Streams(1, 1, 1)["ayla", "attack"]()]
    assert busy["ayla", "attack"]() == quiet["ayla", "attack"]() not in others


def test_a_settled_variant_stops_alike_on_any_number_of_cores(new_game):
    game, words = new_game("cinematic", "orin raider"), "compare --off posting-xp --off wounds --fights 75 --seed 1"
    alone, shared = (game.run(f"{words} --jobs {jobs}")["variants"] for jobs in (1, 2))
    baseline, _, idle = alone
    assert alone == shared and baseline["fights"] == 75 and idle["same"] and idle["fights"] == LEAST
    assert idle["measures"]["health"]["value"] == baseline["measures"]["health"]["value"]


def test_tuning_spends_its_fights_on_the_answer(new_game):
    data = new_game("pf1", "ayla raider").run("tune --risk 50% --of defeat --fights 100 --seed 1")
    fights = {trial["count"]: trial["fights"] for trial in data["trials"]}
    assert fights[data["count"]] == 100 and fights[1] == LEAST
