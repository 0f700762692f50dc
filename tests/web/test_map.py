"""What the server gives for the map, and to whom."""

import base64
import html
import io
import re

from PIL import Image
from support import creature

SEVEN = "player-seven"


def picture(right):
    image = Image.new("RGB", (90, 70), "tan")
    image.paste(right, (60, 0, 90, 70))
    image.save(written := io.BytesIO(), "PNG")
    return {"name": "map.png", "text": base64.b64encode(written.getvalue()).decode()}


def test_twins_that_differ_only_in_secrets_send_a_player_the_same_bytes(new_table):
    twins = [new_table("pf1", "ilse raider scarecrow") for _ in range(2)]
    for table, colour in zip(twins, ("red", "blue"), strict=True):
        table.give(None, "map/new", size="9x7", image=picture(colour)).raise_for_status()
        table.game.play("map mask G1:I7", "place ilse A3", "place raider F3")
    twins[0].game.run("place scarecrow H1")
    twins[1].game.add(creature("brute"), "--hidden")
    twins[1].game.play("map paint wall G2:G6", "place scarecrow G7", "place brute C1")

    def sent(client):
        panel = client.get("/map/panel").text
        address = html.unescape(re.search(r'<image href="(.*?)"', panel)[1])
        assert panel in client.get("/").text
        fetched = [client.get(path).raise_for_status().content for path in (address, "/map/picture", "/map.png")]
        asked = [("move", {"to": square}) for square in ("C2", "E1", "G3")]
        asked += [("cast", {"spell": "fireball", "square": "E2"})]
        seen = [client.post(f"/map/preview/{words}", json={"fields": {"name": "ilse"} | more}) for words, more in asked]
        assert [each.status_code for each in seen] == [200, 200, 400, 200]
        return panel, fetched, [each.text for each in seen]

    assert sent(twins[0][SEVEN]) == sent(twins[1][SEVEN])
    assert twins[0].gm.get("/map/picture").content != twins[1].gm.get("/map/picture").content
    assert "Brute" in twins[1].gm.get("/map/panel").text


def test_a_player_has_only_their_own_and_none_of_the_gms_tools(new_table):
    table = new_table("pf1", "ilse raider")
    table.game.play("map new 9x7", "place ilse A3", "place raider F3")
    player = table[SEVEN]
    assert {"name": "fireball", "command": "cast", "field": "spell"} in player.get("/map/areas?name=ilse").json()[
        "areas"
    ]
    for path in ("/map/areas?name=raider", "/map/panel?encounter=x", "/map/picture?encounter=x", "/map/whole-picture"):
        assert player.get(path).status_code == 403
    assert "not yours" in player.post("/map/preview/move", json={"fields": {"name": "raider", "to": "F4"}}).text
    assert table.give(SEVEN, "map/new", size="2x2").status_code == 403


def test_an_upload_is_never_a_path_and_has_to_be_a_picture(table):
    assert "only a name" in table.give(None, "map/new", size="2x2", image=str(table.path)).text
    assert "base64" in table.give(None, "map/new", size="2x2", image={"text": "<svg/>"}).text
    assert "not a whole picture" in table.give(None, "map/new", size="2x2", image={"text": "AAAA"}).text
