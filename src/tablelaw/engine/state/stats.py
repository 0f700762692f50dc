"""The numbers that rules derive from a sheet and its effects, each with the parts that explain it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from msgspec import msgpack

from tablelaw.engine.rulesets.declared import CheckedFlags
from tablelaw.engine.rulesets.parts import Slot, Step
from tablelaw.engine.rulesets.phases import Layer
from tablelaw.engine.state.effects import CONDITIONS, Effect, Modifier
from tablelaw.sheets.sheet import Sheet

if TYPE_CHECKING:
    from tablelaw.engine.rulesets.ruleset import Ruleset

T = TypeVar("T")
SHEETS_KEPT = 600
VARIANTS_KEPT = 400  # mixes of effects that are remembered for one sheet; past that, all are worked out afresh


GRANTED = "from the GM"  # the source of a bonus that was given with a command, and not named


class Part(NamedTuple):
    value: int
    source: str
    type: str = ""

    def __str__(self) -> str:
        return f"{self.value:+} {self.source}"


STACKING: Slot[Callable[[list[Part]], list[Part]]] = Slot("which bonuses stack", list)
# Effects that come with the sheet. Its owner can rely on `stats.bare`, and on nothing else of the stats.
INNATE: Slot[Callable[[Stats], tuple[Effect, ...]]] = Slot("what a creature always has", lambda stats: ())


class Sum:
    """One stat while rules add to it. For `save.fort`, `detail` is `fort`."""

    def __init__(self, stats: Stats, name: str) -> None:
        self.detail = name.partition(".")[2]
        self._stack = stats.rules[STACKING]
        self._parts: list[Part] = []

    def add(self, value: int, source: str, type: str = "") -> None:
        if value:
            self._parts.append(Part(value, source, type))

    def become(self, total: int, source: str) -> None:
        self.add(total - self.total, source)

    @property
    def parts(self) -> list[Part]:
        return self._stack(self._parts)

    @property
    def total(self) -> int:
        return sum(part.value for part in self.parts)


class Hooks(dict[Step[Any], tuple[Callable[..., None], ...]]):
    """For each step, only the hooks that apply to one creature as it now is."""

    __slots__ = ("_stats",)

    def __init__(self, stats: Stats) -> None:
        self._stats = stats

    def __missing__(self, step: Step[Any]) -> tuple[Callable[..., None], ...]:
        hooks = self._stats.rules[step]
        bound = self[step] = tuple(hook.run for hook in hooks if hook.when is None or hook.when(self._stats))
        return bound


def bearing(it: Effect) -> object:
    """All of an effect that stats depend on."""
    heard = (it.until, *[trigger.on for trigger in it.triggers]) if it.until or it.triggers else ()
    return it.name, it.source, it.modifiers, it.conditions, it.once, it.quiet, not it.ends, heard


class Stats(dict[str, int]):
    """`stats["save.fort"]` is worked out once. It takes in whatever applies to `save` as well.

    Stats depend on nothing but the sheet, the effects and the rules, so copies of a creature share them.
    """

    __slots__ = (
        "_after", "_bare", "_linked", "_variants",
        "base", "conditions", "effects", "flags", "hooks", "innate", "kept", "memo", "pc", "rules", "sheet", "timed",
    )  # fmt: skip

    def __init__(
        self,
        rules: Ruleset,
        sheet: Sheet,
        pc: bool,
        effects: tuple[Effect, ...] = (),
        base: Stats | None = None,
        bare: bool = False,
    ) -> None:
        self.rules = rules
        self.sheet = sheet
        self.pc = pc
        self.effects = effects  # when they end is not kept up to date here
        self.base: Stats = self if base is None else base  # the same creature with no effects
        self.hooks = Hooks(self)
        self.memo: dict[object, Any] = {}
        self.timed = any(effect.ends for effect in effects)
        self._after: dict[object, Stats] = {}  # where each change of effects has led from here
        self._variants: dict[object, Stats] = {}  # of a base: by their effects
        self._linked: list[Stats] = []  # of a base: the variants that remember a change
        self.kept: dict[str, tuple[str, ...]] = {}  # the effects' names, by their source
        for effect in effects:
            self.kept[effect.source] = (*self.kept.get(effect.source, ()), effect.name)
        self._bare = self if bare else None
        self.innate = () if bare else rules[INNATE](self)
        book = rules[CONDITIONS]
        names = [name for effect in effects for name in (effect.name, *effect.conditions)]
        names += [name for effect in self.innate for name in effect.conditions]
        for name in names:  # grows as it goes, so that implied conditions bring their own
            names += [implied for implied in book[name].implies if implied not in names] if name in book else ()
        labels = {effect.name for effect in effects if not effect.quiet}
        superseded = {milder for name in names if name in book for milder in book[name].supersedes}
        shown = (name for name in names if name not in superseded and (name in book or name in labels))
        self.conditions = tuple(dict.fromkeys(shown))
        self.flags = frozenset(names).union(*(book[name].flags for name in self.conditions if name in book))
        if rules.vocabulary:
            checked = self.flags = CheckedFlags(self.flags)
            checked.vocabulary = rules.vocabulary

    @property
    def bare(self) -> Stats:
        """The same without what is innate, which is worked out from this."""
        if self._bare is None:
            base = None if self.base is self else self.base.bare
            self._bare = Stats(self.rules, self.sheet, self.pc, self.effects, base, bare=True)
        return self._bare

    def under(self, effects: Sequence[Effect]) -> Stats:
        """The same sheet, with these effects in place of its own."""
        base, key = self.base, tuple(map(bearing, effects))
        found = base._variants.get(key) if key else base
        if found is None:
            if len(base._variants) >= VARIANTS_KEPT:
                base._forget()
            found = base._variants[key] = Stats(self.rules, self.sheet, self.pc, tuple(effects), base)
        return found

    def after(self, change: object, effects: Sequence[Effect]) -> Stats:
        """As `under`, but quicker. `change` stands for the way from its own effects to these."""
        found = self._after.get(change)
        if found is None:
            found = self.under(effects)
            if not self._after:
                self.base._linked.append(self)
            self._after[change] = found
        return found

    def _forget(self) -> None:
        linked, self._linked, self._variants = self._linked, [], {}
        for variant in linked:
            variant._after.clear()

    def __missing__(self, name: str) -> int:
        total = self[name] = sum(part.value for part in self.parts(name))
        return total

    def parts(self, name: str) -> list[Part]:
        """What a stat is made of, less the bonuses that do not stack."""
        if self.rules.vocabulary:
            self.rules.vocabulary.check("stats", name)
        names = (name, name.partition(".")[0])
        derivers = self.rules.derivers(*names)
        total = Sum(self, name)
        for deriver in derivers:
            if deriver.order < Layer.AFTER_EFFECTS:
                deriver.run(self, total)
        for source, modifier in modifiers(self):
            if modifier.stat in names:
                total.add(modifier.value, source, modifier.type)
        for deriver in derivers:
            if deriver.order >= Layer.AFTER_EFFECTS:
                deriver.run(self, total)
        return total.parts

    def changes(self, name: str, since: Stats | None = None) -> list[Part]:
        """How far its effects have moved each part of a stat: all of them, or those that `since` lacks."""
        moved: dict[str, int] = {}
        for sign, stats in ((1, self), (-1, self.base if since is None else since)):
            for part in stats.parts(name):
                moved[part.source] = moved.get(part.source, 0) + sign * part.value
        return [Part(value, source) for source, value in moved.items() if value]


def stats_of(rules: Ruleset, sheet: Sheet, pc: bool) -> Stats:
    """With no effects. Like sheets share them, from one command to the next."""
    key, known = (msgpack.encode(sheet), pc), rules.known_stats
    if (found := known.get(key)) is None:
        if len(known) >= SHEETS_KEPT:
            known.clear()
        found = known[key] = Stats(rules, sheet, pc)
    return found


def derived(work_out: Callable[[Stats], T]) -> Callable[[Stats], T]:
    """Remember a function of the stats alone, until an effect changes."""

    @wraps(work_out)
    def remembered(stats: Stats) -> T:
        try:
            value: T = stats.memo[work_out]
        except KeyError:
            value = stats.memo[work_out] = work_out(stats)
        return value

    return remembered


@derived
def modifiers(stats: Stats) -> list[tuple[str, Modifier]]:
    """Every standing modifier on a creature, with its source."""
    return [(source, modifier) for source, modifier in all_modifiers(stats) if not modifier.when]


@derived
def all_modifiers(stats: Stats) -> list[tuple[str, Modifier]]:
    """With those that have a proviso."""
    book = stats.rules[CONDITIONS]
    lasting = [effect for effect in (*stats.innate, *stats.effects) if not effect.once]
    found = [(effect.name, each) for effect in lasting for each in effect.modifiers]
    for name in stats.conditions:
        found += [(name, stats.rules.modifier(text)) for text in book[name].modifiers] if name in book else ()
    return found


def flagged(*flags: str) -> Callable[[Stats], bool]:
    """For `when=`: the creature has one of these conditions or flags."""
    return lambda stats: not stats.flags.isdisjoint(flags)
