"""The one error that users are meant to see, and the advice that it may carry."""

import re
from collections.abc import Callable
from typing import NamedTuple

_PLACEHOLDER = r"\{([^{}]+)\}"


class Step(NamedTuple):
    """Something to do about a refusal: give a command, fill in a field of the refused one, or both."""

    command: str
    field: str  # a flag without its dashes, or a field's name
    typed: str  # as on a terminal


def _step(placeholder: str) -> Step:
    if placeholder.isupper():
        return Step("", placeholder.lower(), placeholder)
    command, _, flag = placeholder.partition("--")
    return Step(command.strip(), flag, f"`{placeholder}`" if command else placeholder)


class Refusal(Exception):
    """Bad input or an illegal action. The message names the cause, and nothing has changed.

    The cause names no command or flag, since a page has buttons in their place. The advice does, in braces:
    `Refusal("There is no fight.", "Begin one with {fight start}.")`. It may also have `{--full}`, `{effect --off}`,
    or a field by its name, as `{TARGETS}`. It holds none of a user's text.
    """

    def __init__(self, cause: str = "", advice: str = "", rule: str = "") -> None:
        self.cause, self.advice = cause, advice
        self.rule = rule  # the one that forbids it, if it can be overruled
        super().__init__(self.worded(lambda step: step.typed))

    @property
    def steps(self) -> list[Step]:
        return [_step(each) for each in dict.fromkeys(re.findall(_PLACEHOLDER, self.advice))]

    def worded(self, name: Callable[[Step], str]) -> str:
        """The cause and the advice, with each step called as its reader knows it."""
        if not self.advice:
            return self.cause
        advice = re.sub(_PLACEHOLDER, lambda found: name(_step(found[1])), self.advice)
        return f"{self.cause} {advice}".lstrip()
