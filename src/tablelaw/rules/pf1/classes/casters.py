"""A cleric channels energy, a bard begins to perform sooner as he grows, and a summoner summons without slots.

A sheet names its hexes and revelations in `special`, by themselves or in a list.
"""

from collections.abc import Iterator

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.tags import TAGS
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, GRANTS, Entry

rule = Rule(
    "caster-features",
    __doc__,
    only_with=["class-features"],
    rulings=[
        "A neutral cleric channels positive energy, unless the sheet lists `channel negative energy`.",
        "Selective Channeling leaves nobody out if that would leave out all who are named.",
        "A performance reaches those who are there when it begins.",
    ],
)
rule.fills(TAGS, {"positive": "in a channel: its energy is positive"})
_CHOSEN = {  # the class that has each kind, and what a block calls the list of them
    "hex": ("witch", "hexes"),
    "revelation": ("oracle", "revelations"),
    "discovery": ("alchemist", "discoveries"),
    "bloodline": ("sorcerer", ""),
    "school": ("wizard", ""),
}
_CHANNELS = ("channel energy", "channel positive energy", "channel negative energy", "channel")
_CHANNEL_BOONS = ("selective channeling", "extra channel", "improved channel")
_CHANNEL_FEATS = ("turn undead", "command undead", "channel smite")
_NUMERALS = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


@rule.defines(GRANTS, "hexes and revelations")
def chosen(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A witch's `healing`, or her `healing hex`, is the book's `healing (hex)`."""
    sheet = stats.sheet
    for kind, (taken_by, heading) in _CHOSEN.items():
        for name in sheet.powers if taken_by in sheet.classes or heading in sheet.powers else ():
            plain = name.removesuffix(f" {kind}")
            for like in (f"{plain} ({kind})", *[plain] * (plain != name)):
                if like in stats.rules[ABILITIES]:
                    yield name, {"like": like}


@rule.defines(GRANTS, "channels")
def channels(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """A cleric's is called what the sheet calls it, and the feats that spend one go by its figures."""
    sheet = stats.sheet
    name = next((each for each in _CHANNELS if each in sheet.powers or each in sheet.daily), "")
    if "cleric" in sheet.classes:
        name = name or _CHANNELS[0]
        yield name, {} if name in stats.rules[ABILITIES] else {"like": _CHANNELS[0]}
    for feat in filter(sheet.has, _CHANNEL_BOONS) if name else ():
        boon = stats.rules[ABILITIES].stated(feat)
        kept = ("targets", "values") if "cleric" in sheet.classes else ("targets",)
        yield name, {key: boon[key] for key in kept if key in boon}
    cost: Entry = {"pool": name or "power over undead"}
    values: Entry = {"positive": "{1 - evil - undead, min 0}"}
    values |= {"positive": int("positive" in name)} if name.count(" ") == 2 else {}
    if "paladin" in sheet.classes and "cleric" not in sheet.classes:
        cost, values = {"pool": "lay on hands", "points": 2}, values | {"rank": "{paladin}"}
    elif "cleric" not in sheet.classes:
        values["rank"] = "{granting_level}"
    values["dc"] = "{10 + rank/2 + cha + 2*feat.improved_channel}"
    printed = sheet.powers.get(cost["pool"], {}).get("values", {})
    if name != "channel" and "channel" in sheet.powers:  # an oracle's block lists the revelation, and prints it too
        yield "channel", {"like": name, "cost": cost | {"uses": ""}, "values": printed}
    for feat in filter(sheet.has, _CHANNEL_FEATS):
        yield feat, {"cost": cost, "values": values | {key: printed[key] for key in ("dice", "dc") if key in printed}}


@rule.defines(GRANTS, "performances")
def performances(stats: Stats) -> Iterator[tuple[str, Entry]]:
    """One who is no bard, and whose sheet names no performance, has those of its level."""
    sheet, book = stats.sheet, stats.rules[ABILITIES]
    if "bard" not in sheet.classes and sheet.powers.keys().isdisjoint(("bardic performance", "inspire courage")):
        return
    stated = sheet.powers.get("bardic performance", {}).get("values", {}).get("bard_level")
    level = sheet.classes.get("bard") or stated or stats["level"]
    known = {name: due for name, due in stats.rules[FEATURES]["bard"].items() if book[name].like}
    named = [name for name in known if name in sheet.powers]
    due = [name for name in known if known[name] <= level and ("bard" in sheet.classes or not named)]
    values = {"action": "swift" if level >= 13 else "move" if level >= 7 else "standard"}
    yield "bardic performance", {}
    for name in dict.fromkeys((*due, *named)):
        yield name, {"values": values | ({"bard_level": stated} if stated else {})}


@rule.defines(GRANTS, "a summoner's summoning")
def summoning(stats: Stats) -> Iterator[tuple[str, Entry]]:
    if level := stats.sheet.classes.get("summoner"):
        yield f"summon monster {_NUMERALS[min(8, (level - 1) // 2)]}", {"like": "a summoner's summoning"}
