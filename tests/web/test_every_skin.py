"""Every command is in the terminal, in Python and on the web, but for those about the GM's own machine."""

import json
import sys

import pytest
from support import creature

from tablelaw import Refusal
from tablelaw.cli import OWN, main
from tablelaw.commands.catalog import Catalog, Form
from tablelaw.commands.files import Output, Source
from tablelaw.commands.reading.words import read_line, split
from tablelaw.commands.session import Session
from tablelaw.rules.catalog import RULESETS
from tablelaw.web import giving
from tablelaw.web.door import guard

ONE = "player-one"
ONLY_TYPED = {"serve", "completion"}
NOT_ON_THE_WEB = {*ONLY_TYPED, "new", "demo", "backup", "restore"}


def forms_of(table):
    return Catalog(Session(table.game._campaign), OWN).forms()


@pytest.mark.parametrize("rules", RULESETS)
def test_every_command_is_reached_from_all_three(new_table, rules, monkeypatch, capsys):
    """Each skin is followed as far as the making of the command's value."""

    def reached(form, *_):
        raise Refusal(f"reached {form.key}")

    table = new_table(rules)
    forms = forms_of(table)
    assert {words for words, form in forms.items() if form.request.local} == NOT_ON_THE_WEB
    assert {each["command"] for each in table.gm.get("/api/commands").json()["commands"]} == {*forms} - NOT_ON_THE_WEB
    monkeypatch.setattr(guard, "MAX_RATE", 10_000)
    monkeypatch.setattr(Form, "filled", reached)
    monkeypatch.setattr(giving, "build", reached)
    for words, form in forms.items():
        required = {field.name: 1 if field.type is int else "x" for field in form.fields if field.required}
        typed = [*words.split(), *map(str, required.values())]
        monkeypatch.setattr(sys, "argv", ["tablelaw", "-c", str(table.path), *typed])
        with pytest.raises(SystemExit):
            main()
        assert capsys.readouterr().err == f"reached {words}\n"
        assert (table.game.refusal(*typed) == f"reached {words}") == (words not in ONLY_TYPED)
        reply = table.give(None, words.replace(" ", "/"), **required)
        assert reply.status_code == 404 if words in NOT_ON_THE_WEB else reply.json()["error"] == f"reached {words}"


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("show ayla", {"name": "ayla"}),
        ("dice", {}),
        ("rules handout --house", {"house": True}),
        ("rules save", {}),
        ("export --format markdown", {"format": "markdown"}),
        ("odds dice 2d6 --csv -", {"expressions": ["2d6"], "csv": True}),
        ("odds save ayla fort --dc 15", {"name": "ayla", "save": "fort", "dc": 15}),
        ("roll 1d6 --dice roll=4", {"expression": ["1d6"], "dice": ["roll=4"]}),
        ("compare --against pf1 --fights 5 --seed 1", {"against": ["pf1"], "fights": 5, "seed": 1}),
    ],
)
def test_the_three_give_the_same_result(table, words, fields, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tablelaw", "-c", str(table.path), *split(words), "--json"])
    with pytest.raises(SystemExit):
        main()
    key = read_line(Catalog(Session(table.game._campaign)), split(words)).request
    path = "odds/save" if key.key == "odds" else key.key.replace(" ", "/")
    results = [json.loads(capsys.readouterr().out), table.game.run(words), table.give(None, path, **fields).json()]
    typed, scripted, sent = ({key: value for key, value in each.items() if key != "seconds"} for each in results)
    assert typed == scripted == sent


def test_a_post_is_previewed_and_then_played_once(table):
    post = {"file": {"text": "Climb: 1d20 + 3 ⇒ (11) + 3 = 14"}, "words": ["ayla"]}
    version = table.gm.get("/api/table").json()["version"]
    assert table.give(None, "paste", **post).json()["applied"] is False
    assert table.give(None, "paste", {"version": version}, **post, yes=True).json()["rolls"][0]["faces"] == [11]
    assert table.give(None, "paste", {"version": version}, **post, yes=True).status_code == 409


def test_a_file_is_sent_as_its_content(table):
    sheet = {"name": "raider.txt:2", "text": creature("raider").read_text("utf-8")}
    assert table.give(None, "simulate", add=[sheet], fights=2).json()["fights"] == 2
    assert table.give(None, "add", files=[sheet]).json()["added"] == ["Raider"]
    export = table.give(None, "export").json()["text"]
    assert table.give(None, "verify", file={"text": export}).json() == table.game.run("verify")


def test_no_field_takes_a_path(table, tmp_path, monkeypatch):
    monkeypatch.setattr(guard, "MAX_RATE", 10_000)
    monkeypatch.delenv("TABLELAW_BESTIARY", raising=False)
    (rules := tmp_path / "house.toml").write_text('extends = "pf1"')
    (post := tmp_path / "post.txt").write_text("Climb: 1d20 + 3 ⇒ (11) + 3 = 14", "utf-8")
    (made := tmp_path / "made").mkdir()
    there = {"rules": rules, "against": rules, "paste": post, "verify": table.path, "use": tmp_path}
    needed = {"words": ["ayla"], "name": "ayla", "targets": ["brute"], "skill": "climb", "save": "fort"}
    needed |= {"expressions": ["1d6"]}
    tried = 0
    for words, form in forms_of(table).items():
        for field in [each for each in form.fields if each.type in (Source, Output) or each.local]:
            path = there.get(field.name) or there.get(words) or creature("raider")
            fields = {each.name: needed.get(each.name) for each in form.fields if each.required}
            fields[field.name] = str(made / "out.csv" if field.type is Output else path)
            assert table.give(None, words.replace(" ", "/"), **fields).status_code in (400, 404), (words, field.name)
            tried += 1
    assert tried > 30 and not list(made.iterdir())


def test_a_player_has_only_commands_of_play(table):
    table.set(allow=["undo", "dice", "edit", "force"])
    assert all(each["plays"] for each in table[ONE].get("/api/commands").json()["commands"])
    for each in table.gm.get("/api/commands").json()["commands"]:
        if not each["plays"]:
            path = each["command"].replace(" ", "/")
            assert table.give(ONE, path).status_code == 403, path
            assert table.gm.post(f"/api/commands/{path}?as={ONE}").status_code == 403, path
