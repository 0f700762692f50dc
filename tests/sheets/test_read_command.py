import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path, blocks):
    (tmp_path / "shelf").mkdir()
    for name in ("warden", "moth", "drifter"):
        (tmp_path / "shelf" / f"{name}.txt").write_text(blocks[name], "utf-8")
    (tmp_path / "shelf" / "plans.txt").write_text("Ambush at the ford.")
    clean = {key: value for key, value in os.environ.items() if not key.startswith("TABLELAW_")}

    def run(words, stdin="", **environment):
        command = [sys.executable, "-m", "tablelaw", *words.split()]
        return subprocess.run(
            command, cwd=tmp_path, input=stdin, capture_output=True, encoding="utf-8", env=clean | environment
        )

    return run


def test_read_reports_every_file(run):
    done = run("read shelf/plans.txt shelf/warden.txt none.txt --json")
    report = json.loads(done.stdout)
    assert done.returncode == 2 and "plans.txt" in done.stderr
    assert [error["file"] for error in report["errors"]] == ["shelf/plans.txt", "none.txt"]
    (warden,) = report["creatures"]
    expected = {"file": "shelf/warden.txt", "hit_dice": 11, "armor_bonus": 7, "shield_bonus": 2, "warnings": []}
    assert {key: warden[key] for key in expected} == expected
    assert [warden["melee"][0][key] for key in ("bonuses", "damage", "threat", "multiplier")] == [
        [15, 10],
        "2d6+8",
        19,
        3,
    ]


def test_read_shows_figures_text_and_warnings(run, blocks):
    shown = run("read -", blocks["warden"].replace("AC 23", "AC 24") + blocks["drifter"]).stdout
    for words in ("AC 24; touch 10", "DR 5/cold iron and good", "as text:\n    Senses l", "Warning, line 8", "str +5"):
        assert words in shown


def test_a_block_becomes_a_sheet_that_reads_the_same(run):
    sheet = run("read shelf/warden.txt --toml").stdout
    assert run("read -", sheet).stdout == run("read shelf/warden.txt").stdout != ""


def test_a_campaign_s_bestiary(run):
    assert "no bestiary yet" in run("bestiary").stderr
    run("new game.tablelaw --rules pf1")
    assert "Found 3 creatures" in run("bestiary --use shelf").stdout
    assert run("bestiary --use nowhere").returncode == 2
    found = run("bestiary giant --unread").stdout.splitlines()
    assert found[0].split("  ") == ["Salt Warden", "CR 9", "98 HP", "fighter 2/rogue 3", "warden.txt"]
    assert found[2].startswith("plans.txt: This is no")
    assert run("read lantern").stdout.startswith("Lantern Moth")
    run("bestiary --forget")
    assert "Cannot read lantern" in run("read lantern").stderr


def test_a_bestiary_for_all_campaigns(run):
    found = json.loads(run("bestiary cr5 --json", TABLELAW_BESTIARY="shelf").stdout)
    assert [(creature["name"], creature["file"]) for creature in found["creatures"]] == [
        ("Hull Drifter", "drifter.txt")
    ]
