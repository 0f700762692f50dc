"""The compiled rules fight as their source does, and stand aside when they might not."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest
from support import CREATURES

import tablelaw.testing as testing
from tablelaw import samples
from tablelaw.analysis import compiled
from tablelaw.analysis.arena import arena_of
from tablelaw.analysis.encounter import TARGETING, Tactics, gathered
from tablelaw.analysis.simulation import simulate
from tablelaw.analysis.unattended import SPENDING
from tablelaw.engine.ruleset import Config
from tablelaw.plugin import HIT, Blow, Refusal, Rule, Table
from tablelaw.rules.catalog import RULESETS, dependents, in_folder, in_ruleset, switched
from tablelaw.rules.core.roster import Add
from tablelaw.sheets.reading import read_sheets
from tablelaw.views.reports_fights import simulation_report

STUDY = Path(__file__).parents[2] / "examples" / "study"


@pytest.fixture(autouse=True)
def built():
    if not compiled.entries():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The rules are not compiled: run `python -m compiler`.")


def fought(state, fights, seed, tactics=None):
    arena_of.cache_clear()  # so that the moves are ranked anew
    data = simulate(state, fights, seed, tactics=tactics)
    return data.pop("compiled"), data | {"seconds": 0}


def assert_alike(monkeypatch, *given):
    in_c, data = fought(*given)
    with monkeypatch.context() as patch:
        patch.setattr(compiled, "entries", dict)
        assert fought(*given) == (False, data)
    assert in_c
    return data


def sample_fight(config, game="pf1"):
    return gathered(config, [Add(tuple(samples.creatures(game)))])


@pytest.mark.parametrize("base", RULESETS)
@pytest.mark.parametrize("seed", range(3))
def test_any_creatures_under_any_mix_of_rules(monkeypatch, base, seed):
    chance, game = Random(f"{base}{seed}"), RULESETS[base].game
    files = sorted([*CREATURES.rglob("*.t*"), *STUDY.rglob("*.toml")])
    sheets = {each.sheet.name: each.sheet for file in files for each in read_sheets(file.read_text("utf-8"))}
    sides = [[each for each in sheets.values() if each.game == game and bool(each.player) == pc] for pc in (1, 0)]
    optional = sorted(in_ruleset(base).keys() - in_folder("core").keys())
    while True:
        off = chance.sample(optional, seed)
        try:
            config = switched(Config(base), off=[*off, *dependents(in_ruleset(base), off)])
            state = gathered(config, [Add(tuple(chance.sample(side, min(2, len(side))))) for side in sides])
            tactics = Tactics((chance.choice(list(TARGETING)),), chance.choice(list(SPENDING)), 12)
            if simulate(state, 2, seed, tactics=tactics)["attacks"]:
                break
        except Refusal:
            pass
    assert_alike(monkeypatch, state, 20, seed, tactics)


def test_a_plug_in_runs_beside_them(monkeypatch):
    rule, struck = Rule("heavy-hands", "Every hit is doubled."), []

    @rule.on(HIT)
    def double(table: Table, blow: Blow) -> None:
        blow.doubled = True
        struck.append(blow.die)

    with testing.installed(rule):
        data = assert_alike(monkeypatch, sample_fight(Config("cinematic", on=(rule.name,))), 20, 1)
    assert struck[: len(struck) // 2] == struck[len(struck) // 2 :] != []
    assert data["attacks"] != fought(sample_fight(Config("cinematic")), 20, 1)[1]["attacks"]


def test_a_plug_in_s_fault_comes_through_them():
    rule = Rule("faulty", "It fails.")
    rule.on(HIT)(lambda table, blow: blow.who.stats.nothing)
    with testing.installed(rule), pytest.raises(AttributeError, match="nothing"):
        simulate(sample_fight(Config("pf1", on=(rule.name,))), 1)


def test_threads_fight_at_once():
    states = [sample_fight(Config(base), preset.game) for base, preset in RULESETS.items()]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(states)) as threads:
            together = list(threads.map(lambda state: fought(state, 20, 1), states))
    finally:
        sys.setswitchinterval(interval)
    assert together == [fought(state, 20, 1) for state in states]


def test_an_edited_rule_is_run_as_it_now_stands(tmp_path):
    def fight():
        script = "import sys; from tablelaw.__main__ import run; sys.exit(run())"
        words = ["simulate", str(STUDY / "level-01" / "hask.toml"), str(STUDY / "level-01" / "foe.toml")]
        command = [sys.executable, "-c", script, *words, "--fights", "5", "--seed", "1", "--json"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout

    package = shutil.copytree(compiled.PACKAGE, tmp_path / "tablelaw")
    assert '"compiled":true' in (before := fight()) and "parries" in before
    parry = package / "rules" / "cinematic" / "parry.py"
    parry.write_text(parry.read_text("utf-8").replace("if blow.weapon.ranged or", "if True or"), "utf-8")
    assert '"compiled":false' in (after := fight()) and '"parries"' not in after


@pytest.mark.parametrize("name", ["rules.d20.blow.roll_damage", "engine.creature.Creature.lose"])
def test_they_stand_aside_for_a_function_that_a_script_has_replaced(name):
    script = "import unittest.mock as m, tablelaw.analysis.compiled as c; {}; print(bool(c.entries()))"
    for change, in_c in (("pass", "True"), (f"m.patch('tablelaw.{name}', lambda *given: 0).start()", "False")):
        assert subprocess.check_output([sys.executable, "-c", script.format(change)], text=True).strip() == in_c


@pytest.mark.parametrize(("in_c", "seconds", "said"), [(False, 30, True), (False, 1, False), (True, 30, False)])
def test_a_long_run_in_python_says_that_it_could_be_quicker(in_c, seconds, said):
    data = simulate(sample_fight(Config("pf1")), 1) | {"compiled": in_c, "seconds": seconds}
    assert any("C compiler" in note for note in simulation_report(data).notes) == said
