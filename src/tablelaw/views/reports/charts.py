"""The parts that a report is made of. The terminal and the page each draw them their own way."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate, count
from typing import NamedTuple

TAIL = 0.001  # totals this rare, at either end, share one bin


class Bar(NamedTuple):
    label: str
    value: float
    text: str
    interval: tuple[float, float] | None = None
    tone: str = ""  # "good", "bad", "faint", or for another series "second" or "third"


class Bars(NamedTuple):
    title: str
    bars: list[Bar]
    signed: bool = False  # they go either way from zero, to the scale of the largest; otherwise they are shares
    mark: float | None = None

    def scale(self) -> tuple[float, float]:
        if not self.signed:
            return 0, 1
        ends = [0, *[end for bar in self.bars for end in bar.interval or (bar.value,)]]
        return (min(ends), max(ends)) if any(ends) else (-1, 1)


class Grid(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    text_columns: tuple[int, ...] = (0,)  # the rest hold figures


class Bin(NamedTuple):
    label: str
    start: int
    chances: list[float]  # one for each series
    at_least: list[float]


class Histogram(NamedTuple):
    title: str
    of: str  # what the numbers are
    series: Mapping[str, Mapping[int, float]]

    def bins(self, most: int) -> list[Bin]:
        """About so many, of one round width. With only a few numbers, however far apart, each has its own."""
        numbers = sorted({number for each in self.series.values() for number in each})
        low, high, width, starts = numbers[0], numbers[-1], 1, numbers
        if high - low < most:
            starts = list(range(low, high + 1))
        elif len(numbers) > most // 2:
            ends = [_likely(each) for each in self.series.values()]
            low, high = min(end[0] for end in ends), max(end[1] for end in ends)
            width = next(w for power in count() for n in (1, 2, 5) if (high - low) // (w := n * 10**power) < most)
            starts = list(range(low // width * width, high + 1, width))
        columns = []
        for each in self.series.values():
            chances: dict[int, float] = defaultdict(float)
            for number, chance in each.items():
                chances[min(starts[-1], max(starts[0], number // width * width))] += chance
            columns.append([chances[start] for start in starts])
        tails = [list(accumulate(reversed(column)))[::-1] for column in columns]
        labels = [_span(max(start, numbers[0]), min(start + width - 1, numbers[-1])) for start in starts]
        if numbers[0] < starts[0]:
            labels[0] = f"to {starts[0] + width - 1}"
        if numbers[-1] >= starts[-1] + width:
            labels[-1] = f"{starts[-1]}+"
        return [
            Bin(label, start, [column[place] for column in columns], [tail[place] for tail in tails])
            for place, (label, start) in enumerate(zip(labels, starts, strict=True))
        ]


def _span(first: int, last: int) -> str:
    return str(first) if first >= last else f"{first}{' to ' if first < 0 else '-'}{last}"


def _likely(chances: Mapping[int, float]) -> tuple[int, int]:
    numbers = sorted(chances)
    so_far = list(zip(numbers, accumulate(map(chances.__getitem__, numbers)), strict=True))
    low, high = (next((number for number, share in so_far if share > bound), numbers[-1]) for bound in (TAIL, 1 - TAIL))
    return low, high


Part = Bars | Grid | Histogram


class Report(NamedTuple):
    title: str
    lead: str  # the answer, in a sentence or two
    parts: list[Part]
    notes: list[str]
    rows: list[list[object]]  # for CSV, with headings first
    tips: tuple[str, ...] = ()  # that name the terminal's flags, and so are left off a page of the web table


def percent(share: float) -> str:
    """Only what is certain reads as 0% or 100%, give or take the rounding of sums."""
    if share == 0 or share > 1 - 1e-12:
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{share:.1%}"
