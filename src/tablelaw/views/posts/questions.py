"""A question in words."""

from typing import Any

from tablelaw.text import counted


def cost_of(option: dict[str, Any]) -> str:
    """`1 luck`, or nothing if it is free."""
    family, _, pool = option["pool"].rpartition(".")
    if not option["cost"]:
        return ""
    return counted(option["cost"], "use") if family == "use" else f"{option['cost']} {pool.replace('_', ' ')}"


def choice_line(option: dict[str, Any]) -> str:
    """`luck (1 luck: reroll and keep the better)`, from one of a question's options."""
    details = [cost_of(option)] if option["cost"] else []
    details += [text for text in (option["says"], option.get("advice")) if text]
    return f"{option['name']} ({'; '.join(details)})" if details else str(option["name"])
