"""What an ability would do to the one that it is aimed at, as far as can be told before any die is rolled."""

from collections.abc import Iterator

from tablelaw.engine.abilities import Outcomes
from tablelaw.rules.abilities.scene import Scene

_BRANCHES = ("then", "else", "fail", "success", "hit", "miss")


def _words(outcomes: Outcomes) -> Iterator[str]:
    for outcome in [each for each in outcomes if each.get("to") != "self"]:
        branches = [outcome[key] for key in _BRANCHES if key in outcome]
        for branch in branches:
            yield from _words((branch,) if isinstance(branch, dict) else branch)
        if not branches and "tell" not in outcome:
            yield from outcome


def done_to_another(scene: Scene) -> set[str]:
    """The keys of the outcomes that can befall its target. A smite has none, since it only marks one."""
    return set() if scene.target in (scene.who, scene.source) else set(_words(scene.do))
