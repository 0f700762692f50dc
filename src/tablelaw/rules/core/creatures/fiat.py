"""The GM can overrule any figure, and the log shows it."""

import re
from collections.abc import Callable
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from tablelaw.engine.commands import Command, Who, Word
from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.rulesets.parts import Slot
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature, Upset
from tablelaw.engine.state.effects import CONDITIONS, Effect, Modifier
from tablelaw.engine.state.stats import Stats
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.editing import Change, set_on_the_sheet
from tablelaw.rules.core.creatures.naming import gm_speaks_for_others, in_sight, named
from tablelaw.rules.core.creatures.numbering import free_name, player_named, short_name
from tablelaw.rules.core.creatures.roster import read_rank
from tablelaw.rules.core.steps import ENLIST, INITIATIVE, SETTLE, review
from tablelaw.rules.core.story.news import tell_conditions
from tablelaw.rules.core.time.seats import turn_of, unseat
from tablelaw.sheets.changing.keys import key_named
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import listed, one_line, pick, plain_dashes, slug

rule = Rule(
    "fiat",
    __doc__,
    rulings=[
        "A derived figure that the GM sets keeps that difference from the rules' own, until it is set to `auto`.",
        "A change to a sheet's classes, feats or armor moves the totals that it states, as far as derived ones would.",
        "Figures that are set together end as typed. An ability score that is set is the creature's own.",
        "Damage stays when a maximum is lowered, unless that alone would leave nothing.",
        "Setting a measure of health brings a dead creature back, if its figures then allow.",
    ],
)

MAX_FIGURE = 1_000_000_000
_CHANGE = re.compile(r"([^=]+?)\s*([+-]?)=(.*)", re.DOTALL)
_WORDS = ("name", "side", "player", "rank", "conditions", "nickname")


class Stated(NamedTuple):
    """A figure that `set` changes on the sheet itself, because others rest on it."""

    figure: Figure
    sheet_with: Callable[[int], Sheet]


STATED: Slot[Callable[[Creature, str], Stated | None]] = Slot("what `set` writes on a sheet", lambda who, key: None)


def settable(who: Creature) -> dict[str, Figure]:
    found = {}
    for figure in figures(who):
        if figure.pool or figure.stat:
            found[figure.key] = figure
        if figure.pool and figure.maximum is not None:
            found[f"{figure.key}_max"] = Figure(figure.key, f"maximum {figure.label}", figure.maximum, stat=figure.pool)
    return found


def overrule(who: Creature, stat: str, value: int | None) -> None:
    who.drop(lambda effect: effect.source == rule.name and effect.name == f"the GM's {stat}")
    if value is not None and value != who.stats[stat]:
        change = (Modifier(stat, value - who.stats[stat]),)
        who.add(Effect(f"the GM's {stat}", rule.name, change, quiet=True))


def overruled(stats: Stats, stat: str) -> int:
    """How far the GM has moved a stat."""
    changes = [each for effect in stats.effects if effect.source == rule.name for each in effect.modifiers]
    return sum(each.value for each in changes if each.stat == stat)


@rule.on(ENLIST, order=Phase.FIRST, when=lambda stats: rule.name in stats.kept)
def keep_maximums_possible(table: Table, who: Creature) -> None:
    """The GM's difference stays when the rules' own figure shrinks, and could take a maximum below nothing."""
    for figure in figures(who):
        if overruled(who.stats, figure.pool) and figure.maximum is not None and who.stats[figure.pool] < 0:
            overrule(who, figure.pool, int(figure.bar))


@rule.command("set", group="Set up", example="set ayla hp=30 points.hero+=1")
class Set(Command, frozen=True):
    """Change figures by the names in `show NAME --json`, or a creature's name, nickname, side, player or rank.

    KEY+=N and KEY-=N add and take away. KEY=auto gives a derived figure back to the rules.
    The sheet's words and lists change too: sin="wrath (true strike)", feats+=Dodge, spells-=bless, daily.darkness=3.
    """

    name: Who
    changes: Annotated[tuple[str, ...], Word("KEY=VALUE")]

    def perform(self, table: Table) -> None:
        chosen = named(table, (self.name,), lambda who: in_sight(table.world, who))
        gm_speaks_for_others(table, self.name, chosen)
        for who in chosen:
            before, name = who.stats.conditions, who.name
            told = _apply(table, who, self.changes)
            review(table, who)  # only now, since half of a change could kill
            table.tell(f"{table.giver} sets {name}'s {', '.join(told)}.", who, secret=who.player is None, kind="books")
            tell_conditions(table, who, before)


def _apply(table: Table, who: Creature, changes: tuple[str, ...]) -> list[str]:
    """First what is on the sheet, then what is derived from it, and last what is left of each pool."""
    parts = [_parts(change) for change in changes]
    of_sheet = [(key, sign, text) for typed, sign, text in parts if (key := _sheet_key(who, typed))]
    others = [each for each in parts if not _sheet_key(who, each[0])]
    told, later = set_on_the_sheet(table, who, of_sheet) if of_sheet else [], []
    for typed, sign, text in others:
        if stated := table.rules[STATED](who, typed):
            figure = stated.figure
            number = _within(who, figure.key, figure, _number(figure.key, figure.value, sign, text))
            who.sheet = stated.sheet_with(number)
            who.bind(table.rules)
            told.append(f"{figure.label} {figure.value} → {number}")
        elif (key := _key(who, typed)) in _WORDS:
            was = _word(who, key)
            _set_word(table, who, key, text)
            told.append(f"{key} {was} → {_word(who, key)}")
        else:
            later.append((key, sign, text))
        ENLIST.run(table, who, who)
    return told + _set_figures(table, who, later)


def _parts(change: str) -> Change:
    if not (match := _CHANGE.fullmatch(plain_dashes(change))):
        raise Refusal(f"'{change}' is no change. Write one as hp=30.")
    return match[1], match[2], one_line(match[3])


def _sheet_key(who: Creature, typed: str) -> str | None:
    """A figure of the same name comes first."""
    key = key_named(typed)
    return key if key and slug(typed) not in map(slug, settable(who)) else None


def _key(who: Creature, typed: str) -> str:
    return pick(typed, [*settable(who), *_WORDS], f"figure of {who.name}'s called")


def _set_figures(table: Table, who: Creature, changes: list[Change]) -> list[str]:
    known = settable(who)
    wanted: dict[str, int | None] = {}  # None gives it back to the rules
    for key, sign, text in changes:
        figure = known[_key(who, key)]
        auto = text.lower() == "auto" and not figure.pool
        wanted[key] = None if auto else _number(key, wanted.get(key, figure.value), sign, text)
    stats = {key: value for key, value in wanted.items() if not known[key].pool}
    for _ in stats:  # one may rest on another, as AC does on Dex
        for key, value in stats.items():
            overrule(who, known[key].stat, value if value is None else _within(who, key, known[key], value))
    ENLIST.run(table, who, who)
    now = known | settable(who)
    for key, figure in known.items():
        if figure.pool and (value := wanted.get(key)) is not None:
            who[figure.pool] = _within(who, key, now[key], value)
            if figure.bar:
                who.remove("dead")
        elif figure.pool and f"{key}_max" in stats and who[figure.pool] <= 0 <= figure.value:
            who[figure.pool] = min(figure.value, who.stats[figure.pool]) if figure.bar else 0
    return [_in_words(who, key, known[key], value) for key, value in wanted.items()]


def _in_words(who: Creature, key: str, was: Figure, value: int | None) -> str:
    label = was.label or key
    return f"{label} back to {who.stats[was.stat]}" if value is None else f"{label} {was.value} → {value}"


def _number(key: str, was: int | None, sign: str, text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9][0-9,]{0,12}", text):
        raise Refusal(f"{key} must be a whole number, not '{text}'.")
    number = int(text.replace(",", ""))
    return (was or 0) + int(f"{sign}1") * number if sign else number


def _within(who: Creature, key: str, figure: Figure, value: int) -> int:
    least = -MAX_FIGURE if figure.signed else figure.least
    most = MAX_FIGURE if figure.maximum is None else figure.maximum
    if not least <= value <= most:
        hint = f" Raise {key}_max as well." if value > most and figure.pool and figure.maximum is not None else ""
        raise Refusal(f"{who.name}'s {key} must be from {least:,} to {most:,}, not {value:,}.{hint}")
    return value


def _word(who: Creature, key: str) -> str:
    lists = {"conditions": sorted(who.stats.conditions), "nickname": who.nicknames}
    words = {"name": who.name, "side": who.side, "player": who.player, "rank": who.sheet.rank}
    return (listed(lists[key]) if key in lists else words[key]) or "none"


def _set_word(table: Table, who: Creature, key: str, value: str) -> None:
    word = None if value.lower() in ("", "none") else value
    if key == "conditions":
        book = table.rules[CONDITIONS]
        who.drop(lambda effect: effect.name in book)
        for name in word.split(",") if word else ():
            who.add(Effect(pick(name, book, "condition")))
    elif key == "name":
        if not free_name(table, value, who):
            raise Refusal(f"There is another {value} here already.")
        who.sheet = replace(who.sheet, name=value)
    elif key == "nickname":
        who.nicknames = tuple(
            short_name(each.strip(), "a nickname") for each in (word or "").split(",") if each.strip()
        )
    elif key == "side":
        who.side = short_name(word or "foes", "a side").lower()
        fight = table.world.fight
        if fight and (turn := turn_of(fight, who.id)) and turn.side not in ("", who.side):
            unseat(fight, who.id)
            table.rules[INITIATIVE](table, fight, [who])
    elif key == "player":
        word = player_named(table, word, who)
        who.player, who.hidden = word, who.hidden and not word
        who.sheet = replace(who.sheet, player=word)
    else:
        who.sheet = replace(who.sheet, rank=read_rank(table, word))
    who.bind(table.rules)


@rule.task("review")
class Review(Command, frozen=True):
    """Look every creature over, after the rules have changed."""

    def perform(self, table: Table) -> None:
        for who in table.world.creatures.values():
            before = who.stats.conditions
            ENLIST.run(table, who, who)
            tally, effects, was_dead = counts(who), who.effects, who.has("dead")
            SETTLE.run(table, who, who)
            if counts(who) != tally or who.has("dead") != was_dead:
                who.upset = Upset(tally, counts(who), effects)
            tell_conditions(table, who, before)


def counts(who: Creature) -> dict[str, int]:
    return {pool: amount for pool, amount in who.tally.items() if amount}


def take_back_upset(who: Creature) -> None:
    """Before the rules change again. The caller binds the creature afterward."""
    upset, who.upset = who.upset, None
    if upset and upset.tally_after == counts(who):
        who.tally = dict(upset.tally_before)
        if who.has("dead"):
            who.effects = upset.effects_before
