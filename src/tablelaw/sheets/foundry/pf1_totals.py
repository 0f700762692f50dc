"""A pf1 actor's totals, added up as the Foundry system does it."""

from collections.abc import Iterator
from typing import Any

from tablelaw.sheets.foundry.bonuses import Bonuses, Change
from tablelaw.sheets.foundry.common import items_of, modifier
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.sheet import ABILITIES, SAVES

SIZE_KEYS = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")
_SIZE_BONUS = (8, 4, 2, 1, 0, -1, -2, -4, -8)
_QUARTERS = {"high": 4, "med": 3, "low": 2}
_CMD_TYPES = ("deflection", "dodge", "insight", "luck", "morale", "profane", "sacred", "circumstance")
_SKILLS = {
    "acr": "acrobatics dex", "apr": "appraise int", "art": "artistry int", "blf": "bluff cha", "clm": "climb str",
    "crf": "craft int", "dip": "diplomacy cha", "dev": "disable device dex", "dis": "disguise cha",
    "esc": "escape artist dex", "fly": "fly dex", "han": "handle animal cha", "hea": "heal wis",
    "int": "intimidate cha", "kar": "knowledge (arcana) int", "kdu": "knowledge (dungeoneering) int",
    "ken": "knowledge (engineering) int", "kge": "knowledge (geography) int", "khi": "knowledge (history) int",
    "klo": "knowledge (local) int", "kna": "knowledge (nature) int", "kno": "knowledge (nobility) int",
    "kpl": "knowledge (planes) int", "kre": "knowledge (religion) int", "lin": "linguistics int", "lor": "lore int",
    "per": "perception wis", "prf": "perform cha", "pro": "profession wis", "rid": "ride dex",
    "sen": "sense motive wis", "slt": "sleight of hand dex", "spl": "spellcraft int", "ste": "stealth dex",
    "sur": "survival wis", "swm": "swim str", "umd": "use magic device cha",
}  # fmt: skip


def level(item: Node) -> int:
    return item.system["level"].number(1)


def subtype(item: Node) -> str:
    """An item's kind, which each old version kept under a key of its own."""
    keys = ("subType", "classType", "featType", "equipmentType", "consumableType", "attackType")
    return next((item.system[key].text for key in keys if item.system[key].text), "")


def enhancement(worn: Node) -> int:
    return worn.system["armor.enh"].number()


class Totals:
    def __init__(self, actor: Node) -> None:
        self.system = actor.system
        self.attributes = actor.system["attributes"]
        self._all_classes = [item for item in items_of(actor, "class") if subtype(item) != "mythic"]
        self.classes = [item for item in self._all_classes if level(item) > 0]
        self.hit_dice = sum(map(level, self.classes))
        self.bab = sum(level(item) * _QUARTERS.get(item.system["bab"].text or "low", 0) // 4 for item in self.classes)
        size = self.system["traits.size"].text or self.system["traits.size.base"].text
        self.size = SIZE_KEYS.index(size if size in SIZE_KEYS else "med")
        self.size_bonus = _SIZE_BONUS[self.size]
        equipped = [item for item in items_of(actor, "equipment") if _is_active(item)]
        self.worn = {
            slot: max(items, key=lambda item: item.system["armor.value"].number() + enhancement(item))
            for slot in ("armor", "shield")
            if (
                items := [
                    item
                    for item in equipped
                    if (subtype(item) or "armor") == slot and item.system["armor.value"].number()
                ]
            )
        }
        levels = {f"classes.{_tag(item)}.level": float(level(item)) for item in self.classes}
        self.bonuses = Bonuses(_changes(actor, levels))
        values = self.bonuses.values
        values |= levels | {"attributes.hd.total": self.hit_dice, "attributes.bab.total": self.bab, "size": self.size}
        values |= {f"skills.{key}.rank": self.system[f"skills.{key}.rank"].number() for key in _SKILLS}
        self.scores = {ability: self._score(ability) for ability in ABILITIES}
        for ability, score in self.scores.items():
            values |= {f"abilities.{ability}.total": score or 0, f"abilities.{ability}.mod": modifier(score)}

    def modifier(self, chosen: Node, usual: str) -> int:
        """The modifier of the ability that the actor names for a figure, if it names one."""
        return modifier(self.scores.get(usual if chosen.value in (None, "_default") else chosen.text))

    def figures(self) -> dict[str, Any]:
        total, stated = self.bonuses.total, self.attributes
        maneuvers = self.bab - self.size_bonus
        strength = self.modifier(stated["cmbAbility"], "dex" if self.size_bonus >= 2 else "str")
        guarding = sum(
            amount for kind, amount in self.bonuses.by_type("ac").items() if kind in _CMD_TYPES or amount < 0
        )
        guarding += self.modifier(stated["cmd.strAbility"], "str") + self.modifier(stated["cmd.dexAbility"], "dex")
        return self._armor_class() | {
            "abilities": self.scores,
            "hp": self._hit_points(),
            "bab": self.bab,
            "init": self.modifier(stated["init.ability"], "dex") + stated["init.value"].number() + total("init"),
            "cmb": maneuvers + strength + total("cmb", "attack"),
            "cmd": 10 + maneuvers + guarding + total("cmd"),
            "saves": {save: self._save(save, usual) for save, usual in zip(SAVES, ("con", "dex", "wis"), strict=True)},
            "skills": dict(self._skills()),
            "speed": stated["speed.land.base"].number(30) + total("landSpeed", "allSpeeds"),
        }

    def _score(self, ability: str) -> int | None:
        stated = self.system[f"abilities.{ability}"]
        if stated["value"].value is None and "value" in dict(stated.pairs()):
            return None
        if stated["value"].text and stated["value"].real is None:
            self.bonuses.warn(ability.title(), "the score is no number, so 10 is used.")
        return max(stated["value"].number(10) + self.bonuses.total(ability) - stated["drain"].number(), 0)

    def _hit_points(self) -> int:
        rolled = sum(item.system["hp"].number() + item.system["fc.hp.value"].number() for item in self.classes)
        flat = self.attributes["hp.base"].number() + self.bonuses.total("mhp")
        for item in self.classes:
            if item.system["hp"].number() + max(flat, 0) < level(item):  # the world's settings work them out instead
                rolled += level(item) * (item.system["hd"].number(8) + 1) // 2 - item.system["hp"].number()
                self.bonuses.warn(item["name"].text, "it records too few hit points, so the average is used.")
        return max(rolled + flat + self.hit_dice * self.modifier(self.attributes["hpAbility"], "con"), 1)

    def _save(self, save: str, usual: str) -> int:
        stated = self.attributes[f"savingThrows.{save}"]
        total = stated["base"].number() + self.modifier(stated["ability"], usual)
        for item in self._all_classes:  # Foundry gives a good save its +2 even at level 0
            good, levels = item.system[f"savingThrows.{save}.value"].text == "high", level(item)
            if subtype(item) == "prestige":
                total += (levels + 1) // (2 if good else 3)
            else:
                total += 2 + levels // 2 if good else levels // 3
        return total + self.bonuses.total(save, "allSavingThrows")

    def _armor_class(self) -> dict[str, Any]:
        dex = self.modifier(self.attributes["ac.normal.ability"], "dex")
        parts = {"natural": self.attributes["naturalAC"].number() + self.bonuses.total("nac")}
        for slot, letter in (("armor", "A"), ("shield", "S")):
            given = dict(self.bonuses.by_type(f"{letter.lower()}ac"))
            if worn := self.worn.get(slot):
                given["base"] = max(given.get("base", 0), worn.system["armor.value"].number())
                given["enh"] = max(given.get("enh", 0), enhancement(worn))
                if worn.system["armor.dex"].real is not None:
                    dex = min(dex, worn.system["armor.dex"].number() + self.bonuses.total(f"mDex{letter}"))
            parts[slot] = sum(given.values())
        solid = sum(parts.values())
        parts |= {"dex": dex, "size": self.size_bonus}
        for kind, amount in self.bonuses.by_type("ac").items():
            name = kind.lower() if kind in _CMD_TYPES else "other"
            parts[name] = parts.get(name, 0) + amount
        ac = 10 + sum(parts.values())
        return {
            "ac": ac,
            "touch": ac - solid + self.bonuses.total("tac"),
            "flat_footed": ac - max(dex, 0) - max(parts.get("dodge", 0), 0) + self.bonuses.total("ffac"),
            "ac_parts": {name: amount for name, amount in parts.items() if amount},
        }

    def _skills(self) -> Iterator[tuple[str, int]]:
        check_penalty = sum(
            max(
                abs(worn.system["armor.acp"].number())
                - bool(worn.system["masterwork"])
                + self.bonuses.total(f"acp{slot[0].upper()}"),
                0,
            )
            for slot, worn in self.worn.items()
        )
        for key, words in _SKILLS.items():
            name, _, usual = words.rpartition(" ")
            skill = self.system[f"skills.{key}"]
            bonus = self.bonuses.total(f"skill.{key}", "skills", f"{usual}Skills")
            bonus += (SIZE_KEYS.index("med") - self.size) * {"ste": 4, "fly": 2}.get(key, 0)
            is_class_skill = skill["cs"] or any(item.system[f"classSkills.{key}"] for item in self.classes)
            fields = [
                (f"{name} ({sub['name'].text.lower().rpartition(': ')[2]})", sub)
                for _, sub in skill["subSkills"].pairs()
            ]
            for title, stated in [(name, skill), *fields]:
                ranks = stated["rank"].number()
                if ranks or self.bonuses.total(f"skill.{key}") or key == "per":
                    total = ranks + 3 * bool(ranks > 0 and is_class_skill) + self.modifier(stated["ability"], usual)
                    yield title, total + bonus - check_penalty * (usual in ("str", "dex"))


def _tag(item: Node) -> str:
    return item.system["tag"].text or item["name"].text.lower()


def _is_active(item: Node) -> bool:
    if item["type"].text == "buff":
        return bool(item.system["active"])
    if item["type"].text in ("equipment", "weapon", "loot", "implant"):
        return item.system["equipped"].value is not False and item.system["quantity"].number(1) > 0
    return not item.system["disabled"]


def _changes(actor: Node, levels: dict[str, float]) -> Iterator[Change]:
    for item in filter(_is_active, actor["items"].each()):
        own = {
            "item.level": float(level(item)),
            "class.level": levels.get(f"classes.{item.system['class'].text}.level", level(item)),
        }
        for change in item.system["changes"].each():
            target = change["subTarget"].text or change["target"].text
            kind = change["type"].text or change["modifier"].text
            # A change that sets a figure or runs a script is no bonus. Marked so, it is reported and left out.
            operator = change["operator"].text
            formula = (
                change["formula"].text if operator in ("", "add", "+") else f"{operator}: {change['formula'].text}"
            )
            yield Change(item["name"].text, target, kind, formula, own)
