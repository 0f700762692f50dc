"""A rules file can add conditions, charts and other entries of a table's own, or replace those that are shipped.

A slip in one is refused when the file is read, and not in a fight.
"""

from collections.abc import Collection, Iterable

from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.engine.state.effects import CONDITIONS, STATS, Condition, with_proviso
from tablelaw.errors import Refusal
from tablelaw.text import suggestion

rule = Rule("own-entries", __doc__)

# What a condition or a mishap can do besides giving modifiers, and what each flag means.
FLAGS = Book("flags", str)
_FLAGS = {
    "no-actions": "takes no actions",
    "one-action": "one standard or move action a turn",
    "no-standard": "no standard action",
    "move-only": "with no-standard: not even one that points buy",
    "no-movement": "cannot move",
    "half-speed": "moves at half speed",
    "no-attacks": "cannot attack",
    "no-charge": "cannot charge",
    "no-aoo": "makes no attacks of opportunity",
    "no-parry": "cannot parry",
    "extra-attack": "one more blow in a full attack",
    "denied-dex": "is denied Dexterity to AC",
    "drops-items": "drops what it holds",
    "one-hand": "cannot use both hands",
    "down": "is out of the fight",
}
rule.fills(FLAGS, _FLAGS)


def among(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise Refusal(f"There is no {what} '{name[:40]}'.{suggestion(name, known)}")


def check_parts(rules: Ruleset, modifiers: Iterable[str], conditions: Iterable[str], flags: Iterable[str] = ()) -> None:
    """Refuse a modifier that cannot be read, or a condition or a flag that these rules lack."""
    for text in modifiers:
        rules.modifier(text)
    book = rules[CONDITIONS]
    for name in conditions:
        among(name, book, "condition")
    for flag, _ in map(with_proviso, flags):
        if flag not in rules[FLAGS] and flag not in book:
            among(flag, {*rules[FLAGS], *book, *_shipped_flags(rules)}, "flag")


def _shipped_flags(rules: Ruleset) -> list[str]:
    return [flag for condition in as_shipped(rules)[CONDITIONS].values() for flag in condition.flags]


def as_shipped(rules: Ruleset) -> Ruleset:
    """The same rules, without the table's own entries."""
    return Ruleset(Config(rules.config.base), rules.active.values(), rules.game, rules.missing)


@CONDITIONS.checks
def check_condition(rules: Ruleset, name: str, condition: Condition) -> None:
    related = (*condition.implies, *condition.supersedes, *condition.worsens, *condition.worsens.values())
    check_parts(rules, condition.modifiers, related, condition.flags)
    if name in condition.supersedes:
        raise Refusal("A condition cannot supersede itself.")


@STATS.checks
def check_stat_name(rules: Ruleset, name: str, stat: str) -> None:
    if name in rules.config.books.get(STATS.name, ()):
        among(stat.partition(".")[0], {each.partition(".")[0] for each in as_shipped(rules)[STATS].values()}, "stat")
