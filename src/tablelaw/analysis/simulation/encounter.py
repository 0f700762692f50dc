"""Who fights, under which rules and by what tactics: a plain value that can be varied, or sent to another process."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablelaw.analysis.health import vital_pools
from tablelaw.analysis.tactics.spending import SPENDING
from tablelaw.analysis.tactics.style import STYLES, Melee
from tablelaw.analysis.tactics.unattended import RandomTable
from tablelaw.campaign.storage.state import State, flatten, inflate
from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble
from tablelaw.rules.core.creatures import fiat
from tablelaw.rules.core.creatures.encounters import bring_on, encounter_named, keep
from tablelaw.rules.core.creatures.naming import named
from tablelaw.rules.core.creatures.numbering import SEEN
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.text import listed, pick

MAX_FIGHTERS = 100
MAX_DAY = 20
MAX_ROUNDS = 1_000
TARGETING = {
    "focus": "all strike the weakest foe until it drops",
    "spread": "each takes a different foe",
    "random": "each picks a foe at random every turn",
}
AFRESH = (
    "Everyone starts unhurt, with a newcomer's points and uses. Conditions and other effects are dropped, but a figure"
    " that the GM has set keeps its difference from the rules' own."
)


class Leg(Struct, frozen=True):
    """One fight of a day, and those who are in no other."""

    name: str
    ids: tuple[str, ...]


class Tactics(Struct, frozen=True):
    targeting: tuple[str, ...] = ()  # "focus" for all sides, or "foes=spread" for one
    spending: str = "careful"
    rounds: int = 50  # after which a fight is a stalemate
    unaware: tuple[str, ...] = ()  # creatures or sides that are surprised
    styles: tuple[str, ...] = ()  # "harm" for all sides, or "foes=harm" for one
    melee: Melee = Melee()
    day: tuple[Leg, ...] = ()  # with none, all meet in one fight


class Encounter(Struct, frozen=True):
    state: bytes
    targeting: tuple[tuple[str, str], ...]  # by side, the party's first
    spending: str
    rounds: int
    unaware: tuple[str, ...]
    size: int  # how many fight
    styles: tuple[tuple[str, str], ...]  # by side
    melee: Melee
    name: str = ""
    later: "tuple[Encounter, ...]" = ()  # the rest of its day

    @property
    def party(self) -> str:
        return self.targeting[0][0]

    def open(self) -> State:
        return inflate(msgspec.json.decode(self.state))


def encounter_of(state: State, tactics: Tactics) -> Encounter:
    """The fight under way, from where it stands; or else one among all who are alive. Or the first of a day."""
    require_every_rule(state)
    if not tactics.day:
        return _one_fight(state, tactics, sides_of(fighters(state.world)))
    unaware, guests = ids_of(state, tactics.unaware), {key for leg in tactics.day for key in leg.ids}
    world, sides, fights = state.world, sides_of(of_the_day(state.world, tactics.day)), list[Encounter]()
    for leg in tactics.day:
        there = {key: who for key, who in world.creatures.items() if key in leg.ids or key not in guests}
        caught = tuple(key for key in unaware if key in there)
        part = State(replace(world, creatures=there, encounters={}, fight=None if fights else world.fight), state.rules)
        try:
            fights.append(replace(_one_fight(part, replace(tactics, unaware=caught), sides), name=leg.name))
        except Refusal as refusal:
            raise Refusal(f"In {leg.name}: {refusal}") from None
    return replace(fights[0], later=tuple(fights[1:]))


def day_of(state: State, names: Sequence[str]) -> tuple[State, tuple[Leg, ...]]:
    """A copy with these prepared encounters on the table, and who is in which fight. One may be named twice.

    A fight that is under way comes first. Otherwise the foes at the table join the first, as with `fight start`.
    """
    if len(names) > MAX_DAY:
        raise Refusal(f"A day holds up to {MAX_DAY} encounters.")
    day = State(replace(state.world.copy(), grid=None), state.rules)
    world, table, fighting = day.world, _scratch(day), fighters(day.world)
    prepared = [encounter_named(world, name) for name in names]
    if not fighting:
        raise Refusal("There is no party to fight the encounter.", "Add one, or name its sheets with {--add}.")
    party, seated = sides_of(fighting)[0], world.fight.members if world.fight else ()
    for who in [who for who in world.creatures.values() if who.id not in seated]:
        if who not in fighting or (who.waiting and who.side != party):
            del world.creatures[who.id]
    local = [who for who in world.creatures.values() if who.side != party or who.has("summoned")]
    groups: list[tuple[str, list[Creature]]] = [("the fight under way", [])] if world.fight else []
    for each in prepared:
        for who in world.creatures.values():
            who[SEEN] = 1  # so that no newcomer takes a hidden one's name
        keep(world, each)
        groups.append((each.name, bring_on(table, [each.name])))
    groups[0][1].extend(local)
    return day, tuple(Leg(name, tuple(who.id for who in group)) for name, group in groups)


def _one_fight(state: State, tactics: Tactics, sides: list[str]) -> Encounter:
    present = fighters(state.world)
    if len(present) > MAX_FIGHTERS:
        raise Refusal(f"That is {len(present)} creatures, and a simulated fight holds up to {MAX_FIGHTERS}.")
    if len({who.side for who in present if not who.has("down")}) < 2:
        raise Refusal("A fight needs creatures standing on two sides. A sheet with a player is on the side heroes.")
    if not 1 <= tactics.rounds <= MAX_ROUNDS:
        raise Refusal(f"A fight can be given from 1 to {MAX_ROUNDS:,} rounds.")
    if tactics.unaware and state.world.fight:
        raise Refusal("The fight is under way, so nobody can be surprised.")
    return Encounter(
        msgspec.json.encode(flatten(State(replace(state.world, grid=None), state.rules))),
        _by_side(
            dict.fromkeys(sides, "random") | {sides[0]: "focus"}, tactics.targeting, TARGETING, "way of targeting"
        ),
        pick(tactics.spending, SPENDING, "spending tactic"),
        tactics.rounds,
        ids_of(state, tactics.unaware),
        len(present),
        _by_side(dict.fromkeys(sides, "best"), tactics.styles, STYLES, "kind of tactics"),
        tactics.melee.checked(),
    )


def require_every_rule(state: State) -> None:
    if missing := state.rules.missing:
        raise Refusal(f"The figures would be wrong without {listed(missing)}, which these rules need. Install it.")


def fighters(world: World) -> list[Creature]:
    keys = world.fight.members if world.fight else world.creatures
    return [who for who in world.creatures.values() if who.id in keys and not who.has("dead")]


def of_the_day(world: World, day: Iterable[Leg]) -> list[Creature]:
    """The fighters, and those whom they are yet to meet."""
    keys = {who.id for who in fighters(world)}.union(*(leg.ids for leg in day))
    return [who for who in world.creatures.values() if who.id in keys]


def kind_of(who: Creature) -> bytes:
    """The same for creatures that differ only in name."""
    return msgspec.json.encode([replace(who.sheet, name=""), who.pc, overrules(who)])


def unnumbered(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdigit() else name


def sides_of(creatures: Sequence[Creature]) -> list[str]:
    """The party's comes first: the side of the PCs, or else the heroes, or else the first."""
    ranked = sorted(creatures, key=lambda who: (not who.pc, who.side != "heroes"))
    return list(dict.fromkeys(who.side for who in ranked))


def _by_side(
    usual: dict[str, str], typed: Iterable[str], ways: dict[str, str], what: str
) -> tuple[tuple[str, str], ...]:
    chosen, sides = dict(usual), list(usual)
    for side, _, way in sorted((text.rpartition("=") for text in typed), key=lambda parts: bool(parts[0])):
        concerned = [pick(side, sides, "side")] if side else sides
        chosen |= dict.fromkeys(concerned, pick(way, ways, what))
    return tuple(chosen.items())


def ids_of(state: State, names: tuple[str, ...]) -> tuple[str, ...]:
    """Of the creatures and sides that a user named."""
    return tuple(who.id for who in named(_scratch(state), names))


def _scratch(state: State) -> RandomTable:
    """Dice rolled in setting up, such as a PC's starting luck, fall the same way every time."""
    return RandomTable(state.world, state.rules, "pass", Random(0), Counter())


def after(state: State, *tasks: Task) -> State:
    """A copy in which these have been done."""
    changed = State(state.world.copy(), state.rules)
    table = _scratch(changed)
    for task in tasks:
        table.perform(task)
    return changed


def gathered(config: Config, arrivals: Iterable[Add]) -> State:
    """A table of these creatures, with no campaign."""
    return after(State(World(), assemble(config)), *arrivals)


def overrules(who: Creature) -> list[Effect]:
    """The figures that the GM has set, each as a difference from the rules' own."""
    return sorted((each for each in who.effects if each.source == fiat.rule.name), key=lambda each: each.name)


def overrule_like(twin: Creature, who: Creature) -> None:
    """Under other rules or at another rank, a lowered health could come to nothing. Then it keeps one point."""
    if effects := overrules(who):
        pools = vital_pools(twin)
        for effect in effects:
            twin.add(effect)
        for pool in pools:
            if twin.stats[pool] <= 0 < who.stats[pool]:
                fiat.overrule(twin, pool, 1)


def afresh(state: State, config: Config, day: Iterable[Leg] = ()) -> State:
    """The same creatures, unhurt and newly arrived, under these rules. They keep orders and overruled figures."""
    rules, present = assemble(config), of_the_day(state.world, day)
    if strangers := [who.name for who in present if who.sheet.game != rules.game]:
        raise Refusal(f"The ruleset {config.base} is for another game than {listed(strangers[:5])}.")
    fresh = State(World(encounters=state.world.encounters), rules)
    for who in present:
        twin = fresh.world.creatures[who.id] = Creature(who.id, who.sheet, who.side, who.player, who.owner)
        twin.orders = dict(who.orders)
        twin.bind(rules)
        overrule_like(twin, who)
    return after(fresh, fiat.Review())
