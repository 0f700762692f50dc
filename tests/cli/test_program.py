import json
import os
import subprocess
import sys

import pytest
from support import creature

from tablelaw import Campaign
from tablelaw.rules.catalog import RULESETS


@pytest.fixture
def run(tmp_path):
    def run(*words, stdin=b"", **env):
        env = {key: value for key, value in os.environ.items() if not key.startswith("TABLELAW")} | env
        command = [sys.executable, "-m", "tablelaw", *map(str, words)]
        return subprocess.run(command, cwd=tmp_path, env=env, input=stdin, capture_output=True, timeout=60)

    return run


@pytest.fixture
def path(tmp_path):
    with Campaign.new(tmp_path / "game.tablelaw") as campaign:
        campaign.run("add", creature("ayla"), creature("brute"))
    return tmp_path / "game.tablelaw"


def test_a_pasted_block_is_read_from_standard_input(run, path):
    done = run("add", "-", "-n", "2", "--json", stdin=creature("raider").read_text("utf-8").encode("cp1252"))
    assert json.loads(done.stdout)["added"] == ["Raider 1", "Raider 2"]


def test_show_draws_bars_and_who_owes_an_answer_without_colour(run, path):
    assert b"Parry it?" in run("attack", "brute", "ayla").stdout
    drawn = run("show", PYTHONIOENCODING="ascii").stdout.decode()
    assert "? Ayla" in drawn
    assert "██████████ 66/66" in drawn
    assert "\x1b" not in drawn


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("attack ayla brut3", "Did you mean 'Brute'?"),
        ("atack ayla brute", "Did you mean 'attack'?"),
        ("attack ayla brute --bonus lots", "not a whole number"),
        ("new game.tablelaw", "already exists"),
        ("add missing.toml", "missing.toml"),
        ("-c notes.txt show", "not a Tablelaw campaign"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_changes_nothing(run, path, words, cause):
    path.with_name("notes.txt").write_text("Not a campaign at all. " * 20)
    before = path.read_bytes()
    done = run(*words.split())
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr.decode()
    assert path.read_bytes() == before


def test_the_campaign_is_named_by_flag_then_variable_then_folder(run, path):
    Campaign.new(path.with_name("other.tablelaw"), "pf1").close()
    assert b"several campaigns" in run("show").stderr
    assert json.loads(run("show", "--json", TABLELAW_CAMPAIGN="other.tablelaw").stdout)["rules"] == "pf1"
    assert json.loads(run("-c", path, "--json", "show", TABLELAW_CAMPAIGN="other.tablelaw").stdout)["creatures"]


def test_the_shell_completes_creatures_and_weapons(run, path):
    def offered(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(len(line.split()) - 1), "_TABLELAW_COMPLETE": "bash_complete"}
        return run(**words).stdout.decode().split()

    assert offered("tablelaw attack ayla b") == ["plain,brute"]
    assert offered("tablelaw attack ayla brute --with long") == ["plain,longsword", "plain,longbow"]
    assert b"_TABLELAW_COMPLETE" in run("completion", "zsh").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_asks_on_the_spot_and_can_leave_a_question_open(path):
    import pty

    ours, theirs = pty.openpty()
    os.write(ours, b"dodge\nparry\nlater\n")
    words = ["-c", path, "attack", "brute", "ayla", "--dice", "attack=15", "--dice", "parry=9"]
    subprocess.run([sys.executable, "-m", "tablelaw", *words], stdin=theirs, stdout=theirs, timeout=60, check=True)
    os.close(theirs)
    said = os.read(ours, 65536).decode()
    os.close(ours)
    assert "'dodge' is not on offer" in said
    with Campaign.open(path) as campaign:
        assert "parry stands at 14" in campaign.run("show")["waiting"][0]["prompt"]


def test_the_demo_plays_and_can_be_run_again_without_losing_play(run, tmp_path):
    said = run("demo").stdout.decode()
    assert all(words in said for words in ("Parry it?", "█", "[spoiler=Status]", "The fight is over", " show\n"))
    assert run("damage", "brenna", "3").returncode == 0
    assert run("demo").returncode == 0
    with Campaign.open(tmp_path / "demo.tablelaw.1") as played:
        assert played.run("show brenna")["hp"] == 57


@pytest.mark.parametrize("system", RULESETS)
def test_the_demo_shows_each_system(new_game, tmp_path, monkeypatch, system):
    monkeypatch.chdir(tmp_path)
    new_game("pf1").run("demo", system)
    with Campaign.open("demo.tablelaw") as campaign:
        assert campaign.run("show")["acting"]
        assert any("attack" in line for entry in campaign.run("log --all")["entries"] for line in entry["events"])
