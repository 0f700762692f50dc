"""Drawing on a terminal. Users' text goes in as Text, so that it is never read as markup."""

import os
import sys
from itertools import groupby
from textwrap import shorten

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tablelaw.campaign.play.answers import asked_of
from tablelaw.campaign.storage.state import State
from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.time.durations import write_span
from tablelaw.rules.core.time.turns import is_up
from tablelaw.rules.d20.advancement.purse import COIN
from tablelaw.text import printable
from tablelaw.views.posts.status import condition_list, in_brief, in_order, round_name, whose_move, written
from tablelaw.views.projection import Viewer, creature_view, health, is_open

_ON_ONE_LINE = ("abilities", "skills")
_PROSE = 300  # characters of a note or a power's text


def console() -> Console:
    """Colour only on a terminal, and none with NO_COLOR."""
    on_terminal = sys.stdout.isatty()
    colours = on_terminal and not os.environ.get("NO_COLOR")
    return Console(
        color_system="auto" if colours else None,
        force_terminal=on_terminal,
        width=None if on_terminal else 110,
        markup=False,
        emoji=False,
        highlight=False,
    )


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _drawable(fancy: str, simple: str) -> str:
    return fancy if "utf" in (sys.stdout.encoding or "").lower() else simple


def bar(figure: Figure, width: int) -> Text:
    share = max(0, min(1, figure.value / (figure.maximum or 1)))
    filled = max(share > 0, min(width - (share < 1), round(share * width)))  # a sliver always shows
    colour = "green" if share > 0.5 else "yellow" if share > 0.25 else "red"
    full, empty = _drawable("█", "#"), _drawable("░", ".")
    return Text.assemble((full * filled, colour), (empty * (width - filled), "dim"), f" {written(figure)}")


def draw_table(state: State, viewer: Viewer) -> None:
    out, world, everyone = console(), state.world, in_order(state, viewer)
    when = round_name(state) or f"No fight. Game time so far: {write_span(world.clock) if world.clock else 'none'}"
    out.print(plain(f"{when} ({state.rules.config.title or state.rules.config.base})", "bold"))
    if not everyone:
        out.print("Nobody is here yet. Bring someone in with `tablelaw add FILE`.")
        return
    bars = {
        who: {each.label: each for each in figures(who) if each.bar and each.label}
        for who in everyone
        if is_open(who, viewer)
    }
    labels = list(dict.fromkeys(label for found in bars.values() for label in found))
    grid = Table(box=None, pad_edge=False, header_style="dim")
    for heading in ("", *(labels or ["health"])):
        grid.add_column(plain(heading), no_wrap=True)
    grid.add_column("")
    owing = {asked_of(state, question) for question in state.questions()}
    width = 10 if out.width >= 100 else 6
    for side, members in groupby(everyone, lambda who: who.side):
        grid.add_row(plain(side.upper(), "dim"))
        for who in members:
            up = is_up(world, who)
            mark = "?" if who.name in owing and is_open(who, viewer) else _drawable("▶", ">") if up else " "
            name = plain(f"{mark} {who.name[:24]}", "dim" if who.has("dead") else "bold" if up else "")
            cells = [bar(bars[who][label], width) if label in bars.get(who, {}) else Text() for label in labels]
            if who not in bars or not labels:
                cells[:1] = [plain(health(who))]
            notes = plain(", ".join(["hidden"] * who.hidden + condition_list(state, who, viewer)), "yellow")
            more = ", ".join(in_brief(who, bars=False)) if who in bars and not who.has("dead") else ""
            grid.add_row(name, *cells, Text("; ").join(filter(None, [notes, plain(more, "dim")])))
    out.print(grid)
    for who in everyone:
        if who.orders and who.player is not None:
            orders = creature_view(state, who, viewer)["orders"]
            if given := [f"{question} {order}" for question, order in orders.items() if question in who.orders]:
                out.print(plain(f"{who.name}'s orders: {'; '.join(given)}", "dim"))
    if purse := world.tally.get("purse"):
        out.print(plain(f"The party's purse: {purse:,} {state.rules[COIN]}", "dim"))
    for line in whose_move(state, viewer):
        out.print(plain(line, "cyan"))


def draw_creature(state: State, who: Creature, viewer: Viewer) -> None:
    out, view = console(), creature_view(state, who, viewer)
    details = [who.side, *([f"run by {who.player}"] if who.player else []), *["hidden"] * who.hidden, view["looks"]]
    out.print(Text.assemble(plain(who.name, "bold"), plain(f" ({', '.join(details)})")))
    grid = Table(box=None, pad_edge=False, show_header=False)
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column()
    rows = [("conditions", plain(", ".join(condition_list(state, who, viewer)), "yellow"))]
    if is_open(who, viewer):
        rows += _figure_rows(who) + _spell_rows(who)
        rows += [(each["name"], plain(", ".join(each["modifiers"]))) for each in view["effects"]]
        rows.append(("orders", plain("; ".join(f"{name} {order}" for name, order in view["orders"].items()))))
        rows += _sheet_rows(who)
    for label, value in rows:
        if value:
            grid.add_row(plain(label), value)
    out.print(grid)


def _sheet_rows(who: Creature) -> list[tuple[str, Text]]:
    """What no figure shows. Long text is cut, since `show --sheet` has all of it."""
    from tablelaw.views.sheet import description, notes_of, powers_of

    sheet, notes = who.sheet, notes_of(who)
    texts = {"kind": (description(who),), "feats": sheet.feats, "special": sheet.special, "gear": sheet.gear}
    rows = [(label, plain(", ".join(words))) for label, words in texts.items()]
    rows += [(label.lower().replace("speed", "speeds"), plain(words)) for label, words in notes.lines]
    left_to_the_gm = [each for each in powers_of(who) if each.played != "full" and each.name in sheet.powers]
    prose = [*((each.name, each.text) for each in left_to_the_gm), *(("note", note) for note in notes.own)]
    return rows + [(label, plain(shorten(text, _PROSE, placeholder=" ..."), "dim")) for label, text in prose]


def _spell_rows(who: Creature) -> list[tuple[str, Text]]:
    from tablelaw.views.spells import spells_by_level

    return [
        (
            f"{row.title} spells".replace("like spells", "like"),
            plain(": ".join(filter(None, (row.slots, ", ".join(map(str, row.spells)))))),
        )
        for row in spells_by_level(who)
    ]


def _figure_rows(who: Creature) -> list[tuple[str, Text]]:
    from tablelaw.views.sheet import is_of_spells

    rows = []
    for family, members in groupby(
        (each for each in figures(who) if each.label and not is_of_spells(each)),
        lambda each: each.key.partition(".")[0],
    ):
        group = list(members)
        if "." in group[0].key and (family in _ON_ONE_LINE or not any(each.why for each in group)):
            rows.append((family.replace("_", " "), plain(", ".join(f"{each.label} {written(each)}" for each in group))))
            continue
        for each in group:
            value = (
                bar(each, 20) if each.bar else plain("\n".join(each.value) if family == "attacks" else written(each))
            )
            worth_saying = each.why and not each.why.endswith(f"{each.maximum or each.value} on the sheet")
            rows.append((each.label, value + plain(f"  {each.why}", "dim") if worth_saying else value))
    return rows
