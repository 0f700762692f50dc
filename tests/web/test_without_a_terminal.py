"""What a GM needs who never opens a terminal."""

import re

import pytest
from support import creature

from tablelaw.rules.catalog import RULESETS

ONE = "player-one"
TYPED = re.compile(r"\s--[a-z]|`|<code>")


def from_a_page(client, words, **fields):
    return client.post(f"/api/commands/{words}", json={"fields": fields}, headers={"tablelaw-page": "1"}).json()


def test_a_refusal_names_the_pages_controls_and_offers_what_it_advises(table):
    assert from_a_page(table.gm, "award")["error"].endswith("Give “XP”, “Gold”, “Point” or “Defeated”.")
    assert "Give --xp" in table.give(None, "award").json()["error"]
    assert from_a_page(table.gm, "level", name="ayla")["error"] == "Fill in “Class” first."
    assert from_a_page(table.gm, "fight/next") == {
        "error": "There is no fight. Begin one with “Start a fight”.",
        "offers": [{"title": "Start a fight", "url": "/dialogs/command/fight/start?"}],
    }
    assert from_a_page(table[ONE], "delay", name="ayla")["offers"] == []
    table.game.run("fight start --first foes")
    forbidden = from_a_page(table.gm, "attack", name="ayla", targets=["brute"])
    assert forbidden["rule"] == "turns" and forbidden["error"].endswith("overrule it with “Do it anyway”.")


def test_advice_is_data_for_a_bot_and_a_name_is_never_taken_for_it(table):
    assert table.give(None, "fight/next").json()["advice"] == [{"command": "fight start", "field": None}]
    assert from_a_page(table.gm, "award")["fields"] == ["xp", "gold", "point", "defeated"]
    odd = "`fight start` {rest} --full"
    refused = from_a_page(table.gm, "heal", name=odd, expression="1")
    assert odd in refused["error"] and refused["offers"] == []


def test_the_story_names_no_flag(new_table):
    table = new_table("pf1", "ayla")
    table.game.run("award --xp 50000")
    told = [from_a_page(table.gm, "level", name="ayla", taken="fighter")["events"] for _ in range(2)]
    assert "brings a feat" in str(told) and not TYPED.search(str(told))


@pytest.mark.parametrize("rules", RULESETS)
def test_no_form_or_rule_speaks_of_the_terminal(new_table, rules):
    table = new_table(rules)
    for each in table.of_play():
        form = table.gm.get(f"/dialogs/command/{each['command'].replace(' ', '/')}").text
        assert each["command"] == "set" or not TYPED.search(form), each["command"]
    assert not re.search(r"\s--[a-z]", table.gm.get("/rules").text)


def test_the_gm_is_on_offer_as_a_shop(table):
    form = table.gm.get("/dialogs/command/give?name=GM").text
    assert 'value="GM" selected' in form and 'name="fields.receiver" value="GM"' in form
    table.give(None, "give", name="GM", receiver="Ayla", item="potion of haste").raise_for_status()
    assert '<option id="actor-gm"' not in table[ONE].get("/dialogs/command/give").text


def test_an_opposed_check_offers_the_ratings_that_one_may_know(new_table):
    table = new_table("ratings", "brann sela")
    table.game.add(creature("brann"), "--name", "Ogre")
    table.game.run("set ogre player=none side=foes")
    form = table["player-two"].get("/dialogs/command/check").text
    assert '"Ogre"' in form and '"Ogre.' not in form
    assert '"Ogre.might"' in table.gm.get("/dialogs/command/check").text


def test_casting_starts_with_someone_who_has_spells(table):
    assert 'value="Tam" selected' in table.gm.get("/dialogs/command/cast").text


def test_a_new_sheet_says_what_changed(table):
    reply = table.gm.post("/api/add", json={"text": creature("ayla").read_text("utf-8"), "update": "ayla"})
    assert reply.json()["notes"] == ["The sheet is as it was."]


def test_a_downloaded_backup_starts_a_new_table_and_the_story_has_no_secrets(table, new_table):
    table.game.add(creature("raider"), "--hidden")
    backup = table.gm.get("/api/export")
    assert backup.headers["content-disposition"] == 'attachment; filename="test-gm.jsonl"'
    for query in ("format=html", "format=markdown", "secrets=0"):
        text = table.gm.get(f"/api/export?{query}").text
        assert "Ayla" in text and "Raider" not in text
    fresh = new_table()
    for bad in ("not one", backup.text[:-40], table.gm.get("/api/export?secrets=0").text):
        refused = fresh.gm.post("/api/campaign", json={"export": bad})
        assert refused.json()["error"].startswith("That file") and not fresh.path.exists()
    assert fresh.gm.post("/api/campaign", json={"export": backup.text}).json() == {"rules": "cinematic"}
    assert fresh.gm.get("/api/table").json()["table"] == table.gm.get("/api/table").json()["table"]


def test_a_rules_file_is_loaded_in_mid_campaign(table):
    assert table.gm.post("/api/rules", json={"rules_file": 'extends = "ratings"'}).status_code == 400
    table.gm.post("/api/rules", json={"rules_file": 'extends = "pf1"'}).raise_for_status()
    assert table.game.run("show")["rules"] == "pf1"
