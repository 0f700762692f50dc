"""A standard action and an attack roll against AC 10 give an ally +2 on its next attack on a foe.

Or they give it +2 AC against that foe's next attack. Aid from several adds up, adds no damage, and lapses at the
aider's next turn.
"""

from collections.abc import Callable
from typing import Annotated

from tablelaw.engine.abilities import Origin
from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.rolls import Roll, attempt
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import Effect, Ends, Modifier
from tablelaw.engine.state.stats import Stats, flagged
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.attacks import ready_to_attack, target_named
from tablelaw.rules.d20.attack.blow import OPPOSE, Blow
from tablelaw.rules.d20.attack.weapons import Weapon, best_melee
from tablelaw.rules.d20.scores import D20
from tablelaw.rules.map.ground import ground

rule = Rule("aid-another", __doc__, needs=["attacks"], rulings=["The roll to aid cannot be parried or fumbled."])
rule.declares(flags=["aided"])

# The weapon that aids, and the AC that it must reach.
AIDING: Slot[tuple[Callable[[Stats], Weapon | None], int]] = Slot("how one aids", (best_melee, 10))


@rule.command("aid", group="Fight", example="aid pim ayla brute", for_players=True)
class Aid(Command, frozen=True):
    """Aid an ally's next attack on a target, or its AC against that target."""

    name: Who
    ally: Who
    target: Who
    defense: Annotated[bool, Word("Aid the ally's AC.")] = False

    def perform(self, table: Table) -> None:
        who, (weapon_of, dc) = table.find(self.name), table.rules[AIDING]
        ally, target, weapon = table.find(self.ally), target_named(table, self.target), weapon_of(who.stats)
        if ally in (who, target):
            raise Refusal("Aid needs three creatures: the aider, the ally and their foe.")
        if weapon and (reason := ground(table, who).out_of_reach(who, target, weapon)):
            table.forbid(reason, rule.name)
        if weapon is None:
            raise Refusal(f"{who.name} has no weapon that can aid.")
        ready_to_attack(table, who, weapon, "standard")
        stat = "attack.ranged" if weapon.ranged else "attack.melee"
        roll = Roll(who, "attack", "attack", D20, weapon.bonuses[0], dc, ally, naturals=True, stat=stat, open_goal=True)
        if table.listening:
            roll.title = f"{who.name}'s aid to {ally.name}'s {'defense' if self.defense else 'attack'}"
        if attempt(table, roll):
            stat, once = ("ac", "defense") if self.defense else ("attack", "attack")
            ends = Ends(table.world.next_turn(who), who.id)
            aid, bonus = Origin(who.id, f"aid from {who.name}"), (Modifier(stat, 2),)
            ally.add(Effect(aid.name, rule.name, bonus, ("aided",), ends, once, target.id, origin=aid))


@rule.on(OPPOSE, order=Phase.EARLY, when=flagged("aided"))
def covered_by_an_ally(table: Table, blow: Blow) -> None:
    aids = blow.target.drop(lambda effect: effect.once == "defense" and effect.against == blow.who.id)
    blow.cover += sum(modifier.value for effect in aids for modifier in effect.modifiers)
