"""A slip in an ability is refused when its file is read, with the place."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, get_args, get_type_hints

from tablelaw.engine.abilities import Ability, Formula, Outcomes
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Condition, with_proviso
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import ACTIONS
from tablelaw.rules.abilities.language.clauses import tests_of
from tablelaw.rules.abilities.language.fields import Amount, Check, Number, Span
from tablelaw.rules.abilities.language.formulas import names_in, work_out
from tablelaw.rules.abilities.language.tags import NUMBERS, TAGS
from tablelaw.rules.abilities.lasting import EFFECTS, LINK, PARENT, STATES, TURN_EDGES, Apply, interval
from tablelaw.rules.abilities.outcomes import read_outcome
from tablelaw.rules.abilities.powers import ABILITIES, FEATURES, read_ability, rule
from tablelaw.rules.abilities.triggers import MOMENTS
from tablelaw.rules.core.immunities import IMMUNE
from tablelaw.rules.core.own_entries import among, check_parts
from tablelaw.rules.core.steps import ENLIST
from tablelaw.text import slug, suggestion

MAX_NESTING = 12
SHAPES = ("burst", "spread", "cone", "line", "aura")
_ROLES = ("self", "target", "other", "by", "mark", "opponent")
_NAMING_BOOKS = ("tags", "conditions", "flags", "effects", "classes", "features", "spells", "abilities", "species")


@contextmanager
def place(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        text = str(refusal)
        raise Refusal(f"at {name}.{text[3:]}" if text.startswith("at ") else f"at {name}: {text}") from None


class Checker:
    """A formula is tried with small and with large numbers. One that needs what only play can tell is not tried."""

    def __init__(
        self, rules: Ruleset, values: dict[str, Formula], unknown: tuple[str, ...] = (), depth: int = 0
    ) -> None:
        if depth > MAX_NESTING:
            raise Refusal(f"It is nested over {MAX_NESTING} deep.")
        self.rules, self.values, self.depth = rules, values, depth
        self.unknown = (
            *unknown,
            "at",
            "amount",
            "detail",
            "name",
            "weapon.name",
            "weapon.dice",
            "weapon.types",
            *_ROLES,
        )

    def deeper(self) -> "Checker":
        return Checker(self.rules, self.values, self.unknown, self.depth + 1)

    def word(self, name: str) -> None:
        role, _, rest = name.partition(".")
        word, tags = rest if role in _ROLES and rest else name, self.rules[TAGS]
        if name in self.values or name in self.unknown or word in self.rules[NUMBERS] or word in tags:
            return
        if word.partition(".")[0] + "." not in tags and not word.startswith(IMMUNE) and slug(word) not in self._words():
            known = [*self.values, *self.rules[NUMBERS], *tags, *self.rules[CONDITIONS]]
            raise Refusal(f"There is no tag or value '{word[:40]}'.{suggestion(word, known)}")

    def _words(self) -> set[str]:
        books = {book for each in self.rules.active.values() for book, _ in each.books if book.name in _NAMING_BOOKS}
        return {slug(name) for book in books for name in self.rules[book]}

    def _samples(self, text: Formula, seen: tuple[str, ...] = ()) -> list[str]:
        """What a text could come to."""
        names = names_in(text)
        for name in names:
            self.word(name)
        stated = {
            name: self._samples(self.values[name], (*seen, name))
            for name in names
            if name in self.values and name not in seen
        }
        if any(name in self.unknown and name not in self.values for name in names) or not all(stated.values()):
            return []
        return [self._sample(text, stated, index) for index in (0, -1)]

    @staticmethod
    def _sample(text: Formula, stated: dict[str, list[str]], index: int) -> str:
        return work_out(text, lambda name: stated[name][index] if name in stated else (1, 20)[index])

    def text(self, text: Formula, check: Check) -> None:
        for sample in filter(None, self._samples(text)):
            check(self.rules, sample)

    def clauses(self, clauses: tuple[str, ...]) -> None:
        for clause in clauses:
            for name in [name for each in self._samples(clause) for test in tests_of(each) for name in test.names()]:
                self.word(name)

    def modifiers(self, texts: tuple[str, ...]) -> None:
        for text, when in map(with_proviso, texts):
            self.text(text, lambda rules, sample: rules.modifier(sample))
            self.clauses(when)

    def flags(self, texts: tuple[str, ...]) -> None:
        for flag, when in map(with_proviso, texts):
            if not flag.startswith((IMMUNE, "strikes as ", "attacks with ")):
                self.text(flag, lambda rules, sample: check_parts(rules, (), (), (sample,)))
            self.clauses(when)

    def moment(self, moment: str) -> None:
        moments = self.rules[MOMENTS]
        overheard = [f"{who}:{name}" for name, each in moments.items() if each.overheard for who in ("ally", "foe")]
        among(moment, [*moments, *overheard], "trigger")

    def endings(self, words: tuple[str, ...]) -> None:
        others = [f"{role}:{state}" for role in ("self", "by", "mark") for state in STATES]
        for word in words:
            if word not in (LINK, PARENT, *TURN_EDGES, *others) and word.removeprefix("by:") not in TURN_EDGES:
                self.moment(word)

    def rows(self, rows: tuple[Any, ...]) -> None:
        tops = [row.upto for row in rows]
        if not rows or tops != sorted(set(tops)):
            raise Refusal("A chart needs rows, whose `upto` rises from each to the next.")
        for row in rows:
            with place(f"upto {row.upto}"):
                self.outcomes(row.do)

    def triggers(self, triggers: tuple[Ability, ...], lasting: bool = True) -> None:
        for number, each in enumerate(triggers, 1):
            with place(str(number)):
                self.ability(each, lasting)

    def outcomes(self, outcomes: Outcomes) -> None:
        for number, stated in enumerate(outcomes, 1):
            with place(str(number)):
                self.deeper().outcome(stated)

    def outcome(self, stated: dict[str, Any]) -> None:
        outcome = read_outcome(self.rules, stated)
        hints = get_type_hints(type(outcome), include_extras=True)
        for field, key in zip(outcome.__struct_fields__, outcome.__struct_encode_fields__, strict=True):
            if key in stated and hasattr(hints[field], "__metadata__"):
                with place(key):
                    self._field(getattr(outcome, field), get_args(hints[field])[1])
        if isinstance(outcome, Apply) and stated.keys() <= {
            "apply",
            "for",
            "ends",
            "to",
            "if",
            "amount",
            "mark",
            "stacks",
        }:
            self.text(
                outcome.apply,
                lambda rules, name: among(name, [*rules[CONDITIONS], *rules[EFFECTS]], "condition or effect"),
            )

    def _field(self, value: Any, check: Check | str) -> None:
        if isinstance(check, str):
            getattr(self, check)(value)
            return
        for text in value if isinstance(value, tuple) else (value,):
            self.text(text, check)

    def ability(self, ability: Ability, lasting: bool = False) -> None:
        inner = Checker(self.rules, self.values | ability.values, (*self.unknown, *ability.needs), self.depth + 1)
        with place("on"):
            for moment in ability.on:
                inner._trigger(moment, lasting)
        with place("cost"):
            inner._cost(ability)
        with place("targets"):
            inner._targets(ability)
        for key, check, value in (
            ("if", inner.clauses, ability.if_),
            ("modifiers", inner.modifiers, ability.modifiers),
            ("flags", inner.flags, ability.flags),
        ):
            with place(key):
                check(value)
        with place("values"):
            for text in (*ability.values.values(), *ability.descriptors):
                inner._samples(text)
        with place("do"):
            inner.outcomes(ability.do)
        with place("triggers"):
            inner.triggers(ability.triggers, lasting)

    def _trigger(self, moment: str, lasting: bool) -> None:
        if not interval(moment):
            self.moment(moment)
        elif lasting:
            self.text(interval(moment), get_args(Span)[1])
        else:
            raise Refusal(f"Only an effect can have the trigger '{moment}', which counts from when it is applied.")

    def _cost(self, ability: Ability) -> None:
        cost = ability.cost
        for typed in (cost.action, cost.on_self):
            self.text(typed, lambda rules, action: among(action, ACTIONS, "action"))
        among(cost.per, ("rest", "fight", "scene", "session", "recuperate", "rage", "never"), "occasion")
        self.endings(cost.ends)
        for text, kind in ((cost.uses, Number), (cost.points, Amount), (cost.recharge, Span)):
            self.text(text, get_args(kind)[1])

    def _targets(self, ability: Ability) -> None:
        targets = ability.targets
        self.text(targets.shape, lambda rules, shape: among(shape, SHAPES, "shape"))
        for text in (targets.count, targets.range, targets.size, targets.bolts, targets.skip):
            self.text(text, get_args(Number)[1])
        self.clauses((*targets.if_, *targets.skip_if))


def check_entry(rules: Ruleset, name: str, entry: dict[str, Any]) -> None:
    if like := entry.get("like"):
        among(str(like), rules[ABILITIES], "ability")
    needs = entry.get("needs") or rules[ABILITIES].get(like or name, Ability()).needs
    Checker(rules, {}, tuple(needs)).ability(read_ability(rules, name, entry | {"needs": ()}))


@ABILITIES.checks
def check_ability(rules: Ruleset, name: str, ability: Ability) -> None:
    check_entry(rules, name, {"like": ""} | rules[ABILITIES].stated(name))


@EFFECTS.checks
def check_effect(rules: Ruleset, name: str, entry: dict[str, Any]) -> None:
    stated = {"while" if key == "if" else key: each for key, each in entry.items()}
    Checker(rules, {}, ("dc", "cl", "mod", "dice", "type", "bonus")).outcome({"apply": name, "text": "", **stated})


@FEATURES.checks
def check_features(rules: Ruleset, name: str, features: dict[str, int]) -> None:
    for feature in features:
        among(feature, rules[ABILITIES], "ability")


@CONDITIONS.checks
def check_triggers(rules: Ruleset, name: str, condition: Condition) -> None:
    checker = Checker(rules, {}, ("dc",))
    checker.endings(condition.until)
    checker.triggers(condition.triggers, lasting=False)
    for text in (*condition.modifiers, *condition.flags):
        checker.clauses(with_proviso(text)[1])


@rule.on(ENLIST, when=lambda stats: stats.sheet.powers)
def check_powers(table: Table, who: Creature) -> None:
    for name, entry in who.sheet.powers.items():
        try:
            if not entry.get("printed"):
                check_entry(table.rules, name, entry)
        except Refusal as refusal:
            raise Refusal(f"In {who.name}'s powers.{name}: {refusal}") from None
