def test_the_entry_of_an_answer_opens_its_action_and_any_field_can_be_changed(new_table):
    table = new_table("cinematic", "ayla pim brute")
    game = table.game
    attack = game.run("attack bru ayla --dice attack=19 --dice parry=1 --dice damage=3,3")["entry"]
    answer = game.run("answer ayla parry")["entry"]
    game.play("proceed", "damage brute 1")
    form = table.gm.get(f"/dialogs/amend?entry={answer}").text
    assert f"Amend entry {attack}" in form and 'value="Brute"' in form and 'name="fields.weapon"' in form
    given = {"entry": answer, "fields": {"targets": ["Pim"]}}
    assert "Pim: " in table.gm.post("/dialogs/amendment", json=given).text
    assert table.gm.post("/dialogs/amend", json=given).status_code == 200
    assert game["ayla"]["hp"] == game["ayla"]["hp_max"] and game["pim"]["hp"] < game["pim"]["hp_max"]
    assert "corrected" in table.gm.get("/log").text
    assert table.gm.post("/dialogs/amend", json={"entry": attack, "strike": True}).status_code == 200
    assert "struck" in table["player-one"].get("/log").text


def test_an_amount_can_be_changed_but_not_left_out(new_table):
    table = new_table("pf1", "ayla brute")
    hurt = table.game.run("damage brute 5")["entry"]
    assert "Fill in" in table.gm.post("/dialogs/amend", json={"entry": hurt, "fields": {"expression": ""}}).text
    table.gm.post("/dialogs/amend", json={"entry": hurt, "fields": {"expression": "7"}})
    assert table.game["brute"]["hp"] == 34 - 7
