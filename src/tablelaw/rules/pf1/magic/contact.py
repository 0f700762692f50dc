"""A spell in flight, and its meeting with one target. Rules that have a say in spells contribute to the steps here."""

from msgspec import Struct

from tablelaw.dice import Dice, parse
from tablelaw.engine.creature import Creature
from tablelaw.engine.parts import Step
from tablelaw.rules.d20.attack.blow import PLAIN, How
from tablelaw.rules.pf1.magic.spellbook import Spell, work_out


class Casting(Struct, frozen=True, omit_defaults=True):
    """All that was settled when a spell was cast. It is plain data, so it can wait on an answer or linger."""

    who: str
    name: str
    spell: Spell
    level: int
    dc: int
    values: dict[str, int]  # for formulas: cl, mod and the ability modifiers
    feats: tuple[str, ...] = ()  # metamagic
    at: str = ""  # the item, spell or ability that it is aimed at
    at_wounds: bool = False
    from_item: bool = False
    how: How = PLAIN
    sequel: bool = False  # it is the spell's follow-up

    @property
    def caster_level(self) -> int:
        return self.values["cl"]

    def scaled(self, text: str) -> str:
        return work_out(text, self.values)

    def dice(self, text: str, times: int = 1) -> Dice:
        """With metamagic worked in. Maximized and empowered is the maximum, and half of a roll."""
        dice = parse(work_out(text, self.values, 5 * ("intensified" in self.feats))).times(times)
        if "maximize" in self.feats:
            return parse(f"{dice.maximum}+({dice})/2" if "empower" in self.feats else str(dice.maximum))
        return parse(f"({dice})*3/2") if "empower" in self.feats else dice


class Contact(Struct, eq=False):
    casting: Casting
    caster: Creature
    target: Creature
    save: str  # that it allows; a hook may take it away
    dc: int
    stopped: bool = False  # the hook that stops it tells why
    saved: bool = False
    halves: int = 2  # of the damage
    dealt: int = 0


ASSAILED = Step[Casting]("cast a harmful spell")  # the caster's hooks, once it is on its way
RESIST = Step[Contact]("resist a spell")  # the target's hooks, once a harmful spell reaches it
SAVED = Step[Contact]("saved against a spell")  # the target's, after its save, whether or not it succeeded
AFFECTED = Step[Contact]("affected by a spell")  # the target's, after any damage, whether or not it saved
