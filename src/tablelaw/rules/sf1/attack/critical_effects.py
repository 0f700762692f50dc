"""A critical also brings the weapon's critical effect, such as burn, bleed, knockdown, staggered or wound."""

import re
from typing import Literal

from msgspec import Struct

from tablelaw.dice import parse
from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect
from tablelaw.engine.parts import Book
from tablelaw.engine.rolls import attempt
from tablelaw.engine.rule import Rule
from tablelaw.engine.table import Table, Void
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.d20.attack.blow import STRUCK, Blow
from tablelaw.rules.d20.attack.weapons import weapons
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.d20.scores import D20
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
        table.tell(f"For the GM to apply: critical {text}.", who, secret=who.player is None)


@rule.task("critical effect")
class Aftermath(Task, frozen=True):
    who: str
    target: str
    name: str
    amount: str
    dc: int

    def perform(self, table: Table) -> None:
        who, target = table.creature(self.who), table.creature(self.target)
        effect = table.rules[EFFECTS].get(self.name) or self._wound(table, who, target)
        if target.has("dead") or (effect.save and attempt(table, saving_throw(table, target, effect.save, self.dc))):
            return
        if effect.text:
            table.tell(f"For the GM to apply to {target.name}: {effect.text}.", target)
        if effect.condition:
            ends = table.world.after(_duration(table, who, effect.rounds)) if effect.rounds else None
            modifiers = tuple(map(table.rules.modifier, effect.modifiers))
            afflict(
                table, target, Effect(effect.condition, "", modifiers, ends=ends, note=self.amount or effect.amount)
            )

    def _wound(self, table: Table, who: Creature, target: Creature) -> CriticalEffect:
        die = max([table.roll(D20, "wound", who) for _ in range(2 if self.name == "severe wound" else 1)])
        for place, effect in sorted(table.rules[EFFECTS].items(), key=lambda entry: entry[1].wound):
            if die <= effect.wound:
                if table.listening:
                    table.tell(f"Wound roll {die}: {target.name}'s {place}.", who, target)
                return effect
        raise Void


def _duration(table: Table, who: Creature, rounds: str) -> int:
    return int(table.roll(parse(rounds), "duration", who))  # the clock needs a plain number
