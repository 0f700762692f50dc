"""Simulating, comparing and tuning from the page."""

import pytest
from support import creature


def report(table, fields=None, **trial):
    trial["fields"] = {"style": ["harm"], **(fields or {})}
    table.gm.post("/api/simulation", json={"fights": 4, "seed": 1, **trial}).raise_for_status()
    table.until(lambda: not table.gm.get("/api/simulation").json()["running"])
    run = table.gm.get("/api/simulation").json()
    assert run["error"] is None
    assert " --" not in table.gm.get("/simulate").text
    return run["result"]


def test_a_days_report_says_when_the_table_has_changed_since(table):
    table.game.add(creature("raider"), "--encounter", "ford")
    result = report(table, fields={"encounters": ["ford", "ford"]}, tune={"risk": "not used"})
    assert [each["name"] for each in result["day"]] == ["ford", "ford"]
    assert "party,win" in table.gm.get("/download/report?format=csv").text
    for command, stale in (('say "Dusk."', False), ("set brute hp_max=300", True), ("undo", False)):
        table.game.run(command)
        assert ("has changed since" in table.gm.get("/simulate").text) == stale, command


@pytest.mark.parametrize(
    ("trial", "words", "key"),
    [
        ({"command": "compare", "compare": {"off": ["parry"]}}, "compare --off parry", "variants"),
        ({"command": "tune", "tune": {"risk": "40", "vary": "rank"}}, "tune --risk 40% --vary rank", "trials"),
    ],
)
def test_the_page_finds_what_the_typed_command_does(table, trial, words, key):
    assert report(table, **trial)[key] == table.game.run(f"{words} --tactics harm --fights 4 --seed 1")[key]
