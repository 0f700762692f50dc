"""An ability reaches each of its targets apart, and its outcomes befall that target in order.

What several targets share, such as an area's damage, is rolled once. One who is immune to any of the ability's
descriptors is not affected.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from tablelaw.engine.abilities import Ability, Data, Origin, Outcomes, Targets
from tablelaw.engine.commands import Task
from tablelaw.engine.rulesets.parts import Glossary, Step
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.language.fields import Clauses
from tablelaw.rules.abilities.language.tags import Facts
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.core.harm import ENERGY, living
from tablelaw.rules.core.immunities import immunities
from tablelaw.text import suggestion
from tablelaw.toml_text import converted, explained

rule = Rule(
    "outcomes",
    __doc__,
    rulings=[
        "Bolts are dealt out to the targets in the order named, and a name given twice takes two shares.",
        "An outcome that none of the rules in force can play is named for the GM to apply.",
    ],
)


class Outcome(Data, frozen=True, kw_only=True):
    """A subclass's first field is its verb. A rule registers one with `@rule.defines(VERBS, "damage")`."""

    if_: Clauses = ()
    to: Literal["", "target", "self", "both", "by", "mark", "opponent"] = ""  # otherwise as the outcome around it

    def befall(self, scene: Scene, who: Creature) -> None:
        raise NotImplementedError

    def ahead(self, scene: Scene, who: Creature) -> Outcomes:
        """The outcomes within it that could come next, before any die is rolled."""
        return ()

    def share(self, scene: Scene, who: Creature) -> None:
        """Put in `scene.amounts` whatever it rolls once for all the targets."""
        for each in foreseen(scene, who, self.ahead(scene, who)):
            each.share(scene, who)


VERBS = Glossary[type[Outcome]]("verbs")
AIMED = Step[Scene]("aimed at by an ability")  # the target's; a hook sets `resisted` if it cannot be affected at all
_READ: dict[tuple[int, type[Outcome]], tuple[dict[str, Any], Outcome]] = {}
_MOST_READ = 4_096


def read_outcome(rules: Ruleset, stated: dict[str, Any]) -> Outcome:
    """Of the keys that are verbs, the one that has the others among its fields."""
    verbs = rules[VERBS]
    named = [verbs[key] for key in stated if key in verbs]
    if not named:
        first = next((key for key in stated if key not in ("if", "to")), "")
        raise Refusal(f"These rules have no outcome called '{first[:40]}'.{suggestion(first, verbs)}")
    verb = next((each for each in named if stated.keys() <= {*each.__struct_encode_fields__}), named[0])
    try:
        return _as_verb(stated, verb)
    except msgspec.ValidationError as error:
        raise Refusal(explained(str(error), verb.__struct_encode_fields__[0])) from None


def _as_verb(stated: dict[str, Any], verb: type[Outcome]) -> Outcome:
    """A dict cannot be a key, so it is known by its identity, and kept so that no other takes that over."""
    key = id(stated), verb
    if (known := _READ.get(key)) is None:
        if len(_READ) >= _MOST_READ:
            _READ.clear()
        known = _READ[key] = stated, converted(stated, verb)
    return known[1]


def foreseen(scene: Scene, who: Creature, outcomes: Outcomes) -> Iterator[Outcome]:
    """Those of them that would befall this creature as things stand."""
    rules = scene.table.rules
    for stated in outcomes:
        if not rules[VERBS].keys().isdisjoint(stated):
            outcome = read_outcome(rules, stated)
            if outcome.to in ("", "target") and scene.holds(outcome.if_):
                yield outcome


def play(scene: Scene, who: Creature, outcomes: Outcomes) -> None:
    rules = scene.table.rules
    for stated in outcomes:
        if rules[VERBS].keys().isdisjoint(stated):
            said = ", ".join(f"{key} {scene.text(each)}" for key, each in stated.items() if isinstance(each, int | str))
            tell_the_gm(scene, f"{scene.origin.name} on {who.name} ({said})")
            continue
        outcome = read_outcome(rules, stated)
        if scene.holds(outcome.if_):
            for each in _reached(scene, who, outcome.to):
                outcome.befall(scene, each)


def _reached(scene: Scene, who: Creature, to: str) -> list[Creature]:
    found = [who, scene.who] if to == "both" else [scene.creature(to) if to else who]
    return [each for each in found if each and each.id in scene.table.world.creatures]


def tell_the_gm(scene: Scene, text: str) -> None:
    """What is left for the GM to apply. A foe's is kept from the players."""
    told = f"For the GM to apply: {text.rstrip('.')}."
    scene.table.tell(told, scene.who, scene.target, secret=scene.source.player is None, kind="books")


def proof_against(origin: Origin) -> str:
    """The effect on one who has shrugged off this creature's ability, and cannot be affected by it for a time."""
    return f"proof against {origin.who}/{origin.name}"


def immune_to(who: Creature, descriptors: Iterable[str]) -> bool:
    """Immunity to an energy stops its damage, and nothing else."""
    return not immunities(who.stats).isdisjoint(word for word in descriptors if word not in ENERGY)


def spared(scene: Scene, clauses: Sequence[str] = ()) -> bool:
    target, origin = scene.target, scene.origin
    proof = immune_to(target, origin.descriptors) or target.effect(proof_against(origin))
    return bool(proof) or not scene.holds(clauses)


@contextmanager
def at_depth(table: Table, origin: Origin) -> Iterator[None]:
    """What is set off within this block has been led to by that ability."""
    before, table.depth = table.depth, origin.depth + 1
    try:
        yield
    finally:
        table.depth = before


def _selected(scene: Scene, wanted: Targets, targets: Sequence[Creature]) -> Sequence[Creature]:
    """If all of them could be left out, they were named on purpose."""
    most = max(0, scene.number(wanted.skip))
    unwanted = [each for each in targets if most and replace(scene, target=each).holds(wanted.skip_if)]
    if len(unwanted) in (0, len(targets)):
        return targets
    for each in unwanted[:most] if scene.table.listening else ():
        scene.table.tell(f"{scene.who.name} leaves {each.name} out of it.", scene.who, each, kind="detail")
    return [each for each in targets if each not in unwanted[:most]]


def unleash(scene: Scene, ability: Ability, targets: Sequence[Creature]) -> None:
    """Roll what the targets share, and reach them all at once."""
    bolts, targets = scene.number(ability.targets.bolts), _selected(scene, ability.targets, targets)
    shares = Counter(targets[bolt % len(targets)].id for bolt in range(bolts)) or {each.id: 1 for each in targets}
    amounts: dict[str, int] = {}
    # Points on a shared roll are judged against the first of them, and players see nothing of a hidden one.
    for target in sorted(targets, key=lambda each: (each.hidden, each.sheet.rank not in ("elite", "boss"))):
        aimed = replace(scene, target=target, amounts=amounts)
        if len(shares) > 1 and not bolts and not spared(aimed, ability.targets.if_):
            for outcome in foreseen(aimed, target, ability.do):
                outcome.share(aimed, target)
    first = replace(branch_of(scene, ability), amounts=amounts)
    tasks, number = [], 1
    for key, share in shares.items():
        tasks.append(replace(first, target=key, number=number, bolts=share))
        number += share
    scene.table.then(*tasks)


def branch_of(scene: Scene, ability: Ability) -> "Branch":
    return Branch(
        scene.origin,
        scene.who.id,
        scene.target.id,
        ability.do,
        only=ability.targets.if_,
        apart=ability.targets.apart,
        effect=scene.effect and replace(scene.effect, triggers=(), origin=None),
        facts=scene.facts,
        parent=scene.parent,
    )


@rule.task("branch")
class Branch(Task, frozen=True):
    """All that an ability does to one target."""

    origin: Origin
    who: str
    target: str
    do: Outcomes
    only: tuple[str, ...] = ()
    apart: bool = False
    effect: Effect | None = None  # enough of it to find it again, or to stand for it once it has ended
    facts: Facts = {}
    parent: int = 0
    amounts: dict[str, int] = {}
    number: int = 1
    bolts: int = 1
    resisted: bool | None = None

    def dice_suffix(self) -> str:
        """`damage.2` names the second ray, and otherwise `damage.goblin-3` names a target."""
        return str(self.number) if self.apart else self.target

    def scene(self, table: Table, target: Creature) -> Scene:
        who, was = table.creature(self.who), self.effect
        effect = was and next((each for each in who.effects if (each.id, each.name) == (was.id, was.name)), was)
        facts = self.facts | {"first": self.number == 1, "number": self.number}
        scene = Scene(table, who, target, self.origin, effect, facts, parent=self.parent, amounts=self.amounts)
        scene.bolts, scene.resisted, scene.do = 1 if self.apart else self.bolts, self.resisted, self.do
        return scene

    def perform(self, table: Table) -> None:
        target = table.creature(self.target) if self.target == self.who else living(table, self.target)
        scene = self.scene(table, target)
        AIMED.run(table, target, scene)
        if scene.resisted or spared(scene, self.only):
            table.tell(f"{target.name} is not affected by {self.origin.name}.", target, scene.source, kind="fate")
            return
        with at_depth(table, self.origin):
            play(scene, target, self.do)
        if self.apart and self.bolts > 1 and not scene.resisted:
            table.then(replace(self, number=self.number + 1, bolts=self.bolts - 1, resisted=scene.resisted))
