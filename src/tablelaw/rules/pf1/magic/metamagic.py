"""A metamagic feat changes a spell, and raises the slot that it needs. The DC stays as it was, Heighten aside.

Adjustments add up, and each feat applies once. Maximized and empowered is the maximum, plus half of a normal roll. A
quickened spell is a swift action; any other metamagic takes a spontaneous caster a full round. It cannot be applied to
wands or spell-like abilities.
"""

import re
from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Outcomes
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.checking import Checker
from tablelaw.rules.core.own_entries import check_parts
from tablelaw.rules.d20.magic.casting import PAID, PLAN, Plan
from tablelaw.rules.d20.magic.each_target import ALTERED, Casting
from tablelaw.rules.d20.magic.spellbook import RANGES, count
from tablelaw.rules.pf1.magic.altered import Stated, altered, rewritten
from tablelaw.text import pick, slug
from tablelaw.toml_text import CONTENT

rule = Rule(
    "metamagic",
    __doc__,
    needs=["casting", "spells", "spellcasters", "conditions"],
    rulings=[
        "A feat that Tablelaw does not play is paid for, and the GM is reminded of what it does.",
        "Focused Spell is aimed at the first target named.",
    ],
)


class Feat(Struct, frozen=True, forbid_unknown_fields=True):
    levels: int
    condition: str = ""  # on whoever the spell damages, for as many rounds as its level
    save: Literal["", "fort", "ref", "will"] = ""  # against that, if the spell has no save of its own
    types: tuple[str, ...] = ()  # of damage, if only those bring it
    do: Outcomes = ()  # on whoever the spell affects, after its own outcomes
    text: str = ""  # what is left to the GM


METAMAGIC = Book("metamagic", Feat)
rule.fills(METAMAGIC, CONTENT / "pf1/metamagic.toml")
rule.names("metamagic")(lambda who: [name for name in who.stats.rules[METAMAGIC] if who.sheet.has(f"{name} spell")])
_REACHES = ("touch", "close", "medium", "long")
_ELEMENTS = ("acid", "cold", "electricity", "fire")


@METAMAGIC.checks
def check_feat(rules: Ruleset, name: str, feat: Feat) -> None:
    check_parts(rules, (), filter(None, [feat.condition]))
    Checker(rules, dict.fromkeys(("dc", "mod", "spell_level"), 1)).outcomes(feat.do)
    if not 0 <= feat.levels <= 9:
        raise Refusal("A metamagic feat adds 0 to 9 levels.")


def feat_called(rules: Ruleset, word: str) -> str:
    """The feat that a word such as `maximized` stands for, if any."""
    spellings = {form: name for name in rules[METAMAGIC] for form in (name, f"{name}d", f"{name}ed")}
    return spellings.get({"silenced": "silent"}.get(word, word), "")


def _read(table: Table, typed: str) -> tuple[str, str]:
    """`maximized`, `Quicken Spell` or `heighten:5`."""
    word, _, detail = typed.replace("=", ":").partition(":")
    word = slug(word).removesuffix("-spell")
    return pick(
        feat_called(table.rules, word) or word, table.rules[METAMAGIC], "metamagic feat"
    ), detail.strip().lower()


@rule.on(PLAN, order=Phase.LATE)
def apply(table: Table, plan: Plan) -> None:
    who, chosen = plan.who, [_read(table, each) for text in plan.aim.meta for each in text.split(",") if each.strip()]
    if chosen and not plan.takes_metamagic:
        table.forbid(f"Metamagic cannot be applied to a {plan.source}", rule.name)
    for name, detail in chosen:
        if name in plan.feats:
            raise Refusal(f"{name.title()} Spell applies once to a spell.")
        if plan.needs_feats and not who.sheet.has(f"{name} spell"):
            table.forbid(f"{who.name} does not have the feat {name.title()} Spell", rule.name)
        plan.feats += (name,)
        plan.added_levels += _adjust(plan, name, detail) or table.rules[METAMAGIC][name].levels
    if plan.source == "spell" and plan.level + plan.added_levels > 9:
        table.forbid(f"That would make {plan.name} a spell of level {plan.level + plan.added_levels}", rule.name)
    if "quicken" in plan.feats:
        if plan.rounds > 1:
            table.forbid(f"{plan.name.capitalize()} takes too long to be quickened", rule.name)
        plan.action, plan.time = "swift", ""
    elif chosen and plan.spontaneous and plan.action == "standard":
        plan.action = "full"


def _adjust(plan: Plan, name: str, detail: str) -> int:
    """Change the spell itself, and give the levels that are added if the book cannot say."""
    number = int(detail) if re.fullmatch(r"[0-9]", detail) else 0
    if name == "heighten":
        if number <= plan.level:
            raise Refusal(f"Heighten {plan.name} to a level above {plan.level} and up to 9, as heighten:9.")
        plan.heightened = number - plan.level
        return plan.heightened
    if name == "reach":
        if detail and not 1 <= number <= 3:
            raise Refusal("Reach adds 1 to 3 steps of range, as reach:2.")
        if plan.spell.range in _REACHES:
            further = _REACHES[_REACHES.index(str(plan.spell.range)) :][: (number or 1) + 1]
            plan.spell = replace(plan.spell, range=further[-1])
        return number
    if name == "enlarge" and plan.spell.range in _REACHES[1:]:
        plan.spell = replace(plan.spell, range=2 * count(RANGES[str(plan.spell.range)], plan.values))
    if name == "widen" and plan.spell.size:
        plan.spell = replace(plan.spell, size=2 * count(str(plan.spell.size), plan.values))
    if name == "elemental":
        if not detail:
            raise Refusal("Name the energy for Elemental Spell, as elemental:cold.")
        plan.spell = replace(plan.spell, type=pick(detail, _ELEMENTS, "energy"))
    elif detail:
        raise Refusal(f"{name.title()} Spell takes no '{detail}'.")
    return 0


@rule.on(PAID)
def remind(table: Table, plan: Plan) -> None:
    for name in plan.feats:
        if text := table.rules[METAMAGIC][name].text:
            table.tell(
                f"For the GM to apply: {name.title()} Spell. {text}",
                plan.who,
                secret=plan.who.player is None,
                kind="books",
            )


@rule.owns(ALTERED)
def alter(rules: Ruleset, casting: Casting, ability: Ability) -> Ability:
    if not casting.feats:
        return ability
    do, spell, book = ability.do, casting.spell, rules[METAMAGIC]
    for feat in [book[name] for name in casting.feats if name in book]:
        if feat.condition and (not feat.types or spell.type in feat.types):
            brought: Stated = {"apply": feat.condition, "for": f"{max(1, casting.level)}r"}
            if feat.save:  # the spell's own save serves, if it has one
                brought = (
                    {"when": ["not saved"], "then": [brought]} if spell.save else {"save": feat.save, "fail": [brought]}
                )
            do += (brought | {"if": ["dealt > 0"]},)
        do += feat.do
    return replace(ability, do=rewritten(do, partial(altered, casting)))
