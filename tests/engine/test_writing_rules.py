"""What keeps a rule's author from a silent mistake."""

import ast
import importlib
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablelaw
from tablelaw import plugin
from tablelaw.plugin import DECLARE, OPPOSE, Rule, flagged
from tablelaw.testing import installed

RULES = Path(tablelaw.__file__).with_name("rules")


def test_every_house_rule_can_be_written_from_public_names():
    kits = [importlib.import_module(f"tablelaw.plugin.{each.name}") for each in pkgutil.iter_modules(plugin.__path__)]
    public = {name: getattr(kit, name) for kit in (plugin, *kits) for name in kit.__all__}
    files, private = list((RULES / "cinematic").rglob("*.py")), []
    for file in files:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and re.match(r"tablelaw\.(?!rules\.cinematic)", node.module):
                module = importlib.import_module(node.module)
                names = [each.name for each in node.names]
                private += [(file.name, name) for name in names if public.get(name) is not getattr(module, name)]
    assert len(files) > 10
    assert private == []


def test_the_public_names_load_first_and_bring_no_game_with_them():
    program = "import sys, tablelaw.plugin; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "tablelaw.plugin" in loaded
    assert not re.search(r"tablelaw\.(rules\.(pf1|sf1|cinematic)|campaign|cli)", loaded)


def test_a_second_reaction_does_not_cancel_the_parry(new_game):
    rule, seen = Rule("riposte", "Watch the blow."), []
    rule.on(OPPOSE)(lambda table, blow: blow.react(lambda table, blow: seen.append(blow.stopped)))
    with installed(rule):
        game = new_game("cinematic", "ayla brute")
        game.play("rules on riposte", "order ayla parry always", "attack brute ayla --dice attack=10 --dice parry=19")
    assert set(seen) >= {"parried"}


@pytest.mark.parametrize(
    ("slip", "name"),
    [
        (lambda who: who.stats["strenght"], "strenght"),
        (lambda who: who["hitpoints"], "hitpoints"),
        (lambda who: who.has("flatfooted"), "flatfooted.*flat-footed"),
        (lambda who: flagged("prone", "shakn")(who.stats), "shakn"),
    ],
)
def test_an_undeclared_name_fails_under_test(new_game, slip, name):
    rule = Rule("careless", "Misspell a name.")
    rule.on(DECLARE)(lambda table, blow: slip(blow.who))
    with installed(rule):
        game = new_game("pf1", "ayla brute")
        game.run("rules on careless")
        with pytest.raises(AssertionError, match=name):
            game.run("attack ayla brute")


def test_a_declared_name_is_nothing_until_it_is_set(new_game):
    rule, seen = Rule("careful", "Declare its names."), []
    rule.declares(stats=["grudges"], flags=["marked by *"])

    @rule.on(DECLARE)
    def look(table, blow):
        who = blow.who
        seen.append((who["grudges"], who["careful.count"], who["wounds"], who.has("marked by pim")))

    with installed(rule):
        new_game("pf1", "ayla brute").play("rules on careful", "attack ayla brute")
    assert seen == [(0, 0, 0, False)]
