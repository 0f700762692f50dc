"""Python that a shortcut could get wrong. Each specimen returns what it saw."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

SPECIMENS = []
LIMIT = 3
FLAGS = frozenset(["down", "dead"])


def specimen(function):
    SPECIMENS.append(function)
    return function


def outcomes(strangers):
    """The strangers are dice of classes that the compiler never saw."""
    found = {"strangers": repr([turned(each) for each in strangers])}
    for each in SPECIMENS:
        try:
            found[each.__name__] = repr(each())
        except Exception as error:
            found[each.__name__] = type(error).__name__
    return found


class Die(Struct, gc=False):
    sides: int
    face: int = 1
    tags: tuple = ()

    @property
    def top(self):
        return self.face == self.sides

    def turn(self, by=1, *tags, wrap=False):
        self.face, self.tags = (self.face + by) % self.sides if wrap else self.face + by, self.tags + tags
        return self.face


class Loaded(Die, kw_only=True):
    weight: int = LIMIT

    def turn(self, by=1, *tags, wrap=False):
        return super().turn(by * self.weight, *tags, wrap=wrap)


class Bag(Struct):
    dice: list = []
    other: object = None


class Sealed(Struct, frozen=True):
    face: int


class Part(NamedTuple):
    value: int
    source: str = "luck"


class Slotted:
    __slots__ = ("face", "log")

    def __init__(self, log):
        self.log = log

    def __getitem__(self, key):
        self.log.append(("get", key))
        return 1

    def __setitem__(self, key, value):
        self.log.append(("set", key, value))

    def get(self, key, otherwise="unset"):
        return otherwise

    def said(self, word):
        self.log.append(word)
        return self


class Loose:
    face = "of the class"

    def __getattr__(self, name):
        return [name]


class Mortal:
    def __init__(self, log):
        self.log, self.inner = log, Die(6, tags=("a" * len(log),))

    def __del__(self):
        self.log.append("gone")


class Contrary:
    def __eq__(self, other):
        return []

    def __ne__(self, other):
        return []

    def __bool__(self):
        raise ValueError


def face_of(thing):
    return thing.face


def turned(die):
    return die.turn(), die.turn(2, "a", "b"), die.turn(by=4, wrap=True), die.turn(*(1, "c")), die.top, die.tags


def scaled(by):
    return lambda value: value * by


def with_default(first, second=LIMIT):
    return first, second


DOUBLED, TREBLED = scaled(2), scaled(3)


@specimen
def one_site_meets_many_classes():
    own = Loose()
    own.face = "its own"
    return [face_of(each) for each in (Die(6), Loaded(6, 2), Sealed(3), Loose(), own, Die(8, 5)) * 3]


@specimen
def a_slot_is_empty():
    filled = Slotted([])
    filled.face = 2
    return face_of(filled), face_of(Slotted([]))


@specimen
def a_chain_breaks_in_the_middle():
    return "a" in Bag().other.tags.more


@specimen
def a_frozen_struct_stays_so():
    for thing in (Die(6), Sealed(1)):
        thing.face = 2


@specimen
def methods_and_their_overrides():
    return turned(Die(6)), turned(Loaded(6)), turned(Loaded(6, weight=2))


@specimen
def structs_keep_their_defaults_apart():
    first, second = Bag(), Bag()
    first.dice.append(Die(4, tags=("x",)))
    return first, second, Die(face=2, sides=4), Loaded(8, 3), Part(1), Part(2, "hero"), Part(source="x", value=3)


@specimen
def stores_keep_their_order():
    log = []
    one = Slotted(log)
    one.said("a").face, one.said("b")[one.said("c") and 0] = one.said("d") and 1, 2
    one.said("e")[one.said("f") and 5] += one.said("g").face
    one.said("h").face += 4
    kept = one.face = one["k"] = one.face + 1
    (one.face, other), *rest = (7, 8), 9
    return log, kept, one.face, other, rest


@specimen
def a_field_is_read_before_what_changes_it():
    die, bag = Die(6), Bag([1], {1: "old"})

    def swap():
        bag.other = {1: "new"}
        return 1

    return die.face == die.turn(), bag.other[swap()], die.face in (die.turn(), 0), bag.other.get(2, swap())


@specimen
def a_list_grows_in_place():
    bag = Bag()
    before = bag.dice
    bag.dice += (1, 2)
    bag.dice[:1] += [3]
    return before, before is bag.dice


@specimen
def a_temporary_lasts_while_its_field_is_read():
    log = ["start"]
    found = "a" in Mortal(log).inner.tags, Mortal(log).inner.tags[-1], Loose().anything[0], bool(Mortal(log).inner.face)
    return found, Loose().one == Loose().one, Die(Mortal(log).inner.tags, Loose().face), log


@specimen
def words_that_are_equal_but_not_the_same():
    word = "".join(["do", "wn"])
    pools = {"down": 1, 2: 2}, {"down": 1}, {word: 1}, {}, Counter(down=1)
    found = [(each.get(word), each.get("dead", 0), word in each, "down" in each) for each in pools]
    return found, word in FLAGS, word in ("dead", "down"), word == "down", word != "dead", "dawn" in ["down", 1]


@specimen
def dicts_of_every_size_with_holes():
    found = []
    for size in (1, 5, 6, 11, 80, 90, 300):
        words = [f"pool {number}" for number in range(size)]
        pools = {word: number for number, word in enumerate(words)}
        for word in words[::3]:
            del pools[word]
        found.append([(pools.get(word), word in pools) for word in words])
    return found


@specimen
def a_changing_container_is_asked_again():
    flags, pools, found = set(), {}, []
    for _ in range(2):
        found += ["down" in flags, FLAGS.isdisjoint(flags), pools.get("hp"), flags.isdisjoint(FLAGS)]
        flags.add("down")
        pools["hp"] = 1
    return found


@specimen
def passing_frozensets_are_not_confused():
    return ["down" in frozenset([word]) for word in ("down", "up") * 20]


@specimen
def a_missing_key():
    return {"hp": 1}["wounds"]


@specimen
def a_key_that_cannot_be_hashed():
    return {}.get([])


@specimen
def get_of_ones_own():
    return Slotted([]).get(1), Slotted([]).get(1, None)


@specimen
def truths():
    values = (0, 1, -1, 10**30, "", "a", (), (0,), [], {}, {1: 1}, 0.0, None, set(), Die(6))
    return [(not each, 1 if each else 1.5, each or 2, each and 0.5) for each in values]


@specimen
def a_truth_that_raises():
    return not Bag([], Contrary()).other


@specimen
def equality_is_the_class_s_own():
    odd, nan = Contrary(), float("nan")
    pairs = ((odd, odd), (nan, nan), (1, 1.0), (True, 1), (10**30, 10**30 + 1), ((1,), (1,)))
    return [("same" if a == b else "") + ("other" if a != b else "") for a, b in pairs], odd == "a"


@specimen
def arithmetic():
    some = [1, 2, 3]
    return -7 // 2, -7 % len(some), len(some) / 2, len(some) * 2**62 * 4, (some[0] < 2) + 1, 2 * (some and False)


@specimen
def numbers_stay_python_s():
    some, times = [1, 2, 3], 1
    if not some:
        times = 1.5
    large = [(1 << n, 20**n) for n in range(30, 34)], 10 ** (len(some) * 10), 1 << len(some) * 30
    mixed = min(1, 2.5), max(len(some), 0.5), len(some) if some else float(times), -1 if some else -0.5
    return times, large, mixed, [letter == 49 for letter in "1a"], len(some) * 2_000_000_000 * 2_000_000_000


@specimen
def a_variable_that_was_never_set():
    for number in range(0):
        last = number
    return last


COUNT, USUAL = 0, 1


def count_to(number):
    global COUNT
    COUNT = number


def counted():
    return COUNT


def usually(value=USUAL):
    return value


def counter():
    total = 0

    def add():
        nonlocal total
        total += 1

    def added():
        before = total
        add()
        return total - before

    return added


USUAL, ADDED = 2, counter()


class Guard(Struct):
    listening: bool = True
    __secret = 4

    def told(self):
        return self.__secret


def with_a_walrus(face):
    return Die(face, (face := face + 1))


@specimen
def names_that_change_or_mislead():
    seen = []
    for number in (5, 6):
        count_to(number)
        seen.append(counted())
    return seen, usually(), ADDED(), Guard().listening, Guard().told(), with_a_walrus(1)


@specimen
def closures_keep_their_own_cells():
    return DOUBLED(5), TREBLED(5), [each(1) for each in (DOUBLED, TREBLED, scaled(7), abs, with_default)]


@specimen
def spread_tuples():
    return (*[1, 2], 3, *iter("ab")), (*(),), (0, *{"a": 1})


@specimen
def a_call_with_too_much():
    return face_of(Die(6), 2)


def counting():
    yield from range(LIMIT)


def matching(thing):
    match thing:
        case Die(sides=6):
            return "cube"


@specimen
def what_stays_in_python():
    return list(counting()), matching(Die(6))
