"""The lists that lead to a form: a creature's deeds by section, and the commands that are left."""

from itertools import groupby
from typing import NamedTuple

from tablelaw.commands.fields import candidates, fields_of
from tablelaw.engine.commands import Command
from tablelaw.engine.state.creature import Creature
from tablelaw.views.projection import Viewer
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import Deed
from tablelaw.views.repertoire.sections import Section, all_sections, sections_of
from tablelaw.web.drawing.rendering import dialog, title_of
from tablelaw.web.drawing.wording import summary_of
from tablelaw.web.giving import commands_for
from tablelaw.web.live.snapshot import Snapshot

MORE = "more"
_ELSEWHERE = ("answer", "proceed", "order", "set", "rules", "map", "encounter", "say")  # these have better controls
_BLURBS = {"attack": "Attack with a weapon", "check": "Roll a check"}  # whose forms need no summary
_ONLY_WITH = {"prepare": "spells"}  # a section


class Tab(NamedTuple):
    key: str
    title: str
    url: str


class Listed(NamedTuple):
    deeds: list[Deed]
    held_up: str  # why it can take no action at all


def tabs(now: Snapshot, who: Creature) -> tuple[Tab, ...]:
    def tab(section: Section) -> Tab:
        form = dialog(f"command/{section.commands[0]}", name=who.name, section=section.key)
        listed = dialog("menu", name=who.name, section=section.key)
        return Tab(section.key, section.title, form if section.single else listed)

    more = Tab(MORE, "More…", dialog("menu", name=who.name, section=MORE))
    return now.until_changed(who, "tabs", lambda: (*map(tab, sections_of(who)), more))


def listed(now: Snapshot, viewer: Viewer, who: Creature, section: Section) -> Listed:
    def ask() -> Listed:
        asking = Asking(now.state, who, viewer)
        return Listed(
            [each for each in section.deeds(asking) if each.command in now.state.rules.commands], asking.held_up
        )

    return now.once(("deeds", who.id, section.key, viewer is None), ask)


def grouped(deeds: list[Deed]) -> list[list[Deed]]:
    """By heading, in the order that the headings first come, with the rare ones last."""
    order = list(dict.fromkeys(each.group for each in deeds))
    ranked = sorted(deeds, key=lambda each: (each.rare, order.index(each.group)))
    return [list(group) for _, group in groupby(ranked, lambda each: each.group)]


def suits(now: Snapshot, command: type[Command], who: Creature) -> bool:
    """Whether it is this creature's to give: one with no spells has no use for `cast`."""
    fields = fields_of(command)
    kinds = [field.word.names for field in fields if field.required and field.word.names not in ("", "creature")]
    return any(field.name == "name" for field in fields) and all(candidates(now.state, kind, who, ()) for kind in kinds)


def likeliest_actor(now: Snapshot, viewer: Viewer, command: type[Command]) -> Creature | None:
    """One who has a use for the command, and of those whoever is up."""
    up = now.state.world.whose_turn()
    ranked = sorted(now.commanded_by(viewer), key=lambda who: (who.has("down"), who.id not in up))
    return next((who for who in ranked if suits(now, command, who)), ranked[0] if ranked else None)


def commands(now: Snapshot, viewer: Viewer, who: Creature | None) -> dict[str, list[tuple[str, str, str]]]:
    """By group: each command's words, title and summary. For a creature, those that no section stands for."""
    offered = commands_for(now, viewer)
    left_out = {words for words in offered if words.split()[0] in _ELSEWHERE}
    left_out |= set() if now.state.world.grid else {"place"}
    if who:
        left_out |= {words for section in all_sections(who) for words in section.commands}
        left_out |= {words for words, key in _ONLY_WITH.items() if key not in [each.key for each in tabs(now, who)]}
    groups: dict[str, list[tuple[str, str, str]]] = {name: [] for name in ("Fight", "Roll", "Decide", "Time")}
    for words, command in sorted(offered.items()):
        if words not in left_out and (who is None or suits(now, command, who)):
            about = summary_of(command) or _BLURBS.get(words, "")
            groups.setdefault(command.group, []).append((words, title_of(words), about))
    return {group: each for group, each in groups.items() if each}
