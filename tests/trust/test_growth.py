"""The file grows in step with what is done, however much lies on one creature or waits for an answer."""

import random

import pytest
from support import creature

from tablelaw.campaign.records import Change
from tablelaw.campaign.storage.changes import changes_between, made, put_back
from tablelaw.campaign.storage.state import plain, revive
from trust.files import sql


def sizes(game):
    return [size for (size,) in sql(game._campaign.store.path, "SELECT length(body) FROM log ORDER BY id")]


def test_the_sixtieth_effect_costs_what_the_tenth_did(new_game):
    game = new_game("pf1", "ayla")
    for number in range(60):
        game.run("effect ayla", f"mark {number}", "--custom", "--rounds", 100 + number)
    game.play("effect ayla 'mark 30' --off", "undo", "undo", "redo", "wait 100r")
    tenth, later = sizes(game)[10], sizes(game)[11:]
    assert max(later) < 2 * tenth
    assert len(game["ayla"]["conditions"]) == 59
    game.run("verify")


def test_the_thirtieth_paused_action_costs_what_the_fifth_did(new_game):
    game = new_game("cinematic", "ayla")
    for _ in range(30):
        game.run("check ayla climb --dc 40 --dice check=2 --force")
    assert len(game.run("show")["waiting"]) == 30
    for _ in range(30):
        game.run("answer ayla pass")
    assert max(sizes(game)[6:]) < 1.3 * sizes(game)[5]
    game.run("verify")


def test_an_answer_costs_the_same_however_many_others_its_action_waits_for(new_game):
    game = new_game("cinematic")
    for number in range(24):
        game.add(creature("ayla"), "--name", f"Twin {number:02}")
    assert len(game.run("save heroes ref --dc 40")["waiting"]) == 24
    asking = sizes(game)[-1]
    for number in range(24):
        game.run("answer", f"Twin {number:02}", "pass")
    assert sum(sizes(game)[-24:]) < 3 * asking
    game.run("verify")


def any_value(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice([0, 1, "a" * 30, None, [], {}])
    if rng.random() < 0.5:
        return [any_value(rng, depth - 1) for _ in range(rng.randrange(6))]
    return {key: any_value(rng, depth - 1) for key in "abcdef" if rng.random() < 0.6}


def altered(rng, value):
    if rng.random() < 0.1:
        return any_value(rng, 2)
    if isinstance(value, list):
        value = [altered(rng, each) for each in value if rng.random() < 0.9]
        value.insert(rng.randint(0, len(value)), any_value(rng, 1))
    elif isinstance(value, dict):
        items = [(key, altered(rng, each)) for key, each in value.items() if rng.random() < 0.9]
        items.insert(rng.randint(0, len(items)), (rng.choice("axyz"), 2))
        value = dict(items)
    return value


@pytest.mark.parametrize("seed", range(4))
def test_differences_lead_from_either_state_to_the_other(seed):
    rng = random.Random(seed)
    for _ in range(100):
        before = {"table": [any_value(rng, 4) for _ in range(3)]}
        after = {"table": [altered(rng, each) for each in before["table"]]}
        changes = revive(plain(changes_between(before, after)), dict[str, Change])
        assert repr(made(before, changes)) == repr(after)
        assert repr(put_back(after, changes)) == repr(before)
