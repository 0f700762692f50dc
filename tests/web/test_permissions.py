from support import creature


def test_flags_that_overrule_are_offered_and_taken_only_with_the_permission(table):
    def attempt():
        offered = "fields.damage" in table["player-one"].get("/dialogs/command/cast?name=ayla").text
        return offered, table.give("player-one", "cast", name="ayla", spell="zap", targets=["brute"], damage="3")

    offered, reply = attempt()
    assert (offered, reply.status_code) == (False, 403)
    table.set(allow=["force"])
    offered, reply = attempt()
    assert (offered, reply.status_code) == (True, 200)


def test_a_new_sheet_is_previewed_as_its_differences(table):
    table.game.run('give gm ayla "full plate" --equip')
    paste = {"text": creature("ayla").read_text("utf-8").replace("climb = 9", "climb = 11"), "update": "ayla"}
    preview = table.gm.post("/dialogs/revision", json=paste).text
    assert "skills, climb: 7 -&gt; 9" in preview
    assert "Kept from play: armor" in preview
    assert table.gm.post("/api/add", json=paste).json()["differences"] == ["skills, climb: 7 -> 9"]


def test_the_dead_are_off_the_screen_and_their_sheets_still_open(table):
    table.game.play("fight start", "damage brute 500", "fight end")
    assert "Brute" in table.gm.get("/dialogs/sheet?name=brute").text
    assert "name=Brute" not in table.gm.get("/").text
    assert [each["name"] for each in table.gm.get("/api/table").json()["table"]["creatures"]] == ["Ayla", "Tam"]
