"""Conditions and modifiers can be put on a creature, for a time or until they are taken off."""

import re
from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from tablelaw.dice import parse
from tablelaw.engine.commands import MAX_LABEL, Command, Whoever, Word
from tablelaw.engine.narration import veil
from tablelaw.engine.rolls import BEFORE_ROLL, Roll
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect, Modifier
from tablelaw.engine.state.stats import STACKING, Part
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.naming import gm_speaks_for_others, in_sight, named
from tablelaw.rules.core.immunities import SPELLINGS, immunities
from tablelaw.rules.core.steps import AFFLICTED, Marked
from tablelaw.rules.core.story.bearing import begins_and_ends
from tablelaw.rules.core.story.news import noticed, settle
from tablelaw.rules.core.time.clock import lapse
from tablelaw.rules.core.time.durations import rounds_or_span, write_span
from tablelaw.text import listed, one_line, pick, plain_dashes, slug

rule = Rule("effects", __doc__)
rule.fills(SPELLINGS, {})
rule.names("condition")(lambda who: who.stats.rules[CONDITIONS])

STAT_IN_WORDS: Slot[Callable[[str, str], str]] = Slot(
    "what the story calls a stat", lambda root, detail: f"{root} ({detail})" if detail else root
)


def in_words(rules: Ruleset, modifier: Modifier) -> str:
    """For the story: `+2 morale attack against evil`."""
    root, _, detail = modifier.stat.replace("-", " ").replace("_", " ").partition(".")
    proviso = f"if {' and '.join(modifier.when)}".replace(".", " ") if modifier.when else ""
    proviso = re.sub(r"^if (?:against|other|target) ", "against ", proviso).replace(
        "against marked", "against the marked foe"
    )
    name = rules[STAT_IN_WORDS](root, detail)
    return " ".join(filter(None, (f"{modifier.value:+}", modifier.type, name, proviso)))


def _proofs(who: Creature) -> set[str]:
    return {who.sheet.type, *who.sheet.immune, *immunities(who.stats)}


def immune(who: Creature, name: str) -> bool:
    condition = who.stats.rules[CONDITIONS].get(name)
    return condition is not None and not _proofs(who).isdisjoint((name, *condition.spares))


def afflict(table: Table, who: Creature, effect: Effect, regardless: bool = False) -> None:
    """Put an effect on a creature and tell of it. A condition on top of one that it worsens becomes the worse."""
    if immune(who, effect.name) and not regardless:
        phrase = table.rules[CONDITIONS][effect.name].phrase or effect.name
        table.tell(f"{who.name} is not {phrase}{veil(who, ', being immune')}.", who, kind="fate")
        return
    if condition := table.rules[CONDITIONS].get(effect.name):
        worse = [result for present, result in condition.worsens.items() if who.bears(present)]
        effect = replace(effect, name=worse[-1]) if worse else effect
    who.add(effect)
    if table.listening and not effect.quiet:
        details = [
            *(in_words(table.rules, each) for each in effect.modifiers),
            *filter(None, [effect.amount, effect.note]),
        ]
        rounds = effect.ends.round - table.world.clock if effect.ends else 0
        text = f"{who.name} {begins_and_ends(table, who, effect)[0]}"
        text += f" ({', '.join(details)})" if details and slug(", ".join(details)) != slug(effect.name) else ""
        text += f" for {write_span(rounds)}." if rounds > 0 else "."
        table.tell(text, who, secret=not noticed(who, effect.name), kind="fate")
    AFFLICTED.run(table, who, Marked(who, effect))
    settle(table, who)


@rule.on(BEFORE_ROLL, order=Phase.EARLIER, when=lambda stats: any(effect.once for effect in stats.effects))
def use_up_effects_for_one_roll(table: Table, roll: Roll) -> None:
    against = ("", roll.against.id) if roll.against else ("",)
    taken = roll.who.drop(lambda effect: effect.once == roll.kind and effect.against in against)
    parts = [Part(each.value, effect.name, each.type) for effect in taken for each in effect.modifiers]
    for part in table.rules[STACKING](parts):
        roll.add(part.value, part.source)
        roll.lasting += part.value


@rule.command("effect", group="Roll", example='effect ayla bless --rounds 10 --modifier "+1 morale attack"')
class PutEffect(Command, frozen=True):
    """Put a condition, a modifier such as "+2 morale attack" or an effect of your own on one creature or several."""

    name: Whoever
    condition: Annotated[str, Word(names="condition", longest=MAX_LABEL)]
    rounds: Annotated[str | int | None, Word("How many rounds it lasts, as a number or dice.")] = None
    span: Annotated[str, Word("How long it lasts, such as 10m or 1d4r.", flag="for")] = ""
    modifier: Annotated[tuple[str, ...], Word("A modifier that comes with it.")] = ()
    amount: Annotated[str, Word("For a condition that has one, such as the dice of a bleed.")] = ""
    custom: Annotated[bool, Word("It is a label of your own, with no rules.")] = False
    off: Annotated[bool, Word("Take it off.")] = False

    def perform(self, table: Table) -> None:
        chosen = named(table, (self.name,), lambda who: in_sight(table.world, who))
        gm_speaks_for_others(table, self.name, chosen)
        name = one_line(plain_dashes(self.condition)).lower()
        modifiers = [table.rules.modifier(text) for text in self.modifier]
        if name.startswith(("+", "-")):
            modifiers += map(table.rules.modifier, name.split(","))
            name = ", ".join(in_words(table.rules, each) for each in modifiers[len(self.modifier) :]).lower()
        book = table.rules[CONDITIONS]
        name = next((key for key, each in book.items() if name and each.phrase == name and name not in book), name)
        if self.off:
            for who in [who for who in chosen if who.bears(name)] or chosen:
                self._take_off(table, who, name)
            return
        if not name or slug(name) in map(slug, book) or not (modifiers or self.custom):
            name = pick(name, book, "condition")
        rounds = rounds_or_span(table, min(chosen, key=lambda who: who.hidden), self.rounds, self.span)
        ends = table.world.after(rounds) if rounds else None
        amount = parse(self.amount).text if self.amount else ""
        for who in chosen:
            if name not in book:  # the same effect again starts its time anew
                who.drop(lambda effect: effect.name == name)
            insisted = len(chosen) == 1 or table.forced  # among several, the immune are passed over
            if insisted and immune(who, name):
                table.forbid(f"{who.name} cannot be {name}", rule.name)
            afflict(table, who, Effect(name, modifiers=tuple(modifiers), ends=ends, amount=amount), regardless=insisted)

    @staticmethod
    def _take_off(table: Table, who: Creature, typed: str) -> None:
        present = [*who.stats.conditions, *(effect.name for effect in who.effects)]
        name = typed if typed in present else pick(typed, present, f"effect on {who.name} called")
        lapse(table, who, who.drop(lambda effect: effect.name == name))
        if who.bears(name):
            others = listed(other for other in who.stats.conditions if other != name) or "its figures"
            raise Refusal(f"{who.name} stays {name} because of {others}.", "Change that, or use {set}.")
