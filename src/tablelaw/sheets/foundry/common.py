"""What Pathfinder and Starfinder actors write in the same way."""

from msgspec.structs import replace

from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.sheet import Attack

_WORDS = {
    "electric": "electricity", "coldiron": "cold iron", "alchemicalsilver": "silver", "petrify": "petrification",
    "mindaffecting": "mind-affecting effects", "deatheffects": "death effects", "energydrain": "energy drain",
    "paralyze": "paralysis", "negative": "negative energy", "positive": "positive energy",
    "b": "bludgeoning", "p": "piercing", "s": "slashing",
}  # fmt: skip


def usual_words(node: Node) -> tuple[str, ...]:
    """Damage types, materials and conditions as a stat block spells them."""
    return tuple(dict.fromkeys(_WORDS.get(word.lower(), word.lower()) for word in node.words()))


def with_range(attack: Attack, stated: Node) -> Attack:
    feet = stated["value"].number() if stated["units"].text == "ft" else 0
    return replace(attack, riders=(*attack.riders, f"range {feet} ft.")) if feet > 0 else attack


def challenge_rating(node: Node) -> str | None:
    figure = node.real
    if not figure or figure < 0:
        return None
    return str(int(figure)) if figure >= 1 else f"1/{min(max(round(1 / max(figure, 0.1)), 2), 8)}"


def items_of(actor: Node, *kinds: str) -> list[Node]:
    return [item for item in actor["items"].each() if item["type"].text in kinds]


def names(items: list[Node]) -> tuple[str, ...]:
    """Some sheets part their lists with items that are only a ruled line."""
    return tuple(
        dict.fromkeys(name for item in items if (name := item["name"].text) and not name.startswith(("__", "--")))
    )


def modifier(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2
