"""An ability can have a d20 rolled twice, rolled again, or taken as a number."""

from typing import Annotated

from tablelaw.dice import parse
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.table import Table
from tablelaw.rules.abilities.language.fields import one_of
from tablelaw.rules.abilities.outcomes import VERBS, Outcome
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, fire, hears
from tablelaw.rules.d20.outcomes.gates import SAVED, Saved
from tablelaw.rules.d20.scores import D20

rule = Rule(
    "d20-rolls", __doc__, only_with=["gates"], rulings=["Keeping the better of two and the worse of two cancel out."]
)
rule.defines(MOMENTS, "failed-save")(Moment(at_once=True))
_TWICE = {"better": parse("2d20kh1"), "worse": parse("2d20kl1")}


@rule.defines(VERBS, "roll_as")
class RollAs(Outcome, frozen=True):
    """On `roll`: the `better` or `worse` of two, or a face. On `roll-seen`: `again`, and the second stands."""

    roll_as: Annotated[str, one_of(lambda rules: [*_TWICE, "again", *map(str, range(1, 21))], "way to roll")]

    def befall(self, scene: Scene, who: Creature) -> None:
        roll, way = scene.roll, scene.text(self.roll_as)
        if roll is None or roll.kind in ("damage", "healing") or roll.dice not in (D20, *_TWICE.values()):
            return
        if way in _TWICE:
            roll.dice = _TWICE[way] if roll.dice in (D20, _TWICE[way]) else D20
        elif way == "again":
            scene.table.tell(f"{roll.who.name} uses {scene.origin.name}, and rolls again.", roll.who, kind="detail")
            scene.table.throw(roll)
        else:
            roll.die, roll.fixed = int(way), True


@rule.on(SAVED, when=hears("failed-save"))
def failed_save(table: Table, saved: Saved) -> None:
    if not saved.success:
        fire(table, saved.who, "failed-save", saved.scene.source)
