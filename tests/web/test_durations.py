"""A duration is a number or dice, and the web takes either."""

import pytest


@pytest.mark.parametrize(("rounds", "told"), [(2, "for 2 rounds"), ("2d1+1", "for 3 rounds")])
def test_rounds_are_a_number_or_dice(new_table, rounds, told):
    table = new_table("pf1", "ayla")
    reply = table.gm.post(
        "/api/commands/effect", json={"fields": {"name": "ayla", "condition": "shaken", "rounds": rounds}}
    )
    assert told in " ".join(reply.json()["events"])


def test_a_rest_can_be_amended(new_table):
    table = new_table("pf1", "ayla")
    entry = table.game.run("rest")["entry"]
    assert 'value="8"' in table.gm.get(f"/dialogs/amend?entry={entry}").text
