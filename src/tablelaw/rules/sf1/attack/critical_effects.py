"""A critical also brings the weapon's critical effect, such as burn, bleed, knockdown, staggered or wound."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tablelaw.engine.abilities import Origin, Outcomes
from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.checking import Checker, place
from tablelaw.rules.abilities.language.formulas import as_prose
from tablelaw.rules.abilities.outcomes import play
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.d20.attack.blow import STRUCK, Blow
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.toml_text import CONTENT

rule = Rule(
    "critical-effects",
    __doc__,
    needs=["sf1-criticals", "sf1-conditions", "checks"],
    rulings=[
        "A blow that deals no damage has no effect. Where a line offers a choice, the first is taken.",
        "A DC that the line leaves out is 10, plus half the attacker's level, plus Dexterity or, in melee, Strength.",
        "A severe wound takes the higher of its two rolls.",
        "An effect that needs a map or an item level, such as arc, is named for the GM to apply.",
    ],
)
rule.rolls(wound=20, duration=None)


class CriticalEffect(Struct, frozen=True, forbid_unknown_fields=True):
    condition: str = ""
    modifiers: tuple[str, ...] = ()
    amount: str = ""  # dice, unless the weapon states its own
    save: Literal["", "fort", "ref", "will"] = ""
    rounds: str = ""  # dice; with none it lasts until it is ended
    wound: int = 0  # the highest d20 of a wound that gives it
    text: str = ""  # for the GM to apply
    do: Outcomes = ()


EFFECTS = Book("critical-effects", CriticalEffect)
rule.fills(EFFECTS, CONTENT / "sf1/critical_effects.toml")

_LINE = re.compile(r"(severe wound|[a-z]+) ?([1-9]\d?d[1-9]\d?(?:\+\d{1,2})?|[1-9]\d?\b)?")
_DC = re.compile(r"dc ?(\d{1,3})")


@rule.on(STRUCK, when=lambda stats: any(weapon.attack.critical for weapon in weapons(stats)))
def follow_through(table: Table, blow: Blow) -> None:
    who, text = blow.who, blow.weapon.attack.critical.lower()
    if not (blow.critical and text and blow.dealt > 0) or blow.target.has("dead"):
        return
    line, stated = _LINE.match(text), _DC.search(text)
    if line and (line[1] in table.rules[EFFECTS] or line[1] in ("wound", "severe wound")):
        usual = 10 + who.stats["level"] // 2 + who.stats["mod.dex" if blow.weapon.ranged else "mod.str"]
        table.then(Aftermath(who.id, blow.target.id, line[1], line[2] or "", int(stated[1]) if stated else usual))
    else:
        table.tell(f"For the GM to apply: critical {text}.", who, secret=who.player is None, kind="books")


@rule.task("critical effect")
class Aftermath(Task, frozen=True):
    who: str
    target: str
    name: str
    amount: str
    dc: int

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), table.creature(self.target)
        if not target.has("dead"):
            origin = Origin(who.id, self.name, values={"dc": self.dc})
            play(Scene(table, who, target, origin), target, outcomes_of(table.rules[EFFECTS], self.name, self.amount))


def outcomes_of(book: Mapping[str, CriticalEffect], name: str, amount: str) -> Outcomes:
    """What a critical effect does. `amount` is the weapon's own."""
    if name in book:
        return _as_outcomes(book[name], amount)
    rows = []
    for part, effect in sorted(book.items(), key=lambda entry: entry[1].wound):
        told = {"tell": f"The wound is to {{target}}'s {as_prose(part)}."}
        rows += [{"upto": effect.wound, "do": [told, *_as_outcomes(effect, amount)]}] if effect.wound else []
    return (
        {"chart": "2d20kh1" if name == "severe wound" else "1d20", "label": "wound", "rows": [*rows, {"upto": 21}]},
    )


def _as_outcomes(effect: CriticalEffect, amount: str) -> Outcomes:
    do: list[dict[str, Any]] = []
    if effect.text:
        do.append({"tell": f"For the GM to apply to {{target}}: {as_prose(effect.text)}."})
    if effect.condition:
        lasting = {"apply": effect.condition, "modifiers": effect.modifiers, "amount": amount or effect.amount}
        lasting["stacks"] = "add"
        timed = {"roll": effect.rounds, "label": "duration", "then": [lasting | {"for": "{rolled, min 1}r"}]}
        do.append(timed if effect.rounds else lasting)
    whole = (*do, *effect.do)
    return ({"save": effect.save, "fail": whole},) if effect.save else whole


@EFFECTS.checks
def check_outcomes(rules: Ruleset, name: str, effect: CriticalEffect) -> None:
    with place("do"):
        Checker(rules, {}, ("dc",)).outcomes(effect.do)
