"""Arithmetic on weighted totals, under a work budget.

Weights are the coefficients of a polynomial. Packed side by side into one big integer, two sets of them
are convolved by a single multiplication.
"""

from collections.abc import Callable
from math import log2
from operator import add

from tablelaw.errors import Refusal

MAX_WORK = 30_000_000
MAX_TOTALS = 200_000
MAX_WEIGHT_BITS = 14_000  # Python will not print a longer integer
MAX_TABLE_BITS = 400_000_000

Weights = dict[int, int]


class Budget:
    """Work is paid for before it is done. A unit is about one addition of small numbers in a Python loop."""

    def __init__(self, refusal: str) -> None:
        self.left: float = MAX_WORK
        self.refusal = refusal

    def spend(self, work: float) -> None:
        self.left -= work
        if self.left < 0:
            raise Refusal(self.refusal)

    def hold(self, totals: int, bits: float) -> None:
        """Pay for a table of so many totals, with weights of so many bits."""
        if totals > MAX_TOTALS or bits > MAX_WEIGHT_BITS or totals * bits > MAX_TABLE_BITS:
            raise Refusal(self.refusal)
        self.spend(totals * (4 + bits / 500))


def product_work(bits: float, other_bits: float) -> float:
    """The work to multiply two integers and add the product to a third."""
    short, long = sorted((bits / 30 + 1, other_bits / 30 + 1))
    per_digit = short if short < 70 else 70 * (short / 70) ** 0.585  # Karatsuba takes over at 70 digits
    return float(1 + long * (per_digit + 1) / 60)


def bits_of(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def span_of(weights: Weights) -> int:
    return max(weights) - min(weights)


def is_even(weights: Weights) -> bool:
    return len(weights) == span_of(weights) + 1 and len(set(weights.values())) == 1


def pack(weights: Weights, width: int) -> int:
    """The weights from the lowest total up, in `width` bytes each."""
    totals = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join(weights.get(total, 0).to_bytes(width, "little") for total in totals), "little")


def unpack(packed: int, width: int, lowest: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    weights = (int.from_bytes(data[at : at + width], "little") for at in range(0, len(data), width))
    return {total: weight for total, weight in enumerate(weights, lowest) if weight}


def negated(weights: Weights) -> Weights:
    return {-total: weight for total, weight in weights.items()}


def _pairwise_work(left: Weights, right: Weights) -> float:
    return len(left) * len(right) * (1 + product_work(bits_of(left), bits_of(right)))


def combined(left: Weights, right: Weights, apply: Callable[[int, int], int], budget: Budget) -> Weights:
    budget.spend(_pairwise_work(left, right))
    bits = bits_of(left) + bits_of(right)
    result: Weights = {}
    for total, weight in left.items():
        for other, other_weight in right.items():
            key = apply(total, other)
            result[key] = result.get(key, 0) + weight * other_weight
        if len(result) * max(bits, MAX_TABLE_BITS // MAX_TOTALS) > MAX_TABLE_BITS:
            break  # `hold` refuses it
    budget.hold(len(result), bits)
    return result


def summed(left: Weights, right: Weights, budget: Budget) -> Weights:
    width = (bits_of(left) + bits_of(right)) // 8 + 1
    spans = span_of(left) + 1, span_of(right) + 1
    work = product_work(spans[0] * width * 8, spans[1] * width * 8) + 6 * sum(spans)
    if work > _pairwise_work(left, right) or sum(spans) > MAX_TOTALS:
        return combined(left, right, add, budget)
    budget.hold(sum(spans), width * 8)
    budget.spend(work)
    return unpack(pack(left, width) * pack(right, width), width, min(left) + min(right))


def repeated(die: Weights, count: int, budget: Budget) -> Weights:
    """The sum of `count` like dice. Both recurrences compare coefficients in P(Pⁿ)' = nP'Pⁿ."""
    if count <= 1:
        return die if count else {0: 1}
    lowest, span = min(die), span_of(die)
    even = is_even(die)
    bits = count * log2(len(die) if even else sum(die.values()))
    budget.hold(count * span + 1, bits)
    if even:
        return dict(enumerate(_even_sum(span + 1, count), lowest * count))
    budget.spend(count * span * (len(die) + 2) * (1 + product_work(bits, bits_of(die))))
    steps = [(total - lowest, weight) for total, weight in die.items() if total > lowest]
    sums = [die[lowest] ** count]
    for at in range(1, count * span + 1):
        scaled = sum(((count + 1) * step - at) * weight * sums[at - step] for step, weight in steps if step <= at)
        sums.append(scaled // (at * die[lowest]))
    return {total: weight for total, weight in enumerate(sums, lowest * count) if weight}


def _even_sum(sides: int, count: int) -> list[int]:
    """For a fair die P is (1 - xˢ)/(1 - x), which leaves three terms. The second half mirrors the first."""
    size = count * (sides - 1) + 1
    sums = [0] * sides + [1]
    near, far = 1 - sides - count * sides, count * (sides - 1) + sides
    for at in range((size - 1) // 2):
        sums.append(((at + count) * sums[-1] + (at + near) * sums[at + 1] + (far - at) * sums[at]) // (at + 1))
    half = sums[sides:]
    return half + half[: size // 2][::-1]
