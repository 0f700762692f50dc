"""What each answer to an open question is worth.

The GM is told the chances that the real rules give. A player is told only what follows from the player's own sheet
and dice: no foe takes part in working that out, so no secret can show in it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from tablelaw.analysis.exact.odds import action_odds
from tablelaw.analysis.exact.outcomes import TooMuchWork
from tablelaw.analysis.exact.paths import Budget, every_path
from tablelaw.analysis.exact.resumed import Enough, Resumed
from tablelaw.analysis.simulation.encounter import after
from tablelaw.campaign.records import Question
from tablelaw.campaign.storage.state import State
from tablelaw.engine.orders import ALWAYS, NEVER, PASS, Decision
from tablelaw.engine.rolls import Offer, Roll
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.engine.table import Chosen, Void
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.d20.attack.weapons import best_melee
from tablelaw.sheets.sheet import Attack, Sheet

MAX_PATHS = 400  # for each choice


class OwnRoll(Resumed):
    """It goes no further than what the choice does to the roll."""

    before = 0

    def decide(self, who: Creature, options: Sequence[Chosen], prompt: str, roll: Roll | None) -> Chosen | None:
        was_answered, chosen = self.answered, super().decide(who, options, prompt, roll)
        if was_answered or not self.answered:
            return chosen
        if not (isinstance(chosen, Offer) and roll):
            raise Void
        self.before = roll.total
        chosen.apply(self, roll)
        raise Enough

    def ruling(self, about: Creature, decision: Decision, prompt: str, default: str) -> str:
        if self.answered:
            raise Void  # how the GM would rule is a secret
        return super().ruling(about, decision, prompt, default)


def advise(state: State, question: Question, viewer: str | None) -> dict[str, str]:
    """A few words by the name of each choice that there is something to say of. The viewer None is the GM."""
    who, advice = state.world.creatures.get(question.who), {}
    if who is None or (viewer is not None and (who.player is None or question.ruling)):
        return {}
    for choice in question.choices:
        with suppress(TooMuchWork, Void, Refusal, KeyError, TypeError):  # play goes on without advice
            if viewer is None:
                advice[choice.name] = _in_truth(state, question, choice.name)
            elif choice.name == "parry":
                advice[choice.name] = _of_parrying(state, who)
            elif choice.name != PASS:
                advice[choice.name] = _to_the_total(state, question, choice.name)
    return {name: words for name, words in advice.items() if words}


def _endings(
    kind: type[Resumed], state: State, question: Question, choice: str, read: Callable[[Any, Roll], list[int]]
) -> Iterator[tuple[Roll, list[int], Fraction]]:
    for path in every_path(Budget(MAX_PATHS)):
        table = kind(state, question, choice, path)
        table.run()
        if table.concerned is None:
            raise Void
        for numbers, chance in path.endings(read(table, table.concerned)):
            yield table.concerned, numbers, chance


def _in_truth(state: State, question: Question, choice: str) -> str:
    def weigh(answer: str) -> tuple[Roll, Fraction]:
        def read(table: Resumed, roll: Roll) -> list[int]:
            return [roll.total if roll.success is None else int(roll.success)]

        endings = list(_endings(Resumed, state, question, answer, read))
        return endings[0][0], sum((number * chance for _, (number,), chance in endings), Fraction())

    if choice == PASS:
        return ""
    roll, worth = weigh(choice)
    words, write = ("mean total", _tenths) if roll.success is None else (_GOALS.get(roll.kind, "success"), percent)
    if not question.ruling:
        with suppress(Void):  # a pass may leave nothing to roll
            return f"{words} {write(weigh(PASS)[1])} → {write(worth)}"
    return f"{words} {write(worth)}"


_GOALS = {"attack": "hit", "confirm": "critical"}


def _to_the_total(state: State, question: Question, choice: str) -> str:
    def read(table: OwnRoll, roll: Roll) -> list[int]:
        saved = roll.low and roll.dc is not None and roll.reaches(roll.dc)  # that number is on the roller's sheet
        return [table.before, roll.total, int(saved)]

    endings = list(_endings(OwnRoll, state, question, choice, read))
    roll, (before, _, _), _ = endings[0]
    if roll.low:
        return f"{percent(sum(chance for _, (_, _, saved), chance in endings if saved))} to succeed"
    improves = sum(chance for _, (_, total, _), chance in endings if total > before)
    mean = sum(total * chance for _, (_, total, _), chance in endings)
    if len({total for _, (_, total, _), _ in endings}) == 1:
        return f"total {before} → {mean}" if improves else "" if roll.sure else "cannot improve the total"
    average = f"total {before} → {_tenths(mean)} on average"
    return average if improves == 1 else f"{percent(improves)} to improve it, {average}"


def _of_parrying(state: State, who: Creature) -> str:
    """Against made-up attackers, one a little worse than the defender and one a little better."""
    weapon, parts = best_melee(who.stats), []
    worse = weapon.bonuses[0] // 5 * 5 if weapon else 0
    for bonus in (worse, worse + 5):
        alone = State(World({who.id: who.copy()}), state.rules)
        alone.world.creatures[who.id].used.clear()
        duel = after(alone, Add((Sheet(name="Stand-in", game=who.sheet.game, melee=(Attack("sword", (bonus,)),)),)))
        attack: Any = state.rules.commands["attack"]
        command, hits = attack(name=list(duel.world.creatures)[-1], targets=(who.id,)), []
        for order in (NEVER, ALWAYS):
            duel.world.creatures[who.id].orders = {"parry": order}
            hits.append(percent(Fraction(action_odds(duel, command, "pass")["hit"])))
        parts.append(f"{bonus:+} hits {hits[0]} → {hits[1]}")
    return f"a plain attack at {', and at '.join(parts)}"


def percent(chance: Fraction | int) -> str:
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else 100 * chance}%"


def _tenths(number: Fraction | int) -> str:
    return f"{round(float(number), 1):g}"
