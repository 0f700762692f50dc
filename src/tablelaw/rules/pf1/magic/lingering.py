"""A spell's modifiers and conditions last as long as it does. Casting it again starts its time anew.

Effects with numbers are applied, and the rest is a named effect for the GM to narrate.
"""

from functools import partial

import msgspec
from msgspec.structs import replace

from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import Effect, Ends
from tablelaw.engine.narration import veil
from tablelaw.engine.phases import Phase
from tablelaw.engine.rolls import BEFORE_ROLL, Roll
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.effects import afflict
from tablelaw.rules.core.harm import Harm, inflict
from tablelaw.rules.core.own_entries import FLAGS
from tablelaw.rules.core.steps import EXPIRED, TURN_END, TURN_START, Marked
from tablelaw.rules.core.time.actions import take_action
from tablelaw.rules.core.time.clock import lapse
from tablelaw.rules.core.time.durations import read_span
from tablelaw.rules.d20.attack.attacks import target_named
from tablelaw.rules.d20.attack.blow import DECLARE, MISS, STRUCK, Blow
from tablelaw.rules.d20.uses import POWERS, Power, Powers, Use
from tablelaw.rules.pf1.magic.contact import AFFECTED, ASSAILED, Casting, Contact
from tablelaw.rules.pf1.magic.reaching import is_harmless, resists, unleash
from tablelaw.rules.pf1.magic.spellbook import count

rule = Rule(
    "spell-effects",
    __doc__,
    needs=["spells", "conditions"],
    rulings=[
        "Damage that repeats is dealt at once, and then at the start of each of the target's turns.",
        "A spell that allows a new save each round has it at the end of the target's turn.",
        "A spell's temporary hit points do not add to others, and those that are left end with it.",
    ],
)
rule.declares(flags=["spell repeats", "spell allows saves", "spell has a follow-up", "temporary-hp"])

rule.fills(
    FLAGS,
    {
        "no-spells": "cannot cast spells",
        "no-disarm": "cannot be disarmed",
        "ignores-concealment": "its attacks have no miss chance",
        "ends-on-attack": "from a spell: it ends once its bearer has attacked",
        "gaze-locked": "from a spell: all but the caster are concealed from it",
    },
)

# Quiet effects that keep a casting for later. Their value is how many times are left.
REPEATS, STRUGGLE, FOLLOW_UP = "spell repeats", "spell allows saves", "spell has a follow-up"


def _source(name: str) -> str:
    return f"{rule.name}/{name}"


def spells_on(who: Creature) -> list[Effect]:
    """One effect for each spell. Its value is the caster level."""
    return [effect for effect in who.effects if "spell" in effect.conditions]


def end_spell(table: Table, who: Creature, name: str) -> None:
    lapse(table, who, who.drop(lambda effect: effect.source == _source(name)))


def _keep(who: Creature, kind: str, casting: Casting, times: int, ends: Ends | None, against: str = "") -> None:
    if times > 0:
        note = msgspec.json.encode(casting).decode()
        who.add(Effect(kind, _source(casting.name), ends=ends, against=against, note=note, value=times, quiet=True))


def _kept(who: Creature, kind: str) -> list[tuple[Effect, Casting]]:
    return [(effect, msgspec.json.decode(effect.note, type=Casting)) for effect in who.effects if effect.name == kind]


def _count_down(who: Creature, kept: Effect) -> None:
    who.drop(kept.__eq__)
    if kept.value > 1:
        who.add(replace(kept, value=kept.value - 1))


@rule.on(AFFECTED)
def take_hold(table: Table, contact: Contact) -> None:
    casting, spell, target = contact.casting, contact.casting.spell, contact.target
    if target.has("dead"):
        return
    if contact.saved:
        for name in spell.saved_conditions:
            afflict(table, target, Effect(name, ends=table.world.after(1)))
        return
    for name in spell.removes:
        _remove(table, target, name)
    rounds = read_span(casting.scaled(spell.duration)) * (1 + ("extend" in casting.feats)) if spell.duration else 0
    ends = table.world.after(max(1, rounds)) if spell.duration else None
    if (ends and not casting.sequel) or spell.modifiers or spell.flags:
        _lay_on(table, contact, table.world.through_next_turn(target, rounds) if spell.once and rounds else ends)
    elif spell.note:
        table.tell(
            f"For the GM to narrate: {casting.scaled(spell.note)}.", target, secret=contact.caster.player is None
        )
    for name in spell.conditions:
        afflict(table, target, Effect(name, _source(casting.name) if ends else "", ends=ends))
    if spell.temp_hp:
        target["temp_hp"] = max(target["temp_hp"], table.roll(casting.dice(spell.temp_hp), "healing", contact.caster))
        if table.listening:
            table.tell(f"{target.name} gains temporary HP{veil(target, f': {table.shown()}')}.", target)
    _keep(target, REPEATS, casting, count(casting.scaled(spell.repeats)), ends)
    _keep(target, STRUGGLE, casting, int(spell.save_ends), ends)
    if spell.follow_up:
        holder = target if is_harmless(spell, target) else contact.caster
        holder.drop(
            lambda each: (each.name, each.source, each.against) == (FOLLOW_UP, _source(casting.name), target.id)
        )
        _keep(holder, FOLLOW_UP, casting, count(casting.scaled(spell.follow_ups)), ends, target.id)


def _remove(table: Table, who: Creature, name: str) -> None:
    """A spell or a condition. What another rule keeps on the creature is that rule's to lift."""
    lapse(table, who, who.drop(lambda each: each.name == name and each.source.partition("/")[0] in ("", rule.name)))


def _lay_on(table: Table, contact: Contact, ends: Ends | None) -> None:
    casting, spell, source = contact.casting, contact.casting.spell, _source(contact.casting.name)
    contact.target.drop(lambda effect: effect.source == source)
    modifiers = tuple([table.rules.modifier(casting.scaled(text)) for text in spell.modifiers])
    flags = ("spell", *spell.flags, *["temporary-hp"] * bool(spell.temp_hp))
    caster = casting.who if "gaze-locked" in flags else ""
    note, level = casting.scaled(spell.note), casting.caster_level
    afflict(
        table, contact.target, Effect(casting.name, source, modifiers, flags, ends, spell.once, caster, note, level)
    )


@rule.on(EXPIRED)
def take_the_rest_along(table: Table, ended: Marked) -> None:
    if "spell" in ended.effect.conditions:
        end_spell(table, ended.who, ended.effect.name)
        if "temporary-hp" in ended.effect.conditions and not ended.who.has("temporary-hp"):
            ended.who["temp_hp"] = 0


@rule.on(TURN_START, order=Phase.EARLY, when=flagged(REPEATS))
def hurt_again(table: Table, who: Creature) -> None:
    for kept, casting in _kept(who, REPEATS):
        spell = casting.spell
        _count_down(who, kept)
        if spell.damage and not who.has("dead"):
            amount = table.roll(casting.dice(spell.damage), "damage", who)
            if table.listening:
                table.tell(f"Damage from {casting.name}: {veil(who, table.shown(), str(amount))}", who)
            inflict(table, Harm(who, energy={spell.type: max(0, amount)}, nonlethal=spell.nonlethal))
            who.used["ongoing damage"] = 1


@rule.on(TURN_END, when=flagged(STRUGGLE))
def struggle(table: Table, who: Creature) -> None:
    for _, casting in _kept(who, STRUGGLE):
        if resists(table, casting, who, casting.spell.save or "will", casting.dc):
            end_spell(table, who, casting.name)


rule.names("ability")(lambda who: [casting.name for _, casting in _kept(who, FOLLOW_UP)])


@rule.on(POWERS, order=Phase.LATE, when=flagged(FOLLOW_UP))
def offer_follow_ups(table: Table, powers: Powers) -> None:
    for kept, casting in _kept(powers.who, FOLLOW_UP):
        powers.found[casting.name] = Power(run=partial(_follow_up, kept, casting))


def _follow_up(kept: Effect, casting: Casting, table: Table, who: Creature, use: Use) -> None:
    bearer, spell = table.world.creatures.get(kept.against), casting.spell.follow_up
    if bearer is None or spell is None or all(each.source != kept.source for each in spells_on(bearer)):
        raise Refusal(f"That {casting.name} has ended.")
    if not use.off:
        targets = [target_named(table, name) for name in use.targets or (bearer.id,) * (bearer is not who)]
        if len(targets) != 1 or bearer not in (who, *targets):
            raise Refusal(f"Name {'one target' if bearer is who else bearer.name} for {casting.name}.")
        take_action(table, who, use.kind(spell.action), openly=True)
        table.tell(f"{who.name} uses {casting.name} on {targets[0].name}.", who, *targets)
        unleash(table, replace(casting, who=who.id, spell=spell, sequel=True), targets)
    _count_down(who, kept)
    if use.off or kept.value == 1:
        who.drop(lambda effect: (effect.name, effect.source, effect.against) == (FOLLOW_UP, kept.source, bearer.id))
        end_spell(table, bearer, casting.name)


@rule.on(BEFORE_ROLL, order=Phase.FIRST, when=flagged("ignores-concealment"))
def see_truly(table: Table, roll: Roll) -> None:
    if isinstance(roll, Blow):
        roll.miss_chance = 0


@rule.on(DECLARE, when=flagged("gaze-locked"))
def look_only_at_the_caster(table: Table, blow: Blow) -> None:
    if any("gaze-locked" in effect.conditions and effect.against != blow.target.id for effect in blow.who.effects):
        blow.miss_chance = max(blow.miss_chance, 20)


@rule.on(MISS, when=flagged("ends-on-attack"))
@rule.on(STRUCK, when=flagged("ends-on-attack"))
def after_a_blow(table: Table, blow: Blow) -> None:
    Betrayal(blow.who.id).perform(table)


@rule.on(ASSAILED, when=flagged("ends-on-attack"))
def after_a_spell(table: Table, casting: Casting) -> None:
    table.then(Betrayal(casting.who))


@rule.task("betrayal")
class Betrayal(Task, frozen=True):
    who: str

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        lapse(table, who, who.drop(lambda effect: "ends-on-attack" in effect.conditions))
