"""A creature's spells by level, and its potions, wands and scrolls. Each is planned as casting it would be."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablelaw.errors import Refusal
from tablelaw.rules.core.time.durations import write_span
from tablelaw.rules.d20.magic.casting import Plan, terms
from tablelaw.rules.d20.magic.commands import Cast, castable
from tablelaw.rules.d20.magic.repertoire.carried import carried_title
from tablelaw.rules.d20.magic.repertoire.potions import Drink
from tablelaw.rules.d20.magic.spellbook import CROWDS, Spell, count, scaled
from tablelaw.rules.d20.magic.summoning import SUMMONS
from tablelaw.rules.d20.magic.sustaining import in_force
from tablelaw.rules.pf1.magic.metamagic import METAMAGIC
from tablelaw.rules.pf1.magic.scrolls import scrolls
from tablelaw.sheets.sheet import ABILITIES
from tablelaw.text import counted
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import (
    ANY_NUMBER,
    Choice,
    Deed,
    action_words,
    capital,
    joined,
    plain_choices,
    uses_left,
)

_EXTRAS = ("provokes", "bonus", "free", "caster_level", "dc")


def _planned(asking: Asking, command: Cast | Drink) -> tuple[Plan | None, str]:
    """With the first objection to it."""
    asking.table.objections.clear()
    try:
        return command.plan(asking.table), next((reason for reason, _ in asking.table.objections), "")
    except Refusal as refusal:
        return None, refusal.cause


def spells(asking: Asking) -> list[Deed]:
    who, found = asking.who, []
    for name in castable(who):
        plan, objection = _planned(asking, Cast(who.id, name))
        if plan is None:
            found.append((10, Deed(capital(name), "cast", {"spell": name}, "Others", asks=("targets", "level"))))
        elif not (plan.pool.startswith("slot.") and who.stats[plan.pool] < 1):
            deed = _of_a_plan(asking, plan, Deed(capital(name), "cast", {"spell": name}), objection)
            level = _slot_of(plan)
            if plan.source != "spell":
                found.append((-1, deed._replace(group="Spell-like abilities", left=deed.left or "at will")))
            elif objection:
                found.append((11, deed._replace(group="Not ready to cast", rare=True)))
            else:
                slots = uses_left(who, f"slot.{level}") if level and who.stats[f"slot.{level}"] else ""
                left = "" if plan.pool.startswith("slot.") else deed.left
                found.append((level, deed._replace(group=f"Level {level}" + f": {slots}" * bool(slots), left=left)))
    ending = [
        Deed(f"End {name}", "dismiss", {"spell": name}, "In force")
        for name in (in_force(who, [who, *asking.others]) if "dismiss" in asking.rules.commands else ())
    ]
    return [*ending, *(deed for _, deed in sorted(found, key=lambda each: (each[0], each[1].title)))]


def _slot_of(plan: Plan) -> int:
    return plan.level + plan.added_levels if plan.prepared_at is None else plan.prepared_at


def items(asking: Asking) -> Iterator[Deed]:
    who, rules = asking.who, asking.rules
    carried: list[tuple[str, str, Cast | Drink]] = []
    if rules.has("potions"):
        carried += [("potion", name, Drink(who.id, name)) for name in who.sheet.potions]
    if rules.has("wands"):
        carried += [("wand", name, Cast(who.id, name, wand=True)) for name in who.sheet.wands]
    if rules.has("scrolls"):
        carried += [("scroll", name, Cast(who.id, name, scroll=True)) for name in scrolls(who.stats.base)]
    for kind, name, command in carried:
        plan, objection = _planned(asking, command)
        fields = {"potion": name} if kind == "potion" else {"spell": name, kind: True}
        deed = Deed(capital(carried_title(kind, name)), command.key, fields, f"{capital(kind)}s", why=objection)
        if plan:
            deed = _of_a_plan(asking, plan, deed, objection)._replace(left=f"{max(0, who[plan.pool])} left")
        if kind == "potion":
            deed = deed._replace(asks=("feed", *[each for each in deed.asks if each in ("at", "wounds")]), aim="allies")
        yield deed


def _of_a_plan(asking: Asking, plan: Plan, deed: Deed, objection: str) -> Deed:
    who, spell = plan.who, plan.spell
    spent = (plan.pool and who[plan.pool] < plan.cost) or (plan.slot and who[f"slot.{plan.slot}"] < 1)
    silenced = not plan.from_item and who.has("no-spells")
    why = objection or "None is left" * bool(spent) or f"{who.name} cannot cast now" * silenced
    amount = scaled(spell.damage or spell.healing, plan.values)
    amount = f"heals {amount}" if amount and not spell.damage else f"{amount} {spell.type}".strip() if amount else ""
    save = f"{capital(spell.save)} DC {plan.dc}" if spell.save and not spell.harmless else ""
    time = write_span(plan.rounds) if plan.time else "" if plan.action == "standard" else action_words(plan.action)
    deed = deed._replace(
        detail=joined(amount, save, time, "for the GM to narrate" * (spell.played == "text")),
        left=uses_left(who, plan.pool),
        why=why or asking.lacks(plan.action),
        extras=_EXTRAS,
    )
    deed = aimed(deed, spell, plan.values)
    choices = {**deed.choices, "meta": _metamagic(asking, plan), **_levels(plan)}
    if spell.summons:
        family, _, level = spell.summons.rpartition(" ")
        lists = asking.rules[SUMMONS].get(family, {})
        choices["at"] = plain_choices(
            name for tier in sorted(lists, reverse=True) if tier <= level for name in lists[tier]
        )
    asks = [*deed.asks, *[name for name in ("level", "meta") if choices.get(name)]]
    asks += ["wounds"] * bool(spell.healing and asking.rules.has("wounds")) + ["defensive"] * (not plan.from_item)
    return deed._replace(asks=tuple(asks), choices=choices, extras=(*_EXTRAS, *["slot"] * bool(choices.get("slot"))))


def aimed(deed: Deed, spell: Spell, values: Mapping[str, int]) -> Deed:
    """With the targets, the choice and the dice that its spell has."""
    crowd = spell.targets in CROWDS and not spell.bolts
    alone = spell.targets == "self" or bool(spell.summons)
    most = ANY_NUMBER if crowd else 1 if alone else max(1, count(spell.bolts or spell.targets, values))
    named = spell.choices or (ABILITIES if spell.restores else ())
    chooses = bool(named or spell.summons or spell.weapon or spell.trick in ("break", "disarm", "dispel"))
    rolled = {"attack": spell.attack, "damage": spell.damage, "healing": spell.healing, "save": spell.save}
    return deed._replace(
        asks=(*["at"] * chooses, *["targets"] * (not alone), *["square"] * bool(spell.shape)),
        choices={"at": plain_choices(named)},
        most=most,
        aim="allies" if spell.harmless or spell.healing or spell.willing else "foes",
        dice=tuple(label for label, has in rolled.items() if has),
    )


def _metamagic(asking: Asking, plan: Plan) -> list[Choice]:
    if not (plan.takes_metamagic and asking.rules.has("metamagic")) or plan.prepared_at is not None:
        return []
    degrees = {
        "heighten": [Choice(str(level), f"to level {level}") for level in range(plan.level + 1, 10)],
        "reach": [Choice(str(steps), f"by {counted(steps, 'step')}") for steps in (1, 2, 3)],
    }
    book, found = asking.rules[METAMAGIC], []
    for name in [name for name in book if plan.who.sheet.has(f"{name} spell")]:
        note = "" if name in degrees else f"+{counted(book[name].levels, 'level')}"
        found.append(Choice(name, capital(name), note, degrees=tuple(degrees.get(name, ()))))
    return found


def _levels(plan: Plan) -> dict[str, list[Choice]]:
    """Those that a spell whose level varies can be cast at, or else the higher slots that could pay for it."""
    who, spell = plan.who, plan.spell
    if plan.source != "spell":
        return {}
    least = min(spell.levels.values(), default=plan.level) if spell.up_to else plan.level + 1
    levels = [
        Choice(str(level), f"Level {level}", uses_left(who, f"slot.{level}"))
        for level in range(least, (spell.up_to or 9) + 1)
        if who.stats[f"slot.{level}"]
    ]
    return {"level" if spell.up_to else "slot": levels}


def spell_terms(asking: Asking, fields: Mapping[str, Any]) -> tuple[str, str]:
    """What a casting would cost as it has been chosen, and any objection. Its targets are not looked at."""
    kept = {name: fields[name] for name in ("wand", "scroll", "meta", "slot", "level") if name in fields}
    plan, objection = _planned(asking, Cast(asking.who.id, fields.get("spell", ""), **kept))
    return capital(terms(plan)) if plan else "", objection
