"""An encounter, with all that its fights share worked out once."""

from sys import intern

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.simulation.encounter import Encounter, fighters, kind_of, unnumbered
from tablelaw.analysis.tactics.playbook import Playbook
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.state.world import World
from tablelaw.rules.core.time.turns import FightStart


def _intern_names(world: World) -> None:
    """A name that is one object wherever it stands is found without comparing its letters."""
    for who in world.creatures.values():
        who.id, who.side = intern(who.id), intern(who.side)
        who.tally = {intern(pool): amount for pool, amount in who.tally.items()}
    world.creatures = {who.id: who for who in world.creatures.values()}


class Arena:
    __slots__ = (
        "encounter", "fighters", "members", "party", "places", "playbook", "pools", "start", "state", "styles",
        "targeting", "whole",
    )  # fmt: skip

    def __init__(self, encounter: Encounter) -> None:
        self.encounter, self.state = encounter, encounter.open()
        _intern_names(self.state.world)
        self.fighters = everyone = fighters(self.state.world)
        alike: dict[tuple[str, bytes], Stats] = {}
        for who in everyone:  # what is derived for one goblin serves for the rest
            who.waiting = False
            who.stats = alike.setdefault((unnumbered(who.name), kind_of(who)), who.stats).under(who.effects)
        self.targeting = {intern(side): intern(way) for side, way in encounter.targeting}
        self.party = encounter.party
        sides = {side: [who for who in everyone if who.side == side] for side in self.targeting}
        self.places = {who.id: place for members in sides.values() for place, who in enumerate(members)}
        # Whose fate is counted as the party's.
        self.members = {who.id for who in sides[self.party] if who.pc} or {who.id for who in sides[self.party]}
        self.styles, melee = dict(encounter.styles), encounter.melee
        spends = encounter.spending in ("careful", "freely")
        self.playbook = Playbook(self.state, everyone, melee.flanking, melee.area, spends)
        self.pools = {who.id: vital_pools(who) for who in everyone}
        self.whole = {who.id: sum(who.stats[pool] for pool in self.pools[who.id]) or 1 for who in everyone}
        self.start = FightStart(unaware=encounter.unaware)
