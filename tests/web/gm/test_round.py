"""The players' posts, the foes' turn and the GM's prose."""

import html

import pytest

ONE = "player-one"
POST = "Ayla swings.\nAttack: 1d20 + 9 ⇒ (2) + 9 = 11"


@pytest.fixture
def fight(new_table):
    def start(first):
        table = new_table("pf1", "ayla brute raider")
        dice = {"ayla": 20, "brute": 10, "raider": 1} if first == "ayla" else {"ayla": 10, "brute": 20, "raider": 1}
        table.game.run("fight start " + " ".join(f"--dice init.{k}={v}" for k, v in dice.items()))
        return table

    return start


def shown(response):
    assert response.status_code == 200, response.text
    return html.unescape(response.text)


def test_a_line_in_doubt_offers_its_readings_and_one_of_them_settles_it(fight):
    table = fight("ayla")
    before, body = table.game.run("log"), {"text": POST, "poster": "ayla"}
    doubtful = shown(table.gm.post("/dialogs/thread", json=body))
    assert "until line 2 is settled" in doubtful and "--" not in doubtful
    (raider,) = [
        each.partition('"')[0] for each in doubtful.split('data-correct="2" value="')[1:] if "aider" in each[:40]
    ]
    body["corrections"] = [f"2={raider}"]
    settled = shown(table.gm.post("/dialogs/thread", json=body))
    assert "Ayla: Attack Raider" in settled and "data-doubt" not in settled
    assert table.game.run("log") == before
    played = table.gm.post("/api/thread", json=body | {"done": True}).json()
    assert [each["total"] for each in played["rolls"]][:1] == [11]
    assert table.game.run("show")["owed"] == ["Brute"]


def test_the_foes_turn_is_proposed_in_words_and_played_as_changed_in_one_step(fight):
    table = fight("brute")
    before = table.game.run("show")
    assert "Brute: Attack Ayla" in shown(table.gm.get("/dialogs/foes"))
    deeds = [{"command": "attack", "fields": {"name": "brute", "targets": ["Raider"]}}]
    assert "Brute: Attack Raider" in shown(table.gm.post("/dialogs/deed", json=deeds[0]))
    played = table.gm.post("/api/turn", json={"deeds": deeds}).json()
    assert "Raider" in played["events"][0] and table.game.run("show")["owed"] == ["Ayla"]
    assert "waits for Ayla" in table.gm.get("/dialogs/foes").json()["error"]
    table.game.run("undo")
    assert table.game.run("show") == before


def test_a_turn_that_breaks_a_rule_is_refused_whole_and_an_empty_one_just_ends(fight):
    table = fight("brute")
    before, blow = table.game.run("show"), {"command": "attack", "fields": {"name": "brute", "targets": ["ayla"]}}
    refusal = table.gm.post(
        "/api/turn", json={"deeds": [blow | {"command": "defend", "fields": {"name": "brute"}}, blow]}
    )
    assert refusal.json()["error"].startswith("In “Brute: Attack Ayla”: ")
    assert table.game.run("show") == before
    table.gm.post("/api/turn", json={}).raise_for_status()
    assert table.game.run("show")["owed"] == ["Ayla"]


def test_long_prose_goes_into_the_post_and_a_note_stays_the_gms(table):
    prose = "The bridge groans. " * 150
    table.gm.post("/api/say", json={"text": prose}).raise_for_status()
    table.gm.post("/api/say", json={"text": "It is a mimic.", "secret": True}).raise_for_status()
    assert "mimic" in table.gm.get("/log").text and "mimic" not in table[ONE].get("/log").text
    table.game.play("post", 'say "Dawn."', "post")
    first = shown(table.gm.get("/dialogs/posts?number=1&format=text"))
    assert prose.strip() in first and "mimic" not in first and "Dawn" not in first
    assert "Dawn" in shown(table.gm.get("/dialogs/posts"))


def test_a_player_gets_dice_tags_for_their_own_character_and_no_hidden_target(table):
    table.game.run("hide brute")
    assert "Brute" not in shown(table[ONE].get("/dialogs/tags?name=ayla"))
    tags = shown(table[ONE].post("/dialogs/tags", json={"name": "ayla", "format": "paizo", "flanking": True}))
    assert table.game.run("tags ayla --flanking --format paizo")["text"] in tags and "[dice=" in tags
    assert table[ONE].post("/dialogs/tags", json={"name": "tam"}).status_code == 403
    assert "no creature" in table[ONE].post("/dialogs/tags", json={"name": "ayla", "target": "brute"}).text
