"""What a game must say about its armor and weapons, for them to pass from hand to hand."""

from msgspec.structs import replace

from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.rules.d20.attack.weapons import Weapon
from tablelaw.sheets.sheet import Attack


class Outfitter:
    """As it stands, it knows no armor and counts no ammunition."""

    hint = "A weapon needs its dice: 'spear (1d8/x3)'."

    def worn(self, stats: Stats) -> dict[str, str]:
        """The names of its `armor` and its `shield`, if it has them."""
        return {}

    def place_of(self, text: str) -> str:
        """Whether these words are `armor`, a `shield`, or neither."""
        return ""

    def is_same_armor(self, entry: str, name: str) -> bool:
        return False

    def wear(self, who: Creature, place: str, text: str | None) -> None:
        """Put it on the sheet, or take it off, and move the totals."""

    def can_leave(self, stats: Stats, weapon: Weapon) -> bool:
        return weapon.made and not weapon.attack.touch

    def is_ranged(self, stats: Stats, name: str) -> bool:
        from tablelaw.sheets.lines.weapons import weapon  # slow to import

        return weapon(name, ranged=False).grip in ("projectile", "thrown")

    def fitted(self, stats: Stats, attack: Attack, ranged: bool) -> Attack:
        """A bare weapon, with this wielder's bonuses."""
        return replace(attack, bonuses=(stats[f"aim.{'ranged' if ranged else 'melee'}"],))

    def as_left(self, who: Creature, line: str) -> str:
        """A line of gear that is leaving its owner, less what has been used up."""
        return line

    def loose_in(self, who: Creature, line: str) -> list[str]:
        """What stays behind of a weapon's line of gear."""
        return []

    def supply_of(self, who: Creature, name: str) -> list[str]:
        """The lines of gear that count a weapon, and go where it goes."""
        return []

    def mark_damage(self, table: Table, who: Creature) -> None:
        """Bring the states of its items up to date."""


OUTFITTER: Slot[Outfitter] = Slot("what is worn and wielded", Outfitter())


def outfitter(who: Creature) -> Outfitter:
    return who.stats.rules[OUTFITTER]
