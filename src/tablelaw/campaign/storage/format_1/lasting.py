"""Toggles, rage, bleeds, burns and delayed fumbles, which had no triggers; and notes that held dice or an id."""

from functools import partial
from itertools import count
from typing import Any

from tablelaw.campaign.storage.format_1.walking import Stored, as_stored
from tablelaw.engine.abilities import Ability, Origin
from tablelaw.engine.rulesets.entries import Entries
from tablelaw.engine.state.effects import Modifier
from tablelaw.rules.abilities.costs import ROUNDS_OF, keeping_up
from tablelaw.rules.cinematic.fumbles import from_next_turn
from tablelaw.rules.sf1.health.burning import KINDS
from tablelaw.toml_text import CONTENT, converted

_MARKS = ("toggled", "counts-rounds", "raging as printed")
_FIRST_ID = -1_000_000  # below those of upgraded spells


def upgrade_lasting(values: Stored) -> Stored:
    upgrade = partial(_creature, count(_FIRST_ID, -1))
    return values | {key: upgrade(who) for key, who in values.items() if key.startswith("creature/")}


def _creature(ids: "count[int]", who: Stored) -> Stored:
    upgraded = dict(who)
    for place in [place for place in ("effects", "shelved") if place in who]:
        upgraded[place] = [new for old in who[place] for new in _effect(who, old, next(ids))]
    if "tally" in who:
        upgraded["tally"] = {key: each for key, each in who["tally"].items() if not key.startswith(("run.", "tries."))}
    return upgraded


def _effect(who: Stored, old: Stored, its_id: int) -> list[Stored]:
    name = old["name"]
    if "toggled" in old.get("conditions", ()):
        return _toggle(who, old, its_id)
    if old.get("once") == "next turn":
        modifiers = [str(converted(each, Modifier)) for each in old.get("modifiers", ())]
        return [old | {"once": "", "modifiers": [], "id": its_id, "triggers": [from_next_turn(modifiers)]}]
    if name == "bleed" or name in KINDS:
        used, tries = who.get("used", {}), who.get("tally", {}).get(f"tries.{name}", 0)
        counts = {"taken": used.get(name, 0), "turns": tries + (name in used)} if name in KINDS else {}
        return [old | {"note": "", "amount": old.get("note", ""), "counts": counts}]
    if old.get("source") == "aid-another":
        return [old | {"note": "", "origin": as_stored(Origin(old.get("note", ""), name))}]
    if old.get("source") == "lying-stable":
        return [old | {"note": "", "against": old.get("note", "")}]
    return [old | {"note": ""} if old.get("source") == "fiat" else old]


def _toggle(who: Stored, old: Stored, its_id: int) -> list[Stored]:
    name, flags = old["name"], old["conditions"]
    origin, printed = Origin(who["id"], name), "raging as printed" in flags
    effect = old | {"conditions": [flag for flag in flags if flag not in _MARKS], "id": its_id}
    effect["origin"] = as_stored(origin)
    if old.get("source") == "rage":
        triggers = [each for each in _rage_triggers() if not (printed and "turn-start" in each.on)]
        effect |= {"triggers": as_stored(triggers), "counts": {"rounds": who.get("tally", {}).get("run.rage", 1)}}
    if printed:
        return [effect | {"until": ["self:down"]}]
    pool = name + ROUNDS_OF if "counts-rounds" in flags else ""
    return [as_stored(keeping_up(origin, its_id, pool, 1)), effect]


def _rage_triggers() -> list[Ability]:
    rage: dict[str, Any] = Entries("abilities", Ability, [CONTENT / "pf1/rage.toml"]).stated("rage")
    return [converted(trigger, Ability) for outcome in rage["do"] for trigger in outcome.get("triggers", ())]
