import pytest

from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Modifier
from tablelaw.engine.state.stats import flagged
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.sheets.sheet import Sheet


def rules_of(*rules, **config):
    return Ruleset(Config("test", **config), rules, "pf1")


def someone(rules):
    who = Creature("nim", Sheet(name="Nim"), "foes")
    who.bind(rules)
    return who


def test_a_missing_need_names_both_rules():
    with pytest.raises(Refusal, match="riposte needs parry"):
        rules_of(Rule("riposte", "", needs=["parry"]))


def test_two_owners_of_a_slot_are_both_named():
    slot, first, second = Slot("who goes first", None), Rule("oldest", ""), Rule("tallest", "")
    first.owns(slot)(1), second.owns(slot)(2)
    with pytest.raises(Refusal, match="oldest and tallest conflict: both decide who goes first"):
        rules_of(first, second)


def test_a_replacement_puts_a_rule_to_sleep_and_meets_needs_for_it():
    slot, old, new = Slot("who goes first", None), Rule("oldest", ""), Rule("tallest", "", replaces=["oldest"])
    old.owns(slot)(1), new.owns(slot)(2)
    rules = rules_of(old, new, Rule("heir", "", needs=["oldest"]))
    assert rules[slot] == 2
    assert list(rules.active) == ["heir", "tallest"]


def test_hooks_run_in_order_and_only_for_those_they_apply_to():
    step, rule, heard = Step("shout"), Rule("echo", ""), []
    rule.on(step, order=5)(lambda table, word: heard.append(f"late {word}"))
    rule.on(step, when=flagged("loud"))(lambda table, word: heard.append(f"loud {word}"))
    rules = rules_of(rule)
    who, table = someone(rules), Table(World(), rules)
    step.run(table, who, "a")
    who.add(Effect("loud"))
    step.run(table, who, "b")
    assert heard == ["late a", "loud b", "late b"]


def test_a_stat_is_explained_and_follows_its_effects_in_a_copy_alone():
    rule = Rule("grit", "")
    rule.derives("save")(lambda stats, total: total.add(2, "grit"))
    who = someone(rules_of(rule))
    twin = who.copy()
    twin.add(Effect("ward", modifiers=(Modifier("save.will", 3),)))
    assert [str(part) for part in twin.stats.parts("save.will")] == ["+2 grit", "+3 ward"]
    assert (who.stats["save.will"], twin.stats["save.will"], twin.stats["save.ref"]) == (2, 5, 2)


@pytest.mark.parametrize(
    ("default", "choices", "typed", "value"),
    [
        (True, (), "OFF", False),
        (3, (), "12", 12),
        (0.25, (), "0.5", 0.5),
        (3, ("spell-level",), "spell", "spell-level"),
    ],
)
def test_a_setting_reads_as_its_type(default, choices, typed, value):
    rule = Rule("wands", "")
    setting = rule.setting("factor", default, "", *choices)
    assert rules_of(rule)[setting] == default
    assert rules_of(rule, settings={"wands.factor": typed})[setting] == value


@pytest.mark.parametrize("typed", ["many", "-1", "nan", "1e9"])
def test_a_setting_refuses_what_is_not_its_type(typed):
    with pytest.raises(Refusal, match=r"wands\.share"):
        Rule("wands", "").setting("share", 0.25, "").read(typed)
