"""What a sheet, a stat block or an export says about a creature: stock numbers, before any house rule.

Sheets are stored in campaigns, so a field can be added with a default but never renamed.
`None` means that the source did not say, and the rules derive the figure.
"""

from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

Game = Literal["pf1", "sf1", "ratings"]
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = ("fort", "ref", "will")
SPEEDS = ("land", "fly", "swim", "climb", "burrow")
MANEUVERS = (
    "bull-rush", "dirty-trick", "disarm", "drag", "grapple", "overrun", "reposition", "steal", "sunder", "trip",
)  # fmt: skip
PHYSICAL = ("bludgeoning", "piercing", "slashing")


class ExtraDamage(Struct, frozen=True, omit_defaults=True):
    """Dice that ride on a hit, as in `plus 1d6 fire`."""

    dice: str
    type: str = ""


class Attack(Struct, frozen=True, omit_defaults=True):
    """One weapon of an attack line, such as `2 claws +7 (1d8+4/19-20 plus grab)`."""

    name: str  # as printed, without the count: "claws", "+1 battleaxe"
    bonuses: tuple[int, ...] = ()  # iteratives, highest first; none for a swarm, which hits without a roll
    damage: str | None = None
    threat: int = 20
    multiplier: int = 2
    count: int = 1
    routine: int = 0  # attacks with the same number make one full attack; each `or` starts the next
    touch: bool = False
    nonlethal: bool = False
    grip: Literal["natural", "unarmed", "light", "one-handed", "two-handed", "projectile", "thrown"] = "one-handed"
    secondary: bool = False  # an off-hand weapon or a secondary natural one
    types: tuple[str, ...] = ()  # of the main damage, in full words: "slashing", "fire"
    enhancement: int = 0
    properties: tuple[str, ...] = ()  # what DR may ask for: "magic", "adamantine", "cold iron", "silver", "good"
    hardness: int = 10
    item_hp: int = 5  # as in the core rulebook, for a Medium weapon with no enhancement
    extra: tuple[ExtraDamage, ...] = ()
    riders: tuple[str, ...] = ()  # kept as text: "grab", "poison"
    critical: str = ""  # a Starfinder weapon's critical effect: "burn 1d4"


class Reduction(Struct, frozen=True, omit_defaults=True):
    """DR. Any one entry of `bypass` beats it, and an entry needs all of its words. None at all is DR/-."""

    amount: int
    bypass: tuple[tuple[str, ...], ...] = ()


class Toggle(Struct, frozen=True, omit_defaults=True):
    """An ability that its owner switches on and off."""

    modifiers: tuple[str, ...] = ()  # "+2 morale attack"
    rounds: int | None = None  # a day
    action: Literal["free", "swift", "move", "standard"] = "free"


class ListedSpell(Struct, frozen=True, omit_defaults=True):
    """One entry of a spell list, such as `empowered scorching ray (electricity, 2, DC 15)`."""

    name: str  # without its metamagic
    level: int | None = None  # of the row that it is printed in; a spell-like ability has none
    dc: int | None = None
    uses: int | None = None  # copies prepared, or a spell-like ability's uses; None for no limit of its own
    per: str = "day"  # when the uses come back: "day", "week", "month", "year", "hour"
    constant: bool = False
    caster_level: int | None = None  # where it differs from the list's
    metamagic: tuple[str, ...] = ()  # "empowered", "quickened"
    variant: str = ""  # the rest of its brackets: "electricity", "self only"


class SpellList(Struct, frozen=True, omit_defaults=True, kw_only=True):
    kind: Literal["prepared", "known", "spell-like"]
    source: str = ""  # "cleric", "domain"
    caster_level: int | None = None
    concentration: int | None = None
    attacks: dict[Literal["melee", "ranged"], int] = {}  # the bonuses of its spells that need to hit
    slots: dict[int, int] = {}  # for spells known: by spell level, a day
    spells: tuple[ListedSpell, ...] = ()


class Sin(Struct, frozen=True):
    name: str
    gift: str


class Choice(Struct, frozen=True, omit_defaults=True):
    """Where a feat, trait or other character option comes from."""

    source: str = "paizo"
    approved: bool = False
    paizo_version: str = ""


class Sheet(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Keys of every mapping, and words from a fixed list, are in lower case."""

    name: str
    game: Game = "pf1"
    player: str | None = None
    side: str | None = None
    rank: str | None = None

    alignment: str = ""
    size: str = "medium"
    type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    cr: str | None = None
    xp_value: int | None = None
    xp: int | None = None
    classes: dict[str, int] = {}  # in the order taken
    hit_dice: tuple[tuple[int, int], ...] = ()  # (count, sides) of all of them, class dice included, when stated
    abilities: dict[str, int | None] = {}  # scores, in Starfinder too; None for a dash, and 10 when left out
    hp: int | None = None
    init: int | None = None
    speed: int = 30
    speeds: dict[str, int] = {}  # every kind, when there is more than walking: "land", "fly", "swim", "climb", "burrow"
    maneuverability: str = ""  # in flight: "clumsy" to "perfect"
    space: float | None = None  # feet
    reach: int | None = None
    reach_with: dict[str, int] = {}  # by the name of an attack
    bab: int | None = None
    cmb: int | None = None
    cmd: int | None = None
    cmb_for: dict[str, int] = {}  # totals, by maneuver: "grapple", "bull-rush"
    cmd_against: dict[str, int] = {}
    immune_to_maneuvers: tuple[str, ...] = ()  # "trip"; "all" where CMD is a dash
    makes_maneuvers: bool = True  # not where CMB is a dash
    saves: dict[str, int] = {}
    skills: dict[str, int] = {}  # totals
    feats: tuple[str, ...] = ()

    ac: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    ac_parts: dict[str, int] = {}  # as printed: "armor", "shield", "natural", "dex", "size", "dodge", "deflection"...
    armor: str | None = None  # worn: "+1 mithral breastplate", "bracers of armor +2", "mage armor"
    shield: str | None = None
    dr: tuple[Reduction, ...] = ()
    resist: dict[str, int] = {}
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    sr: int | None = None
    fast_healing: int = 0
    regeneration: int = 0
    regeneration_stopped_by: tuple[str, ...] = ()

    melee: tuple[Attack, ...] = ()
    ranged: tuple[Attack, ...] = ()
    multiattack: tuple[Attack, ...] = ()  # a Starfinder block's own full attack
    sneak_attack: int | None = None  # d6s
    special: tuple[str, ...] = ()  # one ability each, such as "ferocity" or "evasion"; rules use those that they know
    powers: dict[str, dict[str, Any]] = {}  # abilities, each as plain data in the vocabulary of a rules file

    caster_level: int | None = None
    casting_ability: str | None = None
    tradition: str | None = None
    spells: tuple[str, ...] = ()  # known or prepared
    slots: dict[int, int] = {}  # by spell level, a day
    spell_lists: tuple[SpellList, ...] = ()  # as a block prints them
    daily: dict[str, int] = {}  # spell-like abilities and other powers, uses a day
    uses: dict[str, str] = {}  # limited abilities, and what brings each back
    toggles: dict[str, Toggle] = {}
    wands: dict[str, int] = {}  # charges
    potions: dict[str, int] = {}
    gear: tuple[str, ...] = ()
    # By line of gear. The totals hold what is `printed`, and what was until it was `removed`; `worn` was put on later.
    worn: dict[str, Literal["printed", "removed", "worn"]] = {}

    sin: Sin | None = None
    history_feat: str = ""
    flaws: tuple[str, ...] = ()
    teamwork_feats: tuple[str, ...] = ()
    rank_feats: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    campaign_trait: str = ""
    sources: dict[str, Choice] = {}

    species: str = ""
    species_hp: int | None = None
    key_ability: str | None = None
    eac: int | None = None
    kac: int | None = None
    stamina: int | None = None
    resolve: int | None = None
    rerolls: dict[str, tuple[str, ...]] = {}  # a limited ability, and the kinds of roll that it rerolls, boosted

    ratings: dict[str, int] = {}
    cp: dict[str, int] = {}  # character points in a rating, in place of the rating itself
    shifts: dict[str, int] = {}
    items: dict[str, int] = {}
    stacks: tuple[tuple[str, str], ...] = ()
    boosts: dict[str, dict[str, int]] = {}  # a potion or worn item, and the CP that it gives each rating
    links: dict[str, str] = {}  # a spell or "healing", and the ability that it is linked to
    health: int | None = None
    budget: int | None = None

    notes: tuple[str, ...] = ()  # whatever is kept only as text
    extra: dict[str, Any] = {}  # for rules in plug-ins

    def has(self, ability: str) -> bool:
        """Whether it has this feat or special ability, given in lower case."""
        feats = (*self.feats, *self.teamwork_feats, *self.rank_feats, self.history_feat)
        return ability in _stems((*feats, *self.special))


@lru_cache(maxsize=1024)
def _stems(entries: tuple[str, ...]) -> frozenset[str]:
    return frozenset(entry.partition("(")[0].strip().lower() for entry in entries)
