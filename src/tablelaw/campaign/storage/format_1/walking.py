"""Going through the effects and the paused tasks of a stored state."""

from collections.abc import Callable
from typing import Any

import msgspec

from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.rules.catalog import assemble

Stored = dict[str, Any]


def as_stored(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def rules_of(values: Stored) -> Ruleset:
    return assemble(msgspec.convert(values["rules"], Config))


def with_effects(values: Stored, change: Callable[[str, list[Stored]], list[Stored]]) -> Stored:
    """`change` takes a creature's id and its effects."""
    changed = {
        key: who | {"effects": change(who["id"], who["effects"])}
        for key, who in values.items()
        if key.startswith("creature/") and who.get("effects")
    }
    return values | changed


def with_tasks(values: Stored, kind: str, change: Callable[[Stored], tuple[str, Stored]]) -> Stored:
    """`change` takes the fields of a task of this kind, and gives its new kind and fields."""

    def job(old: Stored) -> Stored:
        new = dict(zip(("kind", "task"), change(old.get("task", {})), strict=True)) if old["kind"] == kind else {}
        return old | new | {"after": [list(map(job, stage)) for stage in old.get("after", ())]}

    paused = [
        each | {"job": job(each["job"]), "last": list(map(job, each.get("last", ())))} for each in values["paused"]
    ]
    return values | {"paused": paused}
