"""The keys of a sheet that `set` changes, by the shape of their values."""

from tablelaw.text import slug

LISTS = (
    "feats", "special", "spells", "gear", "flaws", "traits", "teamwork_feats", "rank_feats", "subtypes", "immune",
    "vulnerable", "regeneration_stopped_by", "notes",
)  # fmt: skip
ATTACKS = ("melee", "ranged", "multiattack")
TABLES = ("classes", "skills", "slots", "daily", "uses", "wands", "potions", "resist", "speeds", "shifts", "links")
_WORDS = (
    "sin", "gift", "alignment", "size", "type", "cr", "dr", "armor", "shield", "tradition", "casting_ability",
    "history_feat", "campaign_trait", "species", "key_ability", "budget", "sneak_attack",
)  # fmt: skip
_KEYS = (*LISTS, *ATTACKS, *TABLES, *_WORDS)


def key_named(typed: str) -> str | None:
    """Whole, or in the singular. What follows a dot is an entry of a table."""
    head, dot, entry = typed.partition(".")
    key = slug(head).replace("-", "_")
    return next((each + dot + entry for each in (TABLES if dot else _KEYS) if each in (key, f"{key}s")), None)
