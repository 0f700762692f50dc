"""Exact odds: of dice such as 4d6kh3, or of an attack, a save or a check."""

from collections.abc import Mapping, Sequence
from itertools import count, pairwise
from typing import Annotated, Any

from tablelaw.commands.analyse._reporting import Analysis
from tablelaw.commands.fields import Typed, fields_of
from tablelaw.commands.results import Findings
from tablelaw.commands.session import Session
from tablelaw.dice import Dice, Distribution, parse_all
from tablelaw.dice.expression import DEFAULT_EXPLOSIONS
from tablelaw.engine.commands import Command, Word
from tablelaw.errors import Refusal
from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.dice import dice_data, dice_report

ACTIONS = ("attack", "save", "check")
MAX_EXPRESSIONS = 6


class Distributions(Findings):
    by_name: dict[str, Distribution]

    def figures(self) -> dict[str, Any]:
        return dice_data(self.by_name)

    def report(self) -> Report:
        return dice_report(self.by_name)


class OddsOfDice(Analysis, frozen=True):
    """The exact odds of dice. Several expressions are shown side by side. `odds EXPRESSIONS` does this too."""

    key = "odds dice"
    example = "odds 4d6kh3 3d6"

    expressions: tuple[str, ...]
    depth: Annotated[int, Word("How often each die may explode.")] = DEFAULT_EXPLOSIONS

    def analyse(self, session: Session) -> Distributions:
        every = _by_name(_read(self.expressions))
        if len(every) > MAX_EXPRESSIONS:
            raise Refusal(f"Up to {MAX_EXPRESSIONS} expressions can be shown side by side.")
        return Distributions({name: dice.distribution(self.depth) for name, dice in every.items()})


class Chances(Findings):
    found: dict[str, Any]

    def figures(self) -> dict[str, Any]:
        return self.found

    def report(self) -> Report:
        from tablelaw.views.reports.odds import action_report

        return action_report(self.found)


class OddsOfAction(Analysis, frozen=True):
    """The odds of this action, from the campaign as it stands. Nothing is rolled or changed."""

    key = "odds"

    command: Command
    orders: Annotated[tuple[str, ...], Word('Suppose "ayla: parry never".', flag="order"), Typed("ORDER")] = ()
    spending: Annotated[str, Word("For `ask`: pass, hoard, careful or freely."), Typed("TACTIC")] = "hoard"
    samples: Annotated[int, Word("Estimate from this many tries.")] = 0

    @classmethod
    def wrapped(cls, of_play: Mapping[str, type[Command]]) -> Mapping[str, type[Command]]:
        """In a game with no saving throws, a save is a check."""
        known = {"save": of_play["check"], **of_play} if "check" in of_play else of_play
        return {name: known[name] for name in ACTIONS if name in known}

    def analyse(self, session: Session) -> Chances:
        from tablelaw.analysis.exact.odds import action_odds, supposing  # the odds of dice do not pay for these

        state = supposing(session.campaign.state(), getattr(self.command, "name", ""), self.orders)
        return Chances(action_odds(state, self.command, self.spending, self.samples))


def meant(words: list[str]) -> list[str]:
    """The action may follow flags. Its own are not known yet, so each may have a value. Anything else is dice."""
    valued = {flag: field.type is not bool for field in fields_of(OddsOfDice) for flag in field.flags}
    valued["--json"] = False
    for place, (before, word) in enumerate(pairwise(["", *words])):
        if word.startswith("-") or valued.get(before):
            continue
        if word.lower() in (*ACTIONS, "dice"):
            return [word, *words[:place], *words[place + 1 :]]
        if not before.startswith("-") or "=" in before or before in valued:
            break
    return ["dice", *words]


def _by_name(expressions: Sequence[Dice]) -> dict[str, Dice]:
    """A repeat is shown once. Other dice under the same label are numbered."""
    found: dict[str, Dice] = {}
    for dice in {(each.label, each.text): each for each in expressions}.values():
        name, numbers = dice.label or dice.text, count(2)
        while name in found:
            name = f"{dice.label or dice.text} ({next(numbers)})"
        found[name] = dice
    return found


def _read(words: Sequence[str]) -> Sequence[Dice]:
    """Each word is an expression, unless they only make sense together, as `1d20 + 5` does."""
    try:
        if not any(word.lstrip().startswith(("+", "-")) for word in words[1:]):
            return [dice for word in words for dice in parse_all(word)]
    except Refusal:
        pass
    return parse_all(" ".join(words))
