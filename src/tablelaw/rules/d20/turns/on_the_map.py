"""For those who are on it, the map says who reaches, threatens and flanks, who has cover, and who is in an area.

A move goes through friends and the helpless, but not through foes, walls or a wall's corner, and never ends on someone.
Difficult ground costs double. Leaving a threatened square provokes, as does shooting or casting in one, and whoever is
dropped or tripped stops there. A flag overrules the map.
"""

from tablelaw.engine.commands import Task
from tablelaw.engine.orders import PASS, Decision
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.effects import STATS
from tablelaw.engine.state.grid import Square
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.tags import DESCRIBE, TAGS, Described
from tablelaw.rules.core.creatures.roster import reveal
from tablelaw.rules.core.steps import AFFLICTED, EDITED, Editing, Marked
from tablelaw.rules.map.ground import GROUND, ON_ALL_FOURS, Ground, ground

rule = Rule(
    "map-tactics",
    __doc__,
    only_with=["attacks"],
    rulings=[
        "10 feet of reach takes in the second diagonal. A creature that prints no reach has a tall one's.",
        "Of the paths within its speed, a creature takes the one that provokes least, and then the shortest.",
        "A creature threatens with the weapons that go with its best one in a full attack.",
        "A line of sight may run along a wall's face, but not between two walls that touch.",
        "A cone takes the nearest of eight directions. A line runs through the middles of squares.",
        "One that grows takes whichever squares beside it are free, and provokes nobody.",
        "A hidden creature flanks nobody, gives no cover or aura, and takes no attack of opportunity unless named.",
        "One who is grappled at a distance is pulled to the nearest free space beside its holder, if there is one.",
        "One that flies faster than it walks skims the ground when walking would fall short.",
        "Being pushed or pulled provokes nobody, and a wall or a creature stops it.",
    ],
)
rule.declares(stats=["reach"], flags=[ON_ALL_FOURS])
rule.fills(STATS, {"reach": "reach"})
rule.fills(TAGS, {"distance": "how many feet away the other is, or 0 with no map"})
BUMPED = Decision("bump", "running into a hidden creature", rulings=(PASS, "reveal"))


@rule.owns(GROUND)
def tactics(table: Table) -> Ground:
    from tablelaw.rules.map.tactics import Tactics  # a campaign with no map does not pay for it

    return Tactics(table)


@rule.on(DESCRIBE)
def measure(table: Table, described: Described) -> None:
    roll = described.roll
    if roll.who.square and roll.against:
        described.facts["distance"] = ground(table, roll.who).feet(roll.who, roll.against) or 0


@rule.on(AFFLICTED, when=lambda stats: stats["category"] > 0)
def grow(table: Table, marked: Marked) -> None:
    if any(each.stat == "category" for each in marked.effect.modifiers):
        ground(table, marked.who).make_room(marked.who)


@rule.on(AFFLICTED, when=lambda stats: "grappled" in stats.flags)
def draw_in(table: Table, marked: Marked) -> None:
    who, effect = marked.who, marked.effect
    if who.square and effect.origin and (effect.origin.name, effect.origin.who) == ("grapple", effect.against):
        ground(table, who).draw_in(table.creature(effect.against), who)


@rule.on(EDITED)
def resize(table: Table, editing: Editing) -> None:
    who, sheet = editing.who, editing.sheet
    if who.square and (sheet.size, sheet.space) != (who.sheet.size, who.sheet.space):
        table.then(MakeRoom(who.id))


@rule.task("make room")
class MakeRoom(Task, frozen=True):
    who: str

    def perform(self, table: Table) -> None:
        who = table.creature(self.who)
        ground(table, who).make_room(who)


@rule.task("walk")
class Walk(Task, frozen=True):
    who: str
    squares: tuple[Square, ...]  # from where it set out
    height: int = 0  # at its end
    pace: str = "move"
    prone: bool = False  # from the start
    done: int = 0  # steps
    provoked: bool = False

    def holds_up(self) -> str:
        return self.who

    def perform(self, table: Table) -> None:
        from tablelaw.rules.map.walking import walk

        walk(table, self)


@rule.task("bump")
class Bump(Task, frozen=True):
    who: str
    met: str

    def perform(self, table: Table) -> None:
        who, met = table.creature(self.who), table.creature(self.met)
        prompt = f"{who.name} runs into {met.name}, who is hidden. Reveal it?"
        if met.hidden and table.ruling(met, BUMPED, prompt, PASS) == "reveal":
            reveal(table, met)
