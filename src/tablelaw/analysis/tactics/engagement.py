"""Who is close to whom, in a fight that has no map."""

from collections.abc import Container

from tablelaw.analysis.tactics.style import Melee
from tablelaw.engine.abilities import Ability
from tablelaw.engine.commands import Task
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.triggers import heard
from tablelaw.rules.map import auras

CLOSE = 10  # feet, within which only those who are engaged stand


class Radiate(Task, frozen=True):
    """A creature's auras and gazes reach those around it."""

    who: str
    close: tuple[str, ...]
    farther: tuple[str, ...]
    whens: tuple[str, ...]

    def perform(self, table: Table) -> None:
        around = [table.creature(key) for key in (*self.close, *self.farther)]
        owner = table.creature(self.who)

        def within(ability: Ability, other: Creature, feet: int) -> bool:
            """Allies keep clear of what is not meant for them."""
            friendly = ability.targets.who == "allies" or "target.ally" in ability.targets.if_
            return (feet > CLOSE or other.id in self.close) and (friendly or other.side != owner.side)

        for when in self.whens:
            auras.reach(table, owner, around, when, within)


class Engagement:
    """A creature is engaged with the foe that it last struck in melee, until it attacks from afar or either drops."""

    __slots__ = ("_everyone", "_foe_of", "_radiant", "_table", "melee")

    def __init__(self, table: Table, melee: Melee, everyone: list[Creature]) -> None:
        self._table, self.melee, self._everyone = table, melee, everyone
        self._foe_of: dict[str, str] = {}
        self._radiant = [who for who in everyone if "near" in heard(who.stats)]
        table.bystanders = self._caught

    def keep(self, standing: Container[str]) -> None:
        self._foe_of = {key: foe for key, foe in self._foe_of.items() if key in standing}

    def struck(self, who: Creature, target: Creature, in_melee: bool) -> None:
        if in_melee:
            self._foe_of[who.id] = target.id
        else:
            self._foe_of.pop(who.id, None)
        if who.effects and who not in self._radiant and "near" in heard(who.stats):
            self._radiant.append(who)
        if who in self._radiant:
            self._radiate(who, self._everyone, "attack")
        if in_melee and target in self._radiant:
            self._radiate(target, [who], "")

    def _others_on(self, who: Creature, target: Creature) -> int:
        return list(self._foe_of.values()).count(target.id) - (self._foe_of.get(who.id) == target.id)

    def has_room(self, who: Creature, target: Creature) -> bool:
        return len(self._foe_of) < self.melee.engaged or self._others_on(who, target) < self.melee.engaged

    def may_flank(self, who: Creature, target: Creature) -> bool:
        return self.melee.flanking > 0 and self._others_on(who, target) > 0

    def turn_begins(self, who: Creature) -> bool:
        """Let auras work, and say whether there are any."""
        if who.effects and who not in self._radiant and "near" in heard(who.stats):
            self._radiant.append(who)
        for owner in self._radiant:
            if owner is who:
                self._radiate(who, self._everyone, "own turn")
            else:
                self._radiate(owner, [who], "", "their turn")
        return bool(self._radiant)

    def _is_close(self, who: Creature, other: Creature) -> bool:
        ours, theirs = self._foe_of.get(who.id), self._foe_of.get(other.id)
        if who.side == other.side:
            return ours is not None and ours == theirs
        return ours == other.id or theirs == who.id

    def _radiate(self, owner: Creature, others: list[Creature], *whens: str) -> None:
        present = self._table.world.creatures
        if owner.id in present and "down" not in owner.stats.flags:
            around = [each for each in others if each is not owner and each.id in present and not each.has("down")]
            close = tuple([each.id for each in around if self._is_close(owner, each)])
            self._table.perform(Radiate(owner.id, close, tuple([e.id for e in around if e.id not in close]), whens))

    def _caught(self, who: Creature) -> list[Creature]:
        """In an area that is set off around a creature: its foes, the closest first."""
        present = self._table.world.creatures
        foes = [
            each for each in self._everyone if each.side != who.side and each.id in present and not each.has("down")
        ]
        return sorted(foes, key=lambda foe: not self._is_close(who, foe))[: self.melee.area]
