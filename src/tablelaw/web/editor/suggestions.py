"""What a field of the editor offers, from the books of the rules in force."""

from collections.abc import Callable, Iterable

from tablelaw.campaign.hosting.links import players
from tablelaw.engine.abilities import Ability
from tablelaw.engine.rulesets.entries import Entries
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES
from tablelaw.rules.cinematic.character.sins import SINS
from tablelaw.rules.cinematic.character.traditions import TRADITIONS
from tablelaw.rules.core.steps import RANKS
from tablelaw.rules.d20.checks import SKILLS
from tablelaw.rules.d20.gear.wearables import WEARABLES
from tablelaw.rules.d20.magic.spellbook import SPELLS
from tablelaw.rules.d20.scores import CLASSES
from tablelaw.rules.pf1.magic.metamagic import METAMAGIC
from tablelaw.rules.ratings.character_points import COMMON, spoken
from tablelaw.rules.sf1.attack.weapon_kinds import WEAPON_KINDS
from tablelaw.rules.sf1.classes import SPECIES
from tablelaw.rules.sf1.features import PATHS
from tablelaw.sheets import sheet as fixed
from tablelaw.sheets.lines.armor import armor_names
from tablelaw.sheets.lines.weapons import DAMAGE_LETTERS, made_weapons
from tablelaw.toml_text import CONTENT
from tablelaw.web.live.snapshot import Snapshot

_CHOICES = {
    "soldier": "fighting style",
    "mystic": "connection",
    "operative": "specialization",
    "mechanic": "artificial intelligence",
    "solarian": "solar manifestation",
}


def _shipped_feats(rules: Ruleset) -> list[str]:
    return list(Entries("feats", Ability, sorted((CONTENT / rules.game / "abilities").glob("*feats*.toml"))))


def _feats(rules: Ruleset) -> list[str]:
    own = rules.config.books.get(ABILITIES.name, {})
    names = [*_shipped_feats(rules), *own, *(f"{name} spell" for name in rules[METAMAGIC])]
    return sorted({name.title() for name in names})


def _features(rules: Ruleset) -> list[str]:
    """Neither feats, nor what comes by itself with a class or a kind, nor the entries that others are `like`."""
    given = {*_shipped_feats(rules), *(name for each in rules[FEATURES].values() for name in each)}
    names = [name for name in rules[ABILITIES] if name not in given and not name.startswith(("a ", "an "))]
    names = [name.partition(" (")[0] for name in names if not name.endswith(" traits")]
    names += [name for name in rules[FEATURES] if name not in rules[CLASSES]]
    names += [f"{_CHOICES[path.taken_by]} ({name})" for name, path in rules[PATHS].items() if path.taken_by in _CHOICES]
    return sorted(set(names))


def _weapons(rules: Ruleset) -> list[str]:
    kinds = [word for words in rules[WEAPON_KINDS].values() for word in words]
    return sorted(set(kinds if rules.game == "sf1" else made_weapons()))


_FROM_RULES: dict[str, Callable[[Ruleset], Iterable[str]]] = {
    "ranks": lambda rules: rules[RANKS],
    "classes": lambda rules: sorted(rules[CLASSES]),
    "species": lambda rules: sorted(rules[SPECIES]),
    "sins": lambda rules: [f"{sin}: {gift}" for sin, gifts in rules[SINS].items() for gift in gifts],
    "traditions": lambda rules: rules[TRADITIONS],
    "skills": lambda rules: sorted(map(spoken, rules[SKILLS])),
    "rolls": lambda rules: ["attack", *fixed.SAVES, *sorted(map(spoken, rules[SKILLS]))],
    "spells": lambda rules: sorted(rules[SPELLS]),
    "gear": lambda rules: sorted(rules[WEARABLES]),
    "types": lambda rules: sorted(n.removesuffix(" traits") for n in rules[ABILITIES] if n.endswith(" traits")),
    "feats": _feats,
    "features": _features,
    "weapons": _weapons,
    "armor": lambda rules: armor_names(shields=False),
    "shields": lambda rules: armor_names(shields=True),
}
_FIXED = {
    "sizes": fixed.SIZES,
    "scores": fixed.ABILITIES,
    "speeds": fixed.SPEEDS,
    "alignments": ("LG", "NG", "CG", "LN", "N", "CN", "LE", "NE", "CE"),
    "ac-parts": ("natural", "deflection", "dodge", "insight", "luck"),
    "energies": tuple(DAMAGE_LETTERS.values()),
    "occasions": ("recuperate", "rest", "fight", "scene", "session"),
    "linked": ("defense", "healing"),
}


def suggestions(now: Snapshot, among: str) -> list[str]:
    """Of creatures only the players' are looked at, so that nothing is learned of a foe."""
    party = [who.sheet for who in now.state.world.creatures.values() if who.player is not None]
    if among == "players":
        return list(players(now.state, now.links))
    if among == "ratings":
        return sorted({*COMMON, *(spoken(name) for sheet in party for name in (*sheet.ratings, *sheet.cp))})
    if among == "boosts":
        return sorted({name for sheet in party for name in sheet.boosts})
    return list(_FIXED[among] if among in _FIXED else _FROM_RULES[among](now.state.rules))
