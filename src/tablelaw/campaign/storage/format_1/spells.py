"""Spells. One on its way was a task of its own, and one that lingered was several effects with a common source."""

from functools import partial

import msgspec

from tablelaw.campaign.storage.format_1.walking import Stored, as_stored, rules_of, with_effects, with_tasks
from tablelaw.dice import parse
from tablelaw.engine.abilities import Origin
from tablelaw.rules.abilities.language.formulas import work_out
from tablelaw.rules.abilities.outcomes import Branch
from tablelaw.rules.d20.magic.each_target import Casting, as_cast
from tablelaw.rules.d20.magic.lingering import following_up, repeating, struggling
from tablelaw.rules.pf1.magic.altered import altered, rewritten

_SOURCE = "spell-effects/"


def upgrade_spells(values: Stored) -> Stored:
    ids: dict[tuple[str, str], int] = {}  # by bearer and spell; below 0, so that no later effect has one
    values = with_effects(values, partial(_effects, ids))
    values = with_tasks(values, "betrayal", lambda task: ("give away", task))
    return with_tasks(values, "reach", partial(_branch, values))


def _branch(values: Stored, task: Stored) -> tuple[str, Stored]:
    casting = msgspec.convert(task["casting"], Casting)
    ability, origin, spell = as_cast(rules_of(values), casting), casting.origin, casting.spell
    amounts = {}
    if "amount" in task:
        dice = altered(casting, {"damage": spell.damage or spell.healing})["damage"]
        amounts[f"{parse(work_out(dice, origin.values.__getitem__))} {spell.type}"] = task["amount"]
    aimed = {"only": ability.targets.if_, "apart": ability.targets.apart, "amounts": amounts}
    branch = as_stored(Branch(origin, casting.who, task["target"], ability.do)) | as_stored(aimed)
    branch |= {key: task[key] for key in ("number", "bolts") if key in task}
    return "branch", branch | ({"resisted": False} if task.get("through") else {})


def _effects(ids: dict[tuple[str, str], int], key: str, effects: list[Stored]) -> list[Stored]:
    def id_of(bearer: str, name: str) -> int:
        return ids.setdefault((bearer, name), -1 - len(ids))

    upgraded, struggles = [], {}
    for old in map(_with_provisos, effects):
        if not old.get("source", "").startswith(_SOURCE):
            upgraded.append(old)
            continue
        name = old["source"].removeprefix(_SOURCE)
        effect = {field: each for field, each in old.items() if field not in ("source", "value")}
        if "spell" in old.get("conditions", ()):
            upgraded += _spell(effect, name, id_of(key, name), old.get("value", 1))
        elif not old.get("quiet"):
            upgraded.append(effect | {"parent": id_of(key, name)})
        elif old["name"] == "spell allows saves":
            casting = msgspec.json.decode(old["note"], type=Casting)
            struggles[id_of(key, name)] = _triggered(casting, struggling(casting.spell))
        elif old["name"] == "spell repeats":
            upgraded.append(
                _kept(effect, "again", old["value"]) | {"id": id_of(key, f"{name} again"), "parent": id_of(key, name)}
            )
        else:
            upgraded.append(_kept(effect, "follow-up", old["value"]) | {"id": id_of(old["against"], name)})
    return [each | struggles.get(each.get("id", 0), {}) for each in upgraded]


def _with_provisos(effect: Stored) -> Stored:
    """A bonus against fear was a stat of its own."""
    modifiers = [
        each | {"stat": "save", "when": [each["stat"]]} if each["stat"].startswith("against.") else each
        for each in effect.get("modifiers", ())
    ]
    return effect | {"modifiers": modifiers}


def _spell(effect: Stored, name: str, its_id: int, caster_level: int) -> list[Stored]:
    flags = effect["conditions"]
    origin = as_stored(Origin(effect.get("against", ""), name, "spell", {"cl": caster_level}))
    spell = effect | {"id": its_id, "origin": origin, "until": ["attacks"] * ("ends-on-attack" in flags)}
    spell["conditions"] = [flag for flag in flags if flag not in ("spell", "temporary-hp")]
    return [spell, *[{"name": "temporary-hp", "parent": its_id, "quiet": True}] * ("temporary-hp" in flags)]


def _triggered(casting: Casting, trigger: Stored) -> Stored:
    triggers = [rewritten(trigger, partial(altered, casting))]
    return {"origin": as_stored(casting.origin), "triggers": as_stored(triggers)}


def _kept(effect: Stored, kind: str, times: int) -> Stored:
    casting = msgspec.json.decode(effect["note"], type=Casting)
    spell = casting.spell
    trigger = following_up(spell, spell.follow_up) if kind == "follow-up" and spell.follow_up else repeating(spell)
    return (
        effect
        | {"name": f"{casting.name} {kind}", "note": "", "counts": {"times": times}}
        | _triggered(casting, trigger)
    )
