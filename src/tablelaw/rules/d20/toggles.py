"""`use` switches a sheet's toggles on and off. While one is on, its modifiers apply and its rounds run down."""

from collections.abc import Iterator

from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import ROUNDS_OF
from tablelaw.rules.abilities.powers import GRANTS, Entry
from tablelaw.rules.core.steps import ENLIST
from tablelaw.sheets.sheet import Toggle

rule = Rule(
    "toggles",
    __doc__,
    needs=["uses"],
    rulings=[
        "A round is spent on switching it on, and another at the start of each of its owner's turns.",
        "It ends when its rounds run out or its owner falls. Switching it off is no action, and needs no turn.",
        "A toggle that is also among the sheet's daily uses spends one each time that it is switched on.",
    ],
)


def as_ability(name: str, toggle: Toggle) -> Entry:
    rounds = {} if toggle.rounds is None else {"pool": name + ROUNDS_OF, "uses": toggle.rounds}
    return {
        "like": "",
        "cost": {"action": toggle.action, "upkeep": True, **rounds},
        "targets": {"who": "self"},
        "do": [{"apply": name, "modifiers": toggle.modifiers, "ends": ["link"], "stacks": "anew", "rule": rule.name}],
    }


@rule.defines(GRANTS, "toggles")
def on_its_sheet(stats: Stats) -> Iterator[tuple[str, Entry]]:
    for name, toggle in stats.sheet.toggles.items():
        yield name, as_ability(name, toggle)


@rule.on(ENLIST, order=Phase.EARLY, when=lambda stats: stats.sheet.toggles)
def check_modifiers(table: Table, who: Creature) -> None:
    for name, toggle in who.sheet.toggles.items():
        try:
            for text in toggle.modifiers:
                table.rules.modifier(text)
        except Refusal as refusal:
            raise Refusal(f"In {who.name}'s {name}, {refusal}") from None
