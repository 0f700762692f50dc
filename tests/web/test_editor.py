import html
import re
import tomllib
from pathlib import Path

import pytest

from tablelaw import samples
from tablelaw.campaign.hosting.proposals import proposals_of
from tablelaw.sheets.reading import read_sheets
from tablelaw.web.editor.layout import layout

ONE, SIX = "player-one", "player-six"
SAMPLES = Path(samples.__file__).parent


def sheet(table, name):
    return tomllib.loads(table.game.run("show", name, "--sheet")["sheet"])


def draft(table, who="", /, **typed):
    """As the page sends it. A text stands for a field of one box, and a function changes the rows."""
    state = table.game._campaign.state()
    stated = state.world.find(who).sheet if who else read_sheets(f'name = "x"\ngame = "{state.rules.game}"')[0].sheet
    fields = {each.key: each for part in layout(state.rules, stated, True) for each in part.fields}
    changes = {}
    for key, now in typed.items():
        was = fields[key].write(stated)
        changes[key] = {"was": was, "now": [[now]] if isinstance(now, str) else now(was) if callable(now) else now}
    return {"draft": {"name": who, "changes": changes}}


def save(table, body, player=None):
    reply = table[player].post("/editor/save", json=body)
    assert reply.is_success, reply.text


def text(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", reply.raise_for_status().text)).split())


def proposal(table):
    return {"id": proposals_of(table.game._campaign.store)[0].id}


def test_a_pathfinder_character_is_made_from_nothing_and_the_rules_do_the_sums(table):
    typed = {
        "classes": [["Cleric", "8"]],
        "abilities": [["16", "12", "14", "", "18", "-"]],
        "armor": "breastplate",
        "melee": [["+1 longsword", "", "1d8/19-20", ""], ["", "", "", ""]],
        "feats": [["Weapon Focus (longsword)"]],
        "spells": [["Hold Person"]],
        "sin": "wrath: true strike",
    }
    save(table, draft(table, name="Odile", **typed))
    odile = table.game["odile"]
    assert (odile["player"], odile["level"], odile["ac"], odile["sin"]) == ("Odile", 8, 17, "wrath (true strike)")
    assert odile["attacks"] == ["+1 longsword +11/+6 (1d8+4/19-20)"]
    shown = text(table.gm.get("/dialogs/sheet?name=odile"))
    assert re.search(r"Level 2 5/5 slots hold person DC 16", shown)
    assert "A luck point rerolls any roll" in shown and "Channel energy standard" in shown


def test_a_starfinder_character_wears_its_armor(new_table):
    table = new_table("shadowfinder")
    typed = {"classes": [["soldier", "1"]], "abilities": [["", "16", "", "", "", ""]], "species": "human"}
    armed = {"armor": "second skin (EAC +1, KAC +2, max Dex +5)", "ranged": [["laser rifle", "", "1d8 F", ""]]}
    save(table, draft(table, name="Pax", player="sam", **typed, **armed))
    pax = table.game["pax"]
    assert (pax["eac"], pax["kac"], pax["hp"], pax["player"]) == (14, 15, 11, "sam")
    assert pax["attacks"][0].startswith("laser rifle +4 (1d8")


def test_a_ratings_hero_has_a_budget(new_table):
    table = new_table("ratings")
    body = draft(table, name="Wren", budget="20", ratings=lambda rows: [["fighting", "5"], *rows[1:], ["frost", "6"]])
    assert table.gm.post("/editor/trial", json=body).json()["budget"] == "21 of 20 CP spent, 1 over"
    save(table, body)
    assert sheet(table, "wren")["ratings"] == {"fighting": 5, "frost": 6}
    table.game.run("set wren cp.frost=13")
    save(table, draft(table, "wren", ratings=lambda rows: [rows[0], ["frost", "3"]]))
    assert table.game["wren"]["ratings"]["frost"] == 3


def test_each_slip_is_told_with_its_field_and_nothing_is_saved(table):
    typed = {"hp": "many", "armor": "brestplate", "skills": [["climb", "1"], ["Climb", "2"]], "name": "Tam"}
    body = draft(table, "ayla", **typed, melee=[["axe", "lots", "1d6", ""]], spells=[["fierball"]])
    reply = table.gm.post("/editor/trial", json=body).json()
    assert reply["slips"].keys() == {*typed, "melee"}
    assert "Did you mean 'breastplate'?" in reply["slips"]["armor"] and "'fireball'" in reply["doubts"]["spells"]
    before = sheet(table, "ayla")
    assert table.gm.post("/editor/save", json=body).status_code == 400
    assert sheet(table, "ayla") == before


def test_totals_move_with_a_score_unless_they_are_typed_or_told_to_stay(table):
    def stronger(**more):
        return draft(table, "ayla", abilities=[["20", "14", "16", "10", "12", "8"]], **more)

    for body, hp, melee in (
        (stronger(), 49, "longsword +10 (1d8+5/19-20)"),
        (stronger(hp="50"), 50, "longsword +10 (1d8+5/19-20)"),
        ({"draft": stronger()["draft"] | {"follow": False}}, 44, "longsword +9 (1d8+4/19-20)"),
    ):
        save(table, body)
        assert (sheet(table, "ayla")["hp"], sheet(table, "ayla")["melee"]) == (hp, melee)
        table.game.run("undo")


def test_a_proposal_outlasts_a_restart_and_keeps_what_play_did_meanwhile(table):
    save(table, draft(table, "ayla", hp="45", feats=lambda rows: [*rows, ["Cleave"]]), ONE)
    assert sheet(table, "ayla")["hp"] == 44
    table.game.play("level ayla fighter --feat Dodge --dice hp=6 --force", "damage ayla 5")
    hurt = table.game["ayla"]["hp_max"] - table.game["ayla"]["hp"]
    table.stop()
    table.start(int(table.url.rpartition(":")[2]))
    assert "player-one proposes changes to Ayla 2 differences HP 52 → 53 Feats gains Cleave" in text(table.gm.get("/"))
    assert "Cleave" not in table[SIX].get("/").text
    assert table.gm.post("/editor/accept", json=proposal(table)).is_success
    assert (sheet(table, "ayla")["hp"], sheet(table, "ayla")["classes"]) == (53, {"fighter": 6})
    assert sheet(table, "ayla")["feats"] == ["Power Attack", "Cleave", "Dodge"]
    assert table.game["ayla"]["hp_max"] - table.game["ayla"]["hp"] == hurt
    assert "proposes" not in table.gm.get("/").text


def test_the_gm_decides_only_what_they_have_seen_and_a_player_hears_why(table):
    save(table, draft(table, "ayla", hp="45"), ONE)
    seen = proposal(table)
    save(table, draft(table, "ayla", hp="99"), ONE)
    assert table.gm.post("/editor/accept", json=seen).status_code == 409
    assert table[SIX].post("/editor/withdraw", json=proposal(table)).status_code == 409
    table.gm.post("/editor/decline", json=proposal(table) | {"reason": "Too <b>many"}).raise_for_status()
    assert "The GM declined your changes to Ayla “Too <b>many”" in text(table[ONE].get("/"))
    assert table.gm.post("/editor/accept", json=proposal(table)).status_code == 409
    table[ONE].post("/editor/withdraw", json=proposal(table)).raise_for_status()
    assert "declined" not in table[ONE].get("/").text and sheet(table, "ayla")["hp"] == 44


def test_a_player_edits_only_their_own_and_may_propose_a_new_one(table):
    for name in ("tam", "brute"):
        assert table[ONE].get(f"/editor?name={name}").status_code == 403
        for path in ("trial", "save"):
            assert table[ONE].post(f"/editor/{path}", json=draft(table, name, hp="1")).status_code == 403
    for reserved in ({"player": SIX}, {"rank": "boss"}):
        assert table[ONE].post("/editor/save", json=draft(table, "ayla", **reserved)).status_code == 400
    assert "Defenses" not in table[ONE].get("/dialogs/sheet?name=brute").text
    save(table, {"draft": draft(table, name="Pip")["draft"] | {"foe": True}}, ONE)
    table.gm.post("/editor/accept", json=proposal(table)).raise_for_status()
    assert table.game["pip"]["player"] == ONE


def test_a_later_sheet_from_a_file_keeps_an_edit(table):
    filed = table.game.run("show ayla --sheet")["sheet"]
    save(table, draft(table, "ayla", gear=[["rope"]]))
    table.gm.post("/editor/replace", json={"update": "ayla", "text": filed.replace("44", "46")}).raise_for_status()
    assert (sheet(table, "ayla")["gear"], sheet(table, "ayla")["hp"]) == (["rope"], 46)


def test_anothers_sheet_replaces_a_character_only_when_the_gm_says_so(table):
    troll = {"update": "ayla", "text": 'name = "Troll"\nhp = 63'}
    assert "data-draft" not in table.gm.get("/dialogs/new-sheet?name=ayla").text
    assert "This is the sheet of Troll, not of Ayla" in text(table.gm.post("/dialogs/revision", json=troll))
    assert table.gm.post("/editor/replace", json=troll).status_code == 400
    assert sheet(table, "ayla")["hp"] == 44
    table.gm.post("/editor/replace", json=troll | {"another": "Troll"}).raise_for_status()
    assert sheet(table, "ayla")["hp"] == 63


def test_a_chosen_file_is_read_as_the_terminal_reads_it(table):
    from base64 import b64encode
    from io import BytesIO
    from zipfile import ZipFile

    with ZipFile(packed := BytesIO(), "w") as portfolio:
        portfolio.writestr("statblocks_text/1.txt", "Zoë")
    for data in (packed.getvalue(), "Zoë".encode("utf-16"), "Zoë".encode("cp1252")):
        assert table.gm.post("/files/text", json={"file": b64encode(data).decode()}).json() == {"text": "Zoë"}


@pytest.mark.parametrize("rules", ["cinematic", "shadowfinder", "ratings"])
def test_every_sample_has_a_sheet_and_every_field_reads_back_as_it_was(new_table, rules):
    table = new_table(rules)
    table.game.run("add", *sorted((SAMPLES / rules).iterdir()))
    state = table.game._campaign.state()
    for who in state.world.creatures.values():
        keys = [each.key for part in layout(state.rules, who.sheet, True) for each in part.fields]
        reply = table.gm.post("/editor/trial", json=draft(table, who.id, **dict.fromkeys(keys, list))).json()
        assert reply["slips"] == {} and "What changes" not in reply["outcome"]
        for path in ("/editor", "/dialogs/sheet"):
            assert not re.search(r"--[a-z]|\w=\w|TOML", text(table.gm.get(path, params={"name": who.name})))
