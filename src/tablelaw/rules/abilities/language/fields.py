"""The kinds of field that a verb can have. Each knows how to refuse a slip, once its formulas are worked out."""

from collections.abc import Callable, Collection
from typing import Annotated

from tablelaw.dice import parse
from tablelaw.engine.abilities import Ability, Formula, Outcomes
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.effects import CONDITIONS
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.formulas import whole
from tablelaw.rules.core.own_entries import among
from tablelaw.rules.core.time.durations import check_span

Check = Callable[[Ruleset, str], object]


def one_of(known: Callable[[Ruleset], Collection[str]], what: str) -> Check:
    return lambda rules, word: among(word, known(rules), what)


def _amount(rules: Ruleset, text: str) -> None:
    if parse(text).maximum < 0:
        raise Refusal(f"'{text}' is negative.")


Text = Annotated[str, lambda rules, text: None]
Number = Annotated[Formula, lambda rules, text: whole(text)]
Amount = Annotated[Formula, _amount]  # dice
Span = Annotated[str, lambda rules, text: check_span(text)]
Conditions = Annotated[tuple[str, ...], one_of(lambda rules: rules[CONDITIONS], "condition")]

# These hold more of the vocabulary, and the checker goes into them.
Clauses = Annotated[tuple[str, ...], "clauses"]
Modifiers = Annotated[tuple[str, ...], "modifiers"]
Flags = Annotated[tuple[str, ...], "flags"]
Endings = Annotated[tuple[str, ...], "endings"]
Do = Annotated[Outcomes, "outcomes"]
Triggers = Annotated[tuple[Ability, ...], "triggers"]
