"""A question in words."""

from typing import Any


def choice_line(option: dict[str, Any]) -> str:
    """`luck (1 luck: reroll and keep the better)`, from one of a question's options."""
    family, _, pool = option["pool"].rpartition(".")
    details = [f"{option['cost']} {'use' if family == 'use' else pool.replace('_', ' ')}"] if option["cost"] else []
    details += [text for text in (option["says"], option.get("advice")) if text]
    return f"{option['name']} ({'; '.join(details)})" if details else str(option["name"])
