"""Starting a campaign from a file, and the guide that follows."""

import base64

import pytest


def test_a_campaigns_own_file_is_played_on_from(table, new_table):
    fresh, content = new_table(), table.path.read_bytes()
    cut_short = fresh.gm.post("/api/campaign", json={"campaign": base64.b64encode(content[:5000]).decode()})
    assert cut_short.json()["error"].startswith("That file is damaged") and not fresh.path.exists()
    fresh.gm.post("/api/campaign", json={"campaign": base64.b64encode(content).decode()}).raise_for_status()
    assert fresh.gm.get("/api/creatures/ayla").json()["hp"] == 66


@pytest.mark.parametrize("given", [{"export": ""}, {"rules_file": " \n"}, {"campaign": ""}])
def test_an_empty_file_starts_nothing(new_table, given):
    table = new_table()
    assert "empty" in table.gm.post("/api/campaign", json=given).json()["error"]
    assert not table.path.exists()


def test_the_guide_stays_until_everyone_is_invited_though_a_foe_has_come(table):
    assert "Invite player-one" in table.gm.get("/").text
    for player in ("player-one", "player-six"):
        table.link(player)
    assert "Getting started" not in table.gm.get("/").text
