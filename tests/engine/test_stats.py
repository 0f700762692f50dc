import gc
from random import Random

from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect, Ends, Modifier
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.catalog import assemble
from tablelaw.rules.d20.attack.blow import How
from tablelaw.rules.d20.attack.command import Attack
from tablelaw.sheets.sheet import Sheet


def someone():
    who = Creature("ayla", Sheet(name="Ayla"), "heroes")
    who.bind(assemble(Config("pf1")))
    return who


def test_stats_follow_any_run_of_changes(monkeypatch):
    monkeypatch.setattr("tablelaw.engine.state.stats.VARIANTS_KEPT", 30)
    who, source, names = someone(), Random(1), ("shaken", "prone", "sickened")
    for _ in range(1_000):
        name, way = source.choice(names), source.randrange(4)
        if way == 0:
            who.add(Effect(name, ends=source.choice((None, Ends(1)))))
        elif way == 1:
            who.keep("a rule", *source.sample(names, source.randrange(3)))
        else:
            who.remove(name)
        fresh = Stats(who.stats.rules, who.sheet, False, who.effects)
        assert (who.stats.conditions, who.stats.kept, who.stats.timed) == (fresh.conditions, fresh.kept, fresh.timed)


def test_ever_new_effects_do_not_pile_up(monkeypatch):
    monkeypatch.setattr("tablelaw.engine.state.stats.VARIANTS_KEPT", 20)
    who = someone()
    who.add(Effect("prone"))
    for value in range(500):
        twin = who.copy()
        twin.add(Effect("blessed", modifiers=(Modifier("luck", value),)))
        assert twin.stats["luck"] == value
    gc.collect()
    assert sum(isinstance(each, Stats) and each.base is who.stats.base for each in gc.get_objects()) <= 22


def test_an_attack_lists_its_circumstances_as_how_does():
    for field in How.__struct_fields__:
        assert Attack("ayla", (), **{field: 2})._how() == How(**{field: 2})
