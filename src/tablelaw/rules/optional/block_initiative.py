"""Neighbours in the initiative order who are on one side share a turn, and act in any order.

Everyone still rolls for itself. By post, the players in a block need not wait for one another.
"""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import Fight, Turn, World
from tablelaw.rules.core.steps import BLOCK

rule = Rule(
    "block-initiative",
    __doc__,
    only_with=["initiative"],
    rulings=[
        "A block's turn starts and ends for all its members at once, and never runs over the end of a round.",
        "Blocks are made anew each round. One who is down or surprised parts nobody, so blocks grow as foes fall.",
        "A hidden creature parts nobody either, which would give it away. It moves to just after the block.",
    ],
)


def _standing(world: World, fight: Fight, turn: Turn) -> list[Creature]:
    surprised = fight.unaware if world.clock < fight.began else ()
    return [who for key in turn.members if key not in surprised and not (who := world.creatures[key]).has("down")]


@rule.owns(BLOCK)
def neighbours(world: World, fight: Fight) -> int:
    sides: set[str] = set()
    in_sight = False  # whether the players can see anyone in the block
    block: list[Turn] = []
    lurking: list[Turn] = []
    for turn in fight.turns[fight.index :]:
        members = _standing(world, fight, turn)
        joined = sides | {who.side for who in members}
        if not block or len(joined) <= max(1, len(sides)):
            sides, in_sight = joined, in_sight or not all(who.hidden for who in members)
            block.append(turn)
        elif in_sight and all(who.hidden for who in members):
            lurking.append(turn)
        else:
            break
    after = fight.index + len(block) + len(lurking)
    fight.turns = (*fight.turns[: fight.index], *block, *lurking, *fight.turns[after:])
    return len(block) - 1
