"""A week with at least one substantial, linked journal entry earns 5% of the XP that the current level needs.

Each week there is a bonus for the top posters, one for each player who reaches a benchmark, and one for the whole party
if all do.
"""

import re
from typing import Annotated

from tablelaw.engine.commands import MAX_REMARK, Command, Who, Word
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.d20.advancement.experience import earn, mark
from tablelaw.rules.d20.advancement.levelling import MAX_LEVEL
from tablelaw.text import counted, listed, one_line, plain_dashes

rule = Rule(
    "posting-xp",
    __doc__,
    needs=["experience"],
    rulings=[
        "What a level needs is the gap from it to the next. Level 20 uses the gap that led to it.",
        "There is one journal award, and one for attendance, for each PC in each ISO week.",
        "The author gives no attendance figures, so they are settings. Tied leaders all earn the bonus.",
        "A living PC that `attendance` does not name made no posts.",
    ],
)
BENCHMARK = rule.setting("benchmark", 5, "The posts in a week that reach the benchmark.")
LEADER = rule.setting("leader", 2.0, "The top posters' bonus, as a percentage of the level's gap.")
REACHED = rule.setting("reached", 2.0, "The bonus for reaching the benchmark, as a percentage of the level's gap.")
PARTY = rule.setting("party", 1.0, "Everyone's bonus if all reach it, as a percentage of the level's gap.")

Week = Annotated[str, Word("The ISO week, such as 2026-W52; otherwise this one.")]


def read_week(table: Table, typed: str) -> str:
    from datetime import date  # only these commands pay for it

    if not typed:
        return table.today().strftime("%G-W%V")
    match = re.fullmatch(r"([1-9][0-9]{3})-?W([0-9]{1,2})", plain_dashes(typed).strip().upper())
    year, week = map(int, match.groups()) if match else (0, 0)
    try:
        return date.fromisocalendar(year, week, 1).strftime("%G-W%V")
    except ValueError:
        raise Refusal(f"'{typed}' is no ISO week. Write one as 2026-W52.") from None


def _poster(table: Table, name: str) -> Creature:
    who = table.find(name)
    if not who.pc:
        raise Refusal(f"{who.name} is no PC, and earns no XP.")
    return who


def _share(table: Table, who: Creature, percent: float) -> int:
    level = min(who.stats.base["level"], MAX_LEVEL - 1)
    return int(round((mark(table.rules, level + 1) - mark(table.rules, level)) * percent / 100, 6))


def _once(table: Table, who: Creature, award: str, week: str) -> None:
    """A year's weeks are the bits of one tally, so that a long campaign's state stays small."""
    key, bit = f"{award}.{week[:-4]}", 1 << int(week[-2:]) - 1
    if who[key] & bit:
        table.forbid(f"{who.name} has had the {award} award for {week}", rule.name)
    who[key] |= bit


@rule.command("journal", group="Time", example="journal ayla --week 2026-W52", holds_turn=False)
class Journal(Command, frozen=True):
    """Award a PC the week's XP for a journal entry."""

    name: Who
    week: Week = ""
    link: Annotated[str, Word("Where the entry is, for the log.", longest=MAX_REMARK)] = ""

    def perform(self, table: Table) -> None:
        who, week = _poster(table, self.name), read_week(table, self.week)
        _once(table, who, "journal", week)
        link = f" ({one_line(self.link)})" if self.link else ""
        earn(table, who, _share(table, who, 5), f" for a journal entry in {week}{link}")


@rule.command("attendance", group="Time", example="attendance ayla=7 pim=4", holds_turn=False)
class Attendance(Command, frozen=True):
    """Award the week's XP for posting, from each PC's number of posts."""

    counts: Annotated[tuple[str, ...], Word("NAME=POSTS")]
    week: Week = ""

    def perform(self, table: Table) -> None:
        week, posts, rules = read_week(table, self.week), self._posts(table), table.rules
        party = [who for who in table.world.creatures.values() if who.pc and not who.has("dead")]
        everyone = all(posts.get(who, 0) >= rules[BENCHMARK] for who in party)
        for who, count in posts.items():
            _once(table, who, "attendance", week)
            bonuses = (
                ("the most", LEADER, count == max(posts.values()) > 0),
                ("the benchmark", REACHED, count >= rules[BENCHMARK]),
                ("a full party", PARTY, everyone),
            )
            earned = {name: _share(table, who, rules[percent]) for name, percent, due in bonuses if due}
            if earned:
                earn(table, who, sum(earned.values()), f" for {counted(count, 'post')} in {week} ({listed(earned)})")
            else:
                table.tell(f"{who.name} earns nothing for {counted(count, 'post')} in {week}.", who)

    def _posts(self, table: Table) -> dict[Creature, int]:
        posts: dict[Creature, int] = {}
        for text in self.counts or ("",):
            name, _, count = text.rpartition("=")
            if not name or not re.fullmatch(r"[0-9]{1,6}", count.strip()):
                raise Refusal(f"'{text}' is no count of posts. Write one as ayla=7.")
            if (who := _poster(table, name.strip())) in posts:
                raise Refusal(f"{who.name} is named twice.")
            posts[who] = int(count)
        return posts
