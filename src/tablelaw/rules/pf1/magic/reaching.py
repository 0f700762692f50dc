"""A spell reaches each target in turn: any touch attack, spell resistance, the save, and then what it does.

Spells ignore armor and DR. An area's damage is rolled once. Positive energy harms the undead and negative energy heals
them. The mindless, the undead and plants are immune to mind-affecting spells.
"""

from collections import Counter
from collections.abc import Sequence

from tablelaw.dice import Dice, parse
from tablelaw.engine.commands import Task
from tablelaw.engine.creature import Creature
from tablelaw.engine.effects import STATS
from tablelaw.engine.rolls import Roll, attempt, make
from tablelaw.engine.rule import Rule
from tablelaw.engine.stats import Stats, derived
from tablelaw.engine.table import Table
from tablelaw.rules.core.harm import Harm, Healing, cure, inflict, living
from tablelaw.rules.d20.attack.blow import Blow, aim, blow_at, land, miss
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.rules.d20.checks import saving_throw
from tablelaw.rules.pf1.armor_class import size_modifier
from tablelaw.rules.pf1.magic.contact import AFFECTED, ASSAILED, RESIST, SAVED, Casting, Contact
from tablelaw.rules.pf1.magic.spellbook import SPELLS, Spell, count
from tablelaw.sheets.sheet import Attack
from tablelaw.toml_text import CONTENT

rule = Rule(
    "spells",
    __doc__,
    needs=["attacks", "checks", "conditions"],
    rulings=[
        "The GM names who is in range or in an area. A harmless spell needs no attack roll, and meets no resistance.",
        "Rays and missiles are dealt out to the targets in the order named, and a name given twice takes two shares.",
        "The missiles that strike one target are rolled together, and are one hit. Each ray is a blow of its own.",
        "A touch that misses is spent: the charge is not held.",
    ],
)
rule.fills(STATS, {"against": "against"})  # `+1 morale against.fear` is on saves against that descriptor
rule.fills(SPELLS, CONTENT / "pf1/spells")

_MINDLESS = ("construct", "ooze", "plant", "undead", "vermin")


def heals(spell: Spell, target: Creature) -> bool:
    if target.sheet.type == "undead" and spell.type in ("positive", "negative"):
        return spell.type == "negative"
    return bool(spell.healing)


def is_harmless(spell: Spell, target: Creature) -> bool:
    return heals(spell, target) or (spell.harmless and not spell.healing)


@derived
def _proofs(stats: Stats) -> frozenset[str]:
    """Every word by which a spell may spare it."""
    sheet = stats.sheet
    words = {sheet.type, *sheet.subtypes, *stats.flags, *(word.removesuffix(" effects") for word in sheet.immune)}
    if sheet.type in _MINDLESS or sheet.abilities.get("int", 10) is None:
        words.add("mind-affecting")
    return frozenset(words | ({"shield"} if sheet.shield == "shield spell" else set()))


def spared(spell: Spell, target: Creature) -> bool:
    proofs = _proofs(target.stats)
    return not proofs.isdisjoint((*spell.spares, *spell.descriptors)) or (
        bool(spell.only) and proofs.isdisjoint(spell.only)
    )


def unleash(table: Table, casting: Casting, targets: Sequence[Creature]) -> None:
    """Roll what the targets share, and reach them all at once."""
    spell, caster = casting.spell, table.creature(casting.who)
    bolts = count(casting.scaled(spell.bolts))
    shares = Counter(targets[bolt % len(targets)].id for bolt in range(bolts)) or {each.id: 1 for each in targets}
    amount = None
    if len(shares) > 1 and not (spell.attack or spell.bolts) and (spell.damage or spell.healing):
        seen = [each for each in targets if not each.hidden]  # destiny is judged against the mightiest
        mightiest = max(seen, key=lambda each: each.sheet.rank in ("elite", "boss"), default=None)
        amount = _roll(table, casting, caster, mightiest, bool(spell.healing))
    tasks, number = [], 1
    for key, share in shares.items():
        tasks.append(Reach(casting, key, amount, number, share))
        number += share
    table.then(*tasks)
    if not all(is_harmless(spell, each) for each in targets):
        ASSAILED.run(table, caster, casting)


def _roll(
    table: Table, casting: Casting, caster: Creature, target: Creature | None, healing: bool, times: int = 1
) -> int:
    kind, dice = "healing" if healing else "damage", casting.dice(casting.spell.damage or casting.spell.healing, times)
    roll = Roll(caster, kind, kind, dice, against=target)
    if not dice.count:
        roll.die, roll.fixed = dice.maximum, True
    if table.listening:
        roll.title = f"{kind.capitalize()} from {f'{times} bolts of ' if times > 1 else ''}{casting.name}"
    return max(0, int(make(table, roll).total))


def resists(table: Table, casting: Casting, target: Creature, save: str, dc: int) -> bool:
    """Make a saving throw against a spell. A persistent one has to be saved against twice."""
    caster = table.world.creatures.get(casting.who)
    for _ in range(1 + ("persistent" in casting.feats)):
        roll = saving_throw(table, target, save, dc)
        roll.against = caster if caster and not caster.hidden else None
        for descriptor in casting.spell.descriptors:
            if bonus := target.stats[f"against.{descriptor}"]:
                roll.add(bonus, f"against {descriptor}")
        if table.listening:
            roll.title += f" against {casting.name}"
        if not attempt(table, roll):
            return False
    return True


@rule.task("reach")
class Reach(Task, frozen=True):
    casting: Casting
    target: str
    amount: int | None = None  # if it was rolled for all the targets
    number: int = 1
    bolts: int = 1
    through: bool = False  # an earlier ray has got past its resistance

    def dice_suffix(self) -> str:
        """`damage.2` names the second ray, and for any other spell `damage.goblin-3` names a target."""
        return str(self.number) if self.casting.spell.attack and self.casting.spell.bolts else self.target

    def perform(self, table: Table) -> None:
        casting, spell = self.casting, self.casting.spell
        caster, target = table.creature(casting.who), living(table, self.target)
        focused = "focused" in casting.feats and self.number == 1
        contact = Contact(casting, caster, target, spell.save, casting.dc + 2 * focused)
        if spared(spell, target):
            table.tell(f"{target.name} is not affected by {casting.name}.", target)
        elif is_harmless(spell, target):
            if heals(spell, target):
                dice = parse(casting.scaled(spell.healing or spell.damage)).count
                cure(table, Healing(target, self._amount(table, contact, healing=True), dice, casting.at_wounds))
            AFFECTED.run(table, target, contact)
        elif spell.attack:
            self._touch(table, contact)
        elif self._gets_through(table, contact):
            if (spell.damage or spell.healing) and contact.halves:
                amount = self._amount(table, contact, healing=False) * contact.halves // 2
                harm = Harm(target, energy={spell.type: amount}, source=caster, nonlethal=spell.nonlethal)
                inflict(table, harm)
                contact.dealt = harm.dealt
            AFFECTED.run(table, target, contact)

    def _amount(self, table: Table, contact: Contact, healing: bool) -> int:
        if self.amount is not None:
            return self.amount
        return _roll(table, self.casting, contact.caster, contact.target, healing, self.bolts)

    def _gets_through(self, table: Table, contact: Contact) -> bool:
        target = contact.target
        if not self.through:
            RESIST.run(table, target, contact)
        if contact.save and not contact.stopped:
            contact.saved = resists(table, self.casting, target, contact.save, contact.dc)
            if contact.saved:
                contact.halves = ("negates", "half", "partial").index(self.casting.spell.on_save)
            SAVED.run(table, target, contact)
        return not contact.stopped

    def _touch(self, table: Table, contact: Contact) -> None:
        casting, spell, target = self.casting, self.casting.spell, contact.target
        dice = casting.dice(spell.damage or spell.healing) if spell.damage or spell.healing else None
        blow = _touch_attack(contact, dice)
        hit = aim(table, blow)
        if not hit:
            miss(table, blow)
        elif self._gets_through(table, contact):
            if contact.halves:
                if dice and contact.halves == 1:
                    blow.weapon = _touch_attack(contact, parse(f"({dice})/2")).weapon
                land(table, blow)
            contact.dealt = blow.dealt
            AFFECTED.run(table, target, contact)
        if self.bolts > 1 and not contact.stopped:
            table.then(Reach(casting, self.target, None, self.number + 1, self.bolts - 1, self.through or hit))


def _touch_attack(contact: Contact, dice: Dice | None) -> Blow:
    casting, spell, stats = contact.casting, contact.casting.spell, contact.caster.stats
    ranged = spell.attack == "ranged"
    finesse = stats.sheet.has("weapon finesse") and stats.base["mod.dex"] > stats.base["mod.str"]
    bonus = stats["bab"] + stats.base["mod.dex" if ranged or finesse else "mod.str"] + size_modifier(stats)
    bonus += stats[f"attack.{spell.attack}"]
    attack = Attack(casting.name, (bonus,), touch=True, nonlethal=spell.nonlethal)
    weapon = Weapon(attack, ranged, (bonus,), dice, energy=(spell.type,), spell=True)
    blow = blow_at(contact.caster, contact.target, weapon, bonus, casting.how)
    blow.can_be_critical, blow.maximized = dice is not None, dice is not None and not dice.count
    return blow
