"""All that a creature could do with its turn. Nothing here says what any of it is good for."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Literal, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from tablelaw.engine.abilities import Cost
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import paid_from
from tablelaw.rules.abilities.limited import usables_of
from tablelaw.rules.abilities.using import is_chosen, usable_cues
from tablelaw.rules.d20.attack.attacks import FULL_ATTACK, SPREAD
from tablelaw.rules.d20.attack.options import options_of
from tablelaw.rules.d20.attack.weapons import by_name, weapons
from tablelaw.rules.d20.magic.casting import Plan
from tablelaw.rules.d20.magic.commands import Cast, castable
from tablelaw.rules.d20.magic.repertoire.potions import Drink
from tablelaw.rules.d20.magic.spellbook import CROWDS, count, look_up
from tablelaw.rules.ratings.attacks import usual_plans
from tablelaw.rules.ratings.character_points import items
from tablelaw.text import slug

AREA = 1_000  # as a number of targets: as many as an area catches
MAX_SPELLS = 30  # of a caster who may cast any on its class's list, the highest
ONWARD = 3  # the foes that a full attack is aimed at, in turn

Aim = Literal["foe", "ally", "self", "allies"]


class Move(Struct, frozen=True, eq=False):
    name: str
    kind: Callable[..., Command]
    words: dict[str, Any]  # the command's fields, but for who acts and on whom
    aim: Aim = "foe"
    field: str = "targets"  # that names the targets, if any does
    most: int = 1  # that it affects, each in full
    onward: int = 1  # that it can go on to
    spreads: bool = False  # it is worth making only with a second foe to go on to
    pool: str = ""  # that pays for it
    cost: int = 1
    attack: bool = False
    melee: bool = False
    points: bool = False  # it is paid for with what the spending tactic governs
    needs: frozenset[str] = frozenset()  # the creature must bear one of these effects

    def command(self, who: str, targets: Sequence[str], flanking: bool = False) -> Command:
        words = {"name": who, **self.words}
        if self.field == "shares":
            words["shares"] = tuple([f"{targets[0]}.{rating}" for rating in words["shares"]])
        elif self.field and self.aim in ("foe", "ally"):
            words[self.field] = tuple(targets) if self.field == "targets" else targets[0]
        return self.kind(**words, flanking=True) if flanking else self.kind(**words)

    def affordable(self, who: Creature) -> bool:
        if self.needs and self.needs.isdisjoint([effect.name for effect in who.effects]):
            return False
        return not self.pool or who[self.pool] >= self.cost


def named(table: Table, who: Creature, kind: str) -> list[str]:
    """What the rules let it give for a command's field."""
    namers = [namer for rule in table.rules.active.values() for each, namer in rule.namers if each == kind]
    return list(dict.fromkeys(name for namer in namers for name in namer(who)))


def attacks(table: Table, who: Creature) -> Iterator[Move]:
    """With each weapon, and no option. A full attack is named for all the weapons that it holds."""
    attack, routines = table.rules.commands.get("attack"), set[str]()
    for name in named(table, who, "weapon") if attack else ():
        assert attack
        move = Move(name, attack, {"weapon": name}, attack=True)
        if "full" not in attack.__struct_fields__:
            yield move
            continue
        weapon = by_name(who.stats)[name]
        move = replace(move, melee=not weapon.ranged, most=AREA if table.rules[SPREAD](who, weapon) else 1)
        yield move
        held = [weapons(who.stats)[swing.weapon] for swing in table.rules[FULL_ATTACK](who.stats, weapon)]
        names = list(dict.fromkeys(each.name.lower() for each in held))
        routine = " + ".join(names) if len(names) > 1 else name
        if move.most == 1 and routine not in routines:
            routines.add(routine)
            yield replace(move, name=routine, words=move.words | {"full": True}, onward=ONWARD)


def refinements(table: Table, who: Creature) -> Iterator[Callable[[Move], Move]]:
    """Each adds one option to an attack."""
    known = table.rules.commands["attack"].__struct_fields__
    if "stack" in known and table.rules.has("stack"):
        for name in dict.fromkeys(name for pair in who.sheet.stacks for name in pair):
            yield from (partial(_stacked, field, name) for field in ("stack", "damage_stack"))
        yield from (partial(_stacked, field, "best") for field in ("damage_stack", "stack"))
    elif table.rules.has("attack-options"):
        for name, cue in options_of(who).items():
            spreads = any("spread" in outcome for outcome in cue.ability.do)
            yield partial(_using, name, paid_from(who, name, cue.ability.cost), spreads)


def _using(option: str, pool: str, spreads: bool, move: Move) -> Move:
    using = (*move.words.get("using", ()), option)
    name = f"{move.name} {'and' if using[1:] else 'with'} {option}"
    move = replace(move, name=name, words=move.words | {"using": using}, pool=move.pool or pool)
    return replace(move, onward=2, spreads=True) if spreads else move


def _stacked(field: str, ability: str, move: Move) -> Move:
    words = move.words | {field: ability}
    rolls = [roll for each, roll in (("stack", "attack"), ("damage_stack", "damage")) if each in words]
    cost = sum(words.get(each) == "best" for each in ("stack", "damage_stack"))
    name = f"{words['weapon']} (stacked on {' and '.join(rolls)})"
    return replace(move, name=name, words=words, pool="resolve" * bool(cost), cost=cost, points=bool(cost))


def others(table: Table, who: Creature) -> list[Move]:
    """Its spells, powers, potions and trained maneuvers, and whatever commands plug-ins give it."""
    spells = list(_spells(table, who))
    trained = [f"-{slug(text)}-" for text in (*who.sheet.feats, *who.sheet.special)]
    drilled = [move for move in maneuvers(table, who) if any(f"-{slug(move.name)}-" in text for text in trained)]
    found = [*powers_of(table, who), *drilled, *_plugged_in(table), *spells]
    return [*found, *(_of_ratings(table, who) if table.rules.game == "ratings" else _potions(table, who))]


def maneuvers(table: Table, who: Creature) -> Iterator[Move]:
    maneuver = table.rules.commands.get("maneuver")
    for kind in named(table, who, "maneuver") if maneuver else ():
        assert maneuver
        if kind != "tie":  # nobody is taken to have a rope
            yield Move(kind.replace("-", " "), maneuver, {"kind": kind}, field="target", melee=True)


def are_linked(who: Creature, other: Creature) -> bool:
    """As the two in a hold are."""
    return not {each.id for each in who.effects if each.id}.isdisjoint([each.id for each in other.effects])


def _with_choices(move: Move, choices: Sequence[str]) -> list[Move]:
    return [replace(move, name=f"{move.name} ({at})", words=move.words | {"at": at}) for at in choices] or [move]


def powers_of(table: Table, who: Creature, spells_too: bool = False) -> Iterator[Move]:
    use, known = table.rules.commands.get("use"), usable_cues(who)
    casts = set(castable(who)) if table.rules.has("cast") and not spells_too else set()
    usables = usables_of(table, who)
    for name, usable in usables.items() if use else ():
        assert use
        move, cue = Move(name, use, {"ability": name}, pool=usable.pool), known.get(name)
        if cue is None:
            if usable.run and name not in casts and name == next(key for key in usables if usables[key] == usable):
                yield from (replace(move, aim=aim) for aim in ("foe", "ally", "self"))
            continue
        ability, wanted = cue.ability, cue.ability.targets
        at_will = ability.cost == Cost()  # so one with triggers of its own, as blood drain has, is left to those
        if not (ability.do and is_chosen(ability)) or (at_will and ability.triggers):
            continue
        scene = cue.scene(table, who, who)
        most = scene.number(wanted.count) or AREA if wanted.count != "" else AREA if wanted.shape else 1
        move = replace(move, most=1 if wanted.bolts else most, cost=scene.number(ability.cost.points))
        aims: tuple[Aim, ...] = ("foe", "ally")
        if wanted.who in ("self", "mark"):
            aims = ("self",)
        elif wanted.who == "allies":
            aims = ("allies",) if wanted.count == "" else ("ally",)
        for aim in aims:
            yield from _with_choices(replace(move, aim=aim), ability.choices)


def plan_of(table: Table, command: Cast | Drink) -> Plan | None:
    """If the rules know it and play it within a round, and it needs no creature from the bestiary."""
    try:
        plan = command.plan(table)
    except Refusal:
        return None
    spell = plan.spell
    known = spell.damage or spell.healing or look_up(table.creature(command.name).stats, plan.name)
    return plan if known and spell.played != "text" and not spell.summons and plan.time in ("", "1r") else None


def _spells(table: Table, who: Creature) -> Iterator[Move]:
    if not table.rules.has("cast"):
        return
    sheet = who.sheet
    casts = [Cast(who.id, name) for name in castable(who)] + [Cast(who.id, name, wand=True) for name in sheet.wands]
    plans = [(cast, plan) for cast in casts if (plan := plan_of(table, cast))]
    plans = [(cast, plan) for cast, plan in plans if not plan.pool or who.stats[plan.pool] >= plan.cost]
    if not (sheet.spells or sheet.spell_lists):
        ranked = sorted(plans, key=lambda each: (each[1].source == "spell", not each[1].spell.healing, -each[1].level))
        plans = ranked[:MAX_SPELLS]
    for cast, plan in sorted(plans, key=lambda each: (each[0].wand, each[1].level)):
        spell = plan.spell
        crowd = "1" if spell.bolts or spell.targets == "self" else str(AREA) if spell.targets in CROWDS else ""
        most = max(1, count(crowd or spell.targets, plan.casting().values))
        words = {"spell": cast.spell, "wand": cast.wand}
        move = Move("wand of " * cast.wand + cast.spell, Cast, words, most=most, pool=plan.pool, cost=plan.cost)
        aims: list[Aim] = ["self" if spell.targets == "self" else "ally" if spell.harmless or spell.healing else "foe"]
        if spell.willing and aims == ["foe"]:
            aims.append("ally")
        for aim in aims:
            yield from _with_choices(replace(move, aim=aim), () if spell.default else spell.choices)


def _potions(table: Table, who: Creature) -> Iterator[Move]:
    for name in who.sheet.potions if table.rules.has("potions") else ():
        if plan := plan_of(table, Drink(who.id, name)):
            title = name if plan.unit == "serum" else f"potion of {name}"
            yield Move(title, Drink, {"potion": name}, "ally", "feed", pool=plan.pool)


def _of_ratings(table: Table, who: Creature) -> Iterator[Move]:
    commands, sheet = table.rules.commands, who.sheet
    if "treat" in commands and "healing" in (*sheet.ratings, *sheet.cp, *sheet.links):
        treat = Move("healing", commands["treat"], {}, "ally", "patient")
        yield treat
        yield replace(treat, name="healing (stacked)", words={"stack": "best"}, pool="resolve", points=True)
    if "boost" not in commands:
        return
    for name in named(table, who, "potion"):
        yield Move(name, commands["drink"], {"potion": name}, "self", pool=f"dose.{slug(name)}")
    allies = [each for each in table.world.creatures.values() if each.side == who.side]
    plans = [usual_plans(each.stats, weapon) for each in allies for weapon in named(table, each, "weapon")[:1]]
    rolled = {tuple(dict.fromkeys(filter(None, (hit.rating, harm.rating, harm.pair)))): 0 for hit, harm in plans}
    for spell in sheet.links:
        if slug(spell) not in ("healing", "defense", *items(who.stats)):
            for ratings in rolled:
                yield Move(spell, commands["boost"], {"ability": spell, "shares": ratings}, "ally", "shares")


def _plugged_in(table: Table) -> Iterator[Move]:
    """Commands for players that need only a creature to act, and perhaps one to act on."""
    offered = [pair for rule in table.rules.active.values() for pair in rule.commands.items()]
    for words, kind in [pair for pair in offered if not pair[1].__module__.startswith("tablelaw.")]:
        needed = [each.name for each in fields(kind) if each.default is NODEFAULT and each.default_factory is NODEFAULT]
        if not kind.for_players or needed[:1] != ["name"] or len(needed) > 2:
            continue
        if len(needed) == 1:
            yield Move(words, kind, {}, "self", "")
            continue
        word = getattr(get_type_hints(kind, include_extras=True)[needed[1]], "__metadata__", [None])[0]
        if getattr(word, "names", "") == "creature":
            yield from (Move(words, kind, {}, aim, needed[1]) for aim in ("foe", "ally"))
