from pathlib import Path

import pytest

from tablelaw.commands.running import run_words
from tablelaw.commands.session import Session
from tablelaw.rules.catalog import FOLDERS, RULESETS, known_rules
from tablelaw.rules.shipped import in_folder
from tablelaw.views.posts.markup import DISCORD_LIMIT, FORMATS
from tablelaw.views.rulebook.manual import write_manual

ROOT = Path(__file__).parents[2]


def test_the_manuals_reference_is_up_to_date():
    stale = (ROOT / "docs" / "rules.md").read_text("utf-8") != write_manual()
    assert not stale, "Run: python -m tablelaw.views.rulebook.manual docs/rules.md"


def test_every_rule_has_a_name_of_its_own_and_a_summary():
    assert {*FOLDERS} - {"optional"} == {folder for each in RULESETS.values() for folder in each.folders}
    assert sum(len(in_folder(folder)) for folder in FOLDERS) == len(known_rules())
    assert [name for name, rule in known_rules().items() if not rule.summary.endswith(".")] == []


@pytest.mark.parametrize("words", ["parry", "explain PARRY", "parr --json", "--json parry"])
def test_a_rule_is_explained_with_no_campaign(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TABLELAW_CAMPAIGN", raising=False)
    view = run_words(Session(), ["rules", *words.split()])
    assert (view["name"], view["on"], view["needs"]) == ("parry", None, ["opportunity"])
    assert "The question is put before the attack die is rolled." in view["rulings"]
    assert "question is put" not in " ".join(view["paragraphs"])


def test_the_list_follows_the_campaign(new_game):
    game = new_game("cinematic")
    game.play("rules off parry", "rules set wounds.basis current")
    listed = game.run("rules")
    assert {"wounds", "attacks"} <= (names := {rule["name"] for rule in listed["rules"]})
    assert names.isdisjoint({"parry", "dying", "turns"})
    assert (listed["off"], listed["settings"]["wounds.basis"]) == (["parry"], "current")
    assert {rule["name"] for rule in game.run("rules --all")["rules"]} == {*known_rules()}
    assert game.run("rules dying")["replaced_by"] == "wounds"
    assert "Did you mean 'parry'" in game.refusal("rules pary")


def test_a_switch_that_changes_nothing_is_not_logged(new_game):
    assert new_game("cinematic").run("rules on parry")["entry"] is None


def test_the_handout_has_the_rules_in_force_and_the_tables_own(new_game):
    game = new_game(ROOT / "examples" / "house-rules.toml")
    text = game.run("rules handout")["text"]
    for words in (
        "== The Salt Road ==",
        "Not in use: armor-wear and destiny-points.",
        "- Setting: wounds.per_night = 2 (usually 1).",
        "- Ruling: The question is put before the attack die is rolled.",
        "1 grit can add 1d4 on save and check rolls",
        "Too long in the glare. (modifiers -1 attack, -2 perception; implies fatigued)",
        "- 61-95: The attacker lets the weapon slip.",
        known_rules()["attacks"].summary,
    ):
        assert words in text
    for name in (*in_folder("core"), "destiny-points", "dying"):
        assert known_rules()[name].summary not in text
    assert known_rules()["attacks"].summary not in game.run("rules handout --house")["text"]


@pytest.mark.parametrize("name", FORMATS)
def test_the_handout_keeps_users_text_inert_in_each_format(new_game, tmp_path, name):
    words = "[dice]1d6[/dice] **x** @everyone"
    (tmp_path / "r.toml").write_text(f'extends = "cinematic"\ntitle = "{words}"\n[conditions.odd]\ntext = "{words}"')
    parts = new_game(tmp_path / "r.toml").run("rules handout --format", name)["parts"]
    assert "".join(parts).count(FORMATS[name].text(words)) == 2
    assert max(map(len, parts)) <= DISCORD_LIMIT if name == "discord" else len(parts) == 1
