"""The bestiary, prepared encounters, and what the GM downloads."""

from base64 import b64encode

from support import creature


def upload(table, **files):
    sent = [{"name": f"{name}.txt", "content": b64encode(body).decode()} for name, body in files.items()]
    return table.gm.post("/api/bestiary", json={"files": sent}).json()


def test_what_is_uploaded_is_found_by_the_page_the_terminal_and_a_summoning(new_table, monkeypatch):
    monkeypatch.delenv("TABLELAW_BESTIARY", raising=False)
    table = new_table("pf1", "hesper")
    assert "The bestiary is empty" in table.gm.get("/dialogs/bestiary").text
    raider = creature("raider").read_text(encoding="utf-8").encode("utf-16")
    kept = upload(table, pets=b'name = "Dog"\nhp = 6', raiders=raider, notes=b"Buy milk.")
    assert kept["kept"] == {"pets.txt": 1, "raiders.txt": 1}
    assert [each["file"] for each in kept["errors"]] == ["notes.txt"]
    found = table.gm.get("/dialogs/bestiary?words=rai").text
    assert "<b>Raider</b>" in found and "<b>Dog</b>" not in found
    assert [each["name"] for each in table.game.run("bestiary")["creatures"]] == ["Dog", "Raider"]
    table.game.run('cast hesper "summon monster i" --at dog')
    assert table.game["dog"]["side"] == "heroes"
    table.give(None, "bestiary", drop=["pets.txt"]).raise_for_status()
    assert "<b>Dog</b>" not in table.gm.get("/dialogs/bestiary").text


def test_an_encounter_is_made_grown_and_priced_unseen_by_the_players(table):
    upload(table, raider=creature("raider").read_bytes())
    table.gm.post("/api/add", json={"creature": "Raider", "encounter": "Ford", "hidden": True}).raise_for_status()
    table.gm.post("/api/encounters/more", json={"encounter": "Ford", "group": 0}).raise_for_status()
    listed = table.game.run("encounter show ford")
    assert [(each["count"], each["hidden"]) for each in listed["creatures"]] == [(2, True)]
    assert f"<b>CR {listed['cr']}</b> {listed['xp']:,} XP" in table.gm.get("/prepare").text
    assert "Raider ×2 will come" in table.gm.get("/dialogs/begin?encounter=ford").text
    assert table.gm.post("/api/encounters/more", json={"encounter": "Ford", "group": 1}).status_code == 400
    assert not any(word in table["player-one"].get("/").text for word in ("Ford", "Raider", "/prepare"))


def test_a_campaign_can_begin_by_post_and_its_rules_be_taken_away(new_table):
    table = new_table()
    table.gm.post("/api/campaign", json={"rules": "pf1", "by_post": True}).raise_for_status()
    rules = table.gm.get("/download/rules").text
    assert "by-post" in rules and "block-initiative" in rules
    handout = table.gm.get("/download/handout?format=paizo").text
    assert handout == table.give(None, "rules/handout", format="paizo", house=True).json()["text"]
