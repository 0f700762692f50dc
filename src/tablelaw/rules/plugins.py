"""Rules from installed packages. An entry point in the group `tablelaw.rules` has its rule's name."""

from functools import cache
from typing import TYPE_CHECKING

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.errors import Refusal

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "tablelaw.rules"
ON_TRIAL: dict[str, Rule] = {}  # those that a test has handed over, without installing them


@cache
def installed() -> dict[str, "EntryPoint"]:
    """This reads the packages' lists, and runs none of their code."""
    from importlib.metadata import entry_points  # slow to import, and most campaigns name no plug-in

    return {point.name: point for point in entry_points(group=GROUP)}


def load(name: str) -> Rule:
    if name in ON_TRIAL:
        return ON_TRIAL[name]
    point = installed().get(name)
    if point is None:
        raise Refusal(f"The rule {name} is a plug-in that is not installed.")
    try:
        rule = point.load()
    except Exception as error:
        raise Refusal(f"The plug-in {name} ({point.value}) cannot be loaded: {error!r}.") from error
    if not isinstance(rule, Rule) or rule.name != name:
        raise Refusal(f"The plug-in {name} must point at a Rule called '{name}', and {point.value} is not one.")
    return rule
