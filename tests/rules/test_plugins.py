import ast
import re
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tablelaw.engine
from tablelaw import Campaign, Refusal
from tablelaw.rules import plugins
from tablelaw.rules.catalog import RULESETS, known_rules
from tablelaw.testing import installed

EXAMPLE = Path(__file__).parents[2] / "examples" / "second-wind"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay a package's entry points out as pip does, beside one that must never be loaded."""
    folder = tmp_path / "site" / "sample-1.0.dist-info"
    folder.mkdir(parents=True)
    (folder / "METADATA").write_text("Metadata-Version: 2.1\nName: sample\nVersion: 1.0\n")
    (folder.parent / "never_loaded.py").write_text("raise SystemExit('loaded')")
    (folder.parent / "half_written.py").write_text("rule = 1 / 0")
    monkeypatch.syspath_prepend(folder.parent)
    monkeypatch.syspath_prepend(EXAMPLE)

    def lay_out(points):
        lines = [f"{name} = {value}" for name, value in (points | {"unasked": "never_loaded:rule"}).items()]
        (folder / "entry_points.txt").write_text("\n".join([f"[{plugins.GROUP}]", *lines]))
        plugins.installed.cache_clear()
        with installed():  # forgets the rulesets put together so far
            pass

    yield lay_out
    plugins.installed.cache_clear()


def example_points():
    return tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"][plugins.GROUP]


def test_the_example_plugs_in(install, new_game):
    install(example_points())
    game = new_game("cinematic", "ayla")
    game.play("rules on second-wind", "rules set second-wind.die 2d6", "damage ayla 20", "breathe ayla --dice wind=1,2")
    assert game["ayla"]["hp"] == 66 - 20 + 3 + 5
    assert "second-wind.die = 2d6 (usually 1d8)" in game.run("rules handout")["text"]
    assert game.run("rules list --all")["plugins"] == ["second-wind", "unasked"]


def test_a_campaign_whose_plugin_is_missing_can_be_read_and_freed_of_it(install, new_game, tmp_path):
    install(example_points())
    game = new_game("pf1", "ayla")
    game.play("rules on second-wind", "damage ayla 20", "breathe ayla --dice wind=1")
    install({})
    assert game["ayla"]["hp"] == 30
    assert "second wind" in game.run("post")["text"]
    assert game.run("rules")["missing"] == ["second-wind"]
    assert "second-wind" in game.run("rules save")["text"]
    for command in ("damage ayla 1", "amend 3 --strike --yes", "rules second-wind"):
        assert re.search("second-wind.*not installed", game.refusal(command))
    game.play("rules off second-wind", "damage ayla 1")
    assert (game["ayla"]["hp"], game["ayla"]["conditions"]) == (29, [])


@pytest.mark.parametrize(
    ("target", "cause"), [("half_written:rule", "ZeroDivisionError"), ("second_wind:rule", "a Rule called 'odd'")]
)
def test_a_broken_plugin_is_refused_with_the_cause(install, new_game, tmp_path, target, cause):
    install({"odd": target})
    assert cause in new_game("pf1").refusal("rules on odd")
    (tmp_path / "house.toml").write_text('extends = "pf1"\non = ["odd"]')
    with pytest.raises(Refusal, match=cause):
        Campaign.new(tmp_path / "new.tablelaw", tmp_path / "house.toml")
    assert not (tmp_path / "new.tablelaw").exists()


def test_shipped_rules_never_look_for_plugins():
    script = """
import sys
from tablelaw.rules.catalog import assemble
from tablelaw.rules.rules_file import parse_rules
assemble(parse_rules('extends = "pf1"\\non = ["parry"]'))
sys.exit("importlib.metadata" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_examples_own_tests_pass(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    module = runpy.run_path(str(EXAMPLE / "test_second_wind.py"))
    tests = [name for name in module if name.startswith("test_")]
    assert tests
    for name in tests:
        (tmp_path / name).mkdir()
        for game in module["game"].__wrapped__(tmp_path / name):
            module[name](game)


def test_the_example_imports_only_the_public_module():
    tree = ast.parse((EXAMPLE / "second_wind.py").read_text("utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert modules == {"collections.abc", "tablelaw.plugin"}


def quoted_or_imported(file):
    """Code can name a rule only in a string or an import. Docstrings may give examples."""
    tree = ast.parse(file.read_text("utf-8"))
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in docstrings:
            yield node.value.lower().partition(".")[0]
        elif isinstance(node, ast.ImportFrom):
            yield from node.module.split(".")[1:2]


def test_the_engine_names_no_rule_or_game():
    # Any game has conditions and effects. The rules of those names ship Pathfinder's, and the GM's command.
    names = {*known_rules(), *RULESETS} - {"conditions", "effects"}
    files = sorted(Path(tablelaw.engine.__file__).parent.glob("*.py"))
    assert len(files) > 5
    for file in files:
        assert names.isdisjoint(quoted_or_imported(file)), file.name
        code = file.read_text("utf-8")
        assert not re.search(r"(?i)tablelaw\.rules|pathfinder|starfinder|shadowfinder|cinematic|\b[ps]f1\b", code)
