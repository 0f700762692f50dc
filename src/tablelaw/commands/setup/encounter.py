"""List, show and remove the encounters that `add --encounter` has prepared."""

from typing import Annotated, Any

from tablelaw.campaign.storage.state import State
from tablelaw.commands.request import Query, Result
from tablelaw.commands.session import Session
from tablelaw.engine.commands import Word
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.prepared import Group, Prepared
from tablelaw.rules.core.creatures.encounters import encounter_named, in_words, rehearsed
from tablelaw.rules.d20.advancement.experience import cr_for


class Described(Result):
    encounter: Prepared
    creatures: list[dict[str, Any]]  # one for each group
    xp: int | None  # under rules that have them

    @property
    def cr(self) -> str | None:
        return cr_for(self.xp or 0)

    def data(self) -> dict[str, Any]:
        return {"name": self.encounter.name, "cr": self.cr, "xp": self.xp, "creatures": self.creatures}

    def heading(self) -> str:
        return self.encounter.name + (f" ({worth})" if (worth := _worth(self.cr, self.xp)) else "")

    def text(self) -> str:
        lines = [self.heading()]
        for group, each in zip(self.encounter.groups, self.creatures, strict=True):
            worth = _worth(each["cr"], each["xp"]) + " each" * bool(group.count > 1 and each["xp"])
            marks = [worth, each["rank"], *(mark for mark in ("hidden", "waiting") if each[mark])]
            marks += [f"with {group.owner}" if group.owner else "", f"of the {each['side']}" * (each["side"] != "foes")]
            lines.append(f"  {in_words([group])}: {', '.join(filter(None, marks))}".removesuffix(": "))
        return "\n".join(lines)


def _worth(cr: str | None, xp: int | None) -> str:
    return ", ".join(filter(None, [cr and f"CR {cr}", f"{xp:,} XP" if xp else ""]))


def _described(state: State, encounter: Prepared) -> Described:
    counts_xp = state.rules.has("experience")
    friendly = {"heroes", *(who.side for who in state.world.creatures.values() if who.pc)}

    def row(group: Group, who: Creature) -> dict[str, Any]:
        xp = None if not counts_xp else 0 if who.owner or who.side in friendly else who.stats["xp_value"]
        about = {"name": group.sheet.name, "count": group.count, "cr": who.sheet.cr, "xp": xp, "rank": who.sheet.rank}
        return about | {"side": who.side, "hidden": who.hidden, "waiting": who.waiting, "owner": group.owner or None}

    rows = [
        row(group, each[0]) for group, each in zip(encounter.groups, rehearsed(state.rules, encounter), strict=True)
    ]
    return Described(encounter, rows, sum(each["xp"] * each["count"] for each in rows) if counts_xp else None)


class Encounters(Result):
    encounters: list[Described]

    def data(self) -> dict[str, Any]:
        return {"encounters": [each.data() for each in self.encounters]}

    def text(self) -> str:
        lines = [f"{each.heading()}: {in_words(each.encounter.groups)}" for each in self.encounters]
        return "\n".join(lines) or "No encounter is prepared. Begin one with: tablelaw add FILE --encounter NAME"


class ListEncounters(Query[Encounters], frozen=True):
    """List the prepared encounters, each with its CR, its XP and its creatures."""

    key = "encounter list"
    group = "Set up"
    example = "encounter list"

    def run(self, session: Session) -> Encounters:
        state = session.campaign.state()
        return Encounters([_described(state, each) for _, each in sorted(state.world.encounters.items())])


class ShowEncounter(Query[Described], frozen=True):
    """Show who is in a prepared encounter, and what each is worth."""

    key = "encounter show"
    group = "Set up"
    example = "encounter show ambush"

    encounter: Annotated[str, Word(names="encounter")]

    def run(self, session: Session) -> Described:
        state = session.campaign.state()
        return _described(state, encounter_named(state.world, self.encounter))
