"""An export's JSON, and which system it is from."""

import json

from msgspec.structs import replace

from tablelaw.errors import Refusal
from tablelaw.sheets import hephaistos
from tablelaw.sheets.checks import check_sheet
from tablelaw.sheets.foundry.abilities import described_abilities
from tablelaw.sheets.foundry.node import Node
from tablelaw.sheets.foundry.pf1 import read_pf1
from tablelaw.sheets.foundry.sfrpg import read_sfrpg
from tablelaw.sheets.sheet import Sheet

MAX_ITEMS = 3000


def read_actors(text: str) -> list[tuple[Sheet, list[str]]]:
    try:
        root = Node(json.loads(text))
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too deep or its numbers are too long"
        raise Refusal(f"The file is not valid JSON: {cause}.") from None
    if hephaistos.is_export(root):
        return hephaistos.read_export(root)
    return [_actor(actor) for actor in root.each() or [root]]


def _actor(actor: Node) -> tuple[Sheet, list[str]]:
    system, named = actor.system, actor["_stats.systemId"].text or actor["flags.exportSource.system"].text
    if not actor["name"].text or not system["abilities"].pairs() or not isinstance(actor["items"].value, list):
        raise Refusal("This JSON is no Hephaistos export and no Foundry VTT actor, with a name, abilities and items.")
    if len(actor["items"].each()) > MAX_ITEMS:
        raise Refusal(f"The actor is over the limit of {MAX_ITEMS:,} items.")
    if named == "sfrpg" or (not named and any(system[f"attributes.{key}"] for key in ("eac", "kac", "sp", "reflex"))):
        sheet, warnings = read_sfrpg(actor)
    elif named == "pf1" or (not named and _has_pf1_class(actor)):
        sheet, warnings = read_pf1(actor)
    else:
        system_name = f"the system '{named[:40]}'" if named else "another system, or has no class or racial hit dice"
        raise Refusal(f"This Foundry VTT actor is from {system_name}. Tablelaw reads pf1 and sfrpg actors.")
    return check_sheet(replace(sheet, notes=(*sheet.notes, *described_abilities(actor, sheet)))), warnings


def _has_pf1_class(actor: Node) -> bool:
    keys = ("bab", "savingThrows", "skillsPerLevel", "classType")
    return any(item["type"].text == "class" and any(item.system[key] for key in keys) for item in actor["items"].each())
