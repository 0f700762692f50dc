"""The editor's sections and fields, for each game and the rules in force."""

from typing import NamedTuple

from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.rules.core.steps import RANKS
from tablelaw.rules.ratings.character_points import COMMON, cost
from tablelaw.sheets.sheet import ABILITIES, SAVES, Sheet
from tablelaw.web.editor.fields import Attacks, Column, Couples, Field, Grid, Listed, Nested, Pairs, SinAndGift, field


class Part(NamedTuple):
    title: str
    fields: list[Field]
    hint: str = ""


def layout(rules: Ruleset, sheet: Sheet, gm: bool) -> list[Part]:
    who = [field("name", "Name")]
    if gm:
        who.append(field("player", "Player", among="players", example="Who plays it"))
        who += [field("rank", "Rank", kind="choice", among="ranks")] if rules[RANKS] else []
    notes = Part("Notes", [field("notes", "Notes", adds="note", kind="long")])
    return [*(_ratings(who) if rules.game == "ratings" else _d20(rules, sheet, who)), notes]


def _number(label: str) -> Column:
    return Column(label, "number")


def _total(key: str, label: str, figure: str = "") -> Field:
    return field(key, label, figure=figure or key)


def _ratings(who: list[Field]) -> list[Part]:
    ability, rating = Column("Ability", among="ratings"), Column("Rating", "steps")
    costs = ", ".join(f"+{each} costs {cost(each)}" for each in range(1, 11))
    budget = field("budget", "Budget in CP", hint="The character points there are to spend.")
    pair = (ability, Column("Stacks with", among="ratings"))
    boost = (Column("Potion or item", example="ox draught"), ability, _number("CP"))
    return [
        Part("Character", [*who, budget, _total("health", "Health", "health_max")]),
        Part(
            "Ratings",
            [
                Pairs("ratings", "Abilities", (ability, rating), f"In CP, {costs}.", "ability", COMMON),
                field("items", "Items", rating, adds="item", hint="A weapon or a tool, which stacks with an ability."),
            ],
        ),
        Part(
            "Links, pairs and shifts",
            [
                field("links", "Spells and links", Column("Rolled with", among="ratings"), adds="link", among="linked",
                      hint="A spell, an item, healing or defense, and the ability that it is rolled with."),
                Couples("stacks", "Free pairs", pair, "Two abilities that stack without costing Resolve.", "pair"),
                field("shifts", "Shifts", Column("Shift", "steps"), adds="shift", among="ratings",
                      hint="Added to a rating after its CP are counted, and not paid for."),
                field("cp", "Odd points", _number("CP"), adds="share of CP", among="ratings",
                      hint="For an ability with more CP than its rating costs. These count in place of the rating."),
            ],
        ),
        Part(
            "Boosts and potions",
            [
                Nested("boosts", "Boosts", boost, "The CP that a potion or a worn item gives.", "boost"),
                field("potions", "Potions carried", _number("How many"), adds="potion", among="boosts"),
            ],
        ),
    ]  # fmt: skip


def _d20(rules: Ruleset, sheet: Sheet, who: list[Field]) -> list[Part]:
    starfinder = rules.game == "sf1"
    scores = tuple(Column(name.capitalize(), "number", example="10") for name in ABILITIES)
    who.append(field("classes", "Classes", Column("Level", "steps"), adds="class", among="classes"))
    who.append(Grid("abilities", "Ability scores", scores, names=ABILITIES))
    if starfinder:
        who += [field("species", "Species", among="species"), _score("key_ability", "Key ability")]
    who += [field("size", "Size", kind="choice", among="sizes"), field("alignment", "Alignment", among="alignments")]
    who += [SinAndGift("sin", "Sin and gift", (Column("Sin and gift", "choice", "sins"),))] if rules.has("sins") else []
    aimed = "Leave “To hit” empty and give only the dice, and the rules add the bonuses."
    worked_out = "Leave a total empty, and the rules work it out. Type it as it is before house rules."
    return [
        Part("Character", who),
        Part("Defenses", _defenses(starfinder), worked_out),
        Part("Attacks", _attacks(starfinder, sheet), aimed),
        Part("Feats and features", _features(rules), "A class's own features come with its levels."),
        Part("Skills", [field("skills", "Skills", _number("Total"), adds="skill", among="skills")]),
        Part("Spells", _spells(rules, sheet)),
        Part("Gear", _gear(starfinder)),
        Part("Kind and resistances", _kind(starfinder)),
    ]  # fmt: skip


def _score(key: str, label: str) -> Field:
    return field(key, label, kind="choice", among="scores")


def _defenses(starfinder: bool) -> list[Field]:
    columns = tuple(Column(save.capitalize(), "number", figure=f"saves.{save}") for save in SAVES)
    hp, saves = _total("hp", "Hit points", "hp_max"), Grid("saves", "Saves", columns, names=SAVES)
    if starfinder:
        armor = field("armor", "Armor", hint="With its bonuses, like second skin (EAC +1, KAC +2, max Dex +5).")
        pools = [_total("stamina", "Stamina", "stamina_max"), hp, _total("resolve", "Resolve", "resolve_max")]
        return [armor, *pools, _total("eac", "EAC"), _total("kac", "KAC"), saves]
    worn = [field("armor", "Armor", among="armor"), field("shield", "Shield", among="shields")]
    ac = [_total("ac", "AC"), _total("touch", "Touch AC"), _total("flat_footed", "Flat-footed AC")]
    parts = field("ac_parts", "Parts of AC", _number("Bonus"), adds="part", among="ac-parts")
    return [*worn, hp, *ac, _total("cmd", "CMD"), saves, parts]


def _attacks(starfinder: bool, sheet: Sheet) -> list[Field]:
    damage = "1d6 F; critical burn 1d4" if starfinder else "1d8/19-20"
    columns = (
        Column("Weapon", among="weapons"),
        Column("To hit"),
        Column("Damage", example=damage),
        Column("In one full attack with the row above", "tick"),
    )
    lines = {"melee": "Melee", "ranged": "Ranged"} | ({"multiattack": "Multiattack"} if sheet.multiattack else {})
    totals = [_total("bab", "Base attack"), _total("init", "Initiative"), field("speed", "Speed in feet")]
    totals += [] if starfinder else [_total("cmb", "CMB"), field("sneak_attack", "Sneak attack dice")]
    return [*(Attacks(key, label, columns, adds=f"{key} weapon") for key, label in lines.items()), *totals]


def _features(rules: Ruleset) -> list[Field]:
    fields = [
        field("feats", "Feats", adds="feat", among="feats"),
        field("special", "Chosen features and special abilities", adds="feature", among="features"),
        field("daily", "Daily powers", _number("Uses a day"), adds="daily power", among="spells"),
    ]
    if rules.game == "sf1":
        rerolls = (Column("Ability"), Column("Rerolls", among="rolls"))
        uses = field("uses", "Limited abilities", Column("Comes back on", among="occasions"), adds="limited ability")
        fields += [uses, Nested("rerolls", "Rerolls", rerolls, adds="reroll")]
    if rules.has("character-options"):
        fields += [
            field("teamwork_feats", "Teamwork feats", adds="teamwork feat", among="feats"),
            field("rank_feats", "Rank feats", adds="rank feat", among="feats"),
            field("traits", "Traits", adds="trait"),
            field("flaws", "Flaws", adds="flaw"),
            field("history_feat", "History feat", among="feats"),
            field("campaign_trait", "Campaign trait"),
        ]
    return fields


def _spells(rules: Ruleset, sheet: Sheet) -> list[Field]:
    columns = (Column("Spell", among="spells"), *map(_number, ("Level", "DC", "Uses")), Column("", "hidden"))
    fields: list[Field] = [
        Listed(f"spell_lists-{at}", _list_title(each.kind, each.source), columns, adds="spell", at=at)
        for at, each in enumerate(sheet.spell_lists)
    ]
    hint = "" if fields else "Those known or prepared. With none, a caster can cast any spell of its class."
    fields.append(
        field("spells", "Other spells known" if fields else "Spells", adds="spell", among="spells", hint=hint)
    )
    levels = tuple(range(1, 7 if rules.game == "sf1" else 10))
    slots = tuple(Column(f"Level {level}", "number", figure=f"slots.{level}_max") for level in levels)
    fields.append(Grid("slots", "Slots a day", slots, "Leave them all empty for the class's own.", names=levels))
    fields += [_total("caster_level", "Caster level"), _score("casting_ability", "Casting ability")]
    return fields + ([field("tradition", "Tradition", kind="choice", among="traditions")] * rules.has("traditions"))


def _list_title(kind: str, source: str) -> str:
    words = "spell-like abilities" if kind == "spell-like" else f"spells {kind}"
    return f"{source} {words}".strip().capitalize()


def _gear(starfinder: bool) -> list[Field]:
    hint = "A magic item counts once it is put on, with “Equip”."
    fields = [field("gear", "Gear", adds="item", among="gear", hint=hint)]
    potion = "serum" if starfinder else "potion"
    fields.append(field("potions", f"{potion.capitalize()}s", _number("How many"), adds=potion, among="spells"))
    return fields + [field("wands", "Wands", _number("Charges"), adds="wand", among="spells")] * (not starfinder)


def _kind(starfinder: bool) -> list[Field]:
    return [
        field("type", "Creature type", among="types"),
        field("cr", "CR", example="None, for a PC"),
        field("species_hp", "Species HP") if starfinder else field("hit_dice", "Hit dice", example="By class"),
        field("dr", "Damage reduction", hint="Like 10/magic or 5/-."),
        field("sr", "Spell resistance"),
        field("fast_healing", "Fast healing"),
        field("regeneration", "Regeneration"),
        field("regeneration_stopped_by", "Regeneration is stopped by", adds="cause", among="energies"),
        field("subtypes", "Subtypes", adds="subtype"),
        field("resist", "Resistances", _number("Amount"), adds="resistance", among="energies"),
        field("immune", "Immunities", adds="immunity", among="energies"),
        field("vulnerable", "Vulnerabilities", adds="vulnerability", among="energies"),
        field("speeds", "Other speeds", _number("Feet"), adds="speed", kind="choice", among="speeds"),
    ]  # fmt: skip
