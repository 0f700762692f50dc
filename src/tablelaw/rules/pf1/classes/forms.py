"""A creature that takes another form has that form's size, speed and natural attacks, and a bonus to its scores.

Its armor, shield and weapons meld with it, and it cannot cast without Natural Spell.
"""

from collections.abc import Iterator
from typing import Annotated

from tablelaw.engine.abilities import Data
from tablelaw.engine.rulesets.parts import Book
from tablelaw.engine.rulesets.rule import Rule
from tablelaw.engine.rulesets.ruleset import Ruleset
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.engine.state.stats import Stats
from tablelaw.rules.abilities.language.fields import Number, Span, one_of
from tablelaw.rules.abilities.lasting import lay_on
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import GRANTS, Entry, read_ability
from tablelaw.rules.abilities.scene import Scene, origin_of
from tablelaw.rules.core.own_entries import FLAGS, among
from tablelaw.rules.d20.attack.natural import natural_attacks
from tablelaw.rules.d20.attack.weapons import ATTACKS_WITH, MELDED
from tablelaw.rules.d20.scores import size_step
from tablelaw.rules.map.ground import ON_ALL_FOURS
from tablelaw.rules.pf1.armor_class import SIZE_MODIFIERS
from tablelaw.sheets.sheet import SIZES
from tablelaw.toml_text import CONTENT

rule = Rule(
    "forms",
    __doc__,
    only_with=["class-features"],
    rulings=[
        "A form's grab, trip and pounce are played. Its other special attacks and senses are the GM's.",
        "A form changes attacks, AC and maneuvers by its size, but not the squares that the creature fills.",
    ],
)
rule.declares(flags=[f"{ATTACKS_WITH}*"])
rule.fills(FLAGS, {MELDED: "its gear has melded with its form", "pouncing": "its form can pounce"})


class Form(Data, frozen=True):
    size: str
    kind: str = "animal"  # with the size, it names the entry of `shapes`
    speed: int = 30  # its best
    attacks: str = ""
    pounce: bool = False
    tall: bool = False  # an animal that stands upright, for its reach


class Shape(Data, frozen=True):
    druid: int  # the level at which wild shape reaches it
    modifiers: tuple[str, ...]


FORMS = Book("forms", Form, large=True)
SHAPES = Book("shapes", Shape, large=True)  # by size and kind
rule.fills(FORMS, CONTENT / "pf1/forms.toml")
rule.fills(SHAPES, CONTENT / "pf1/shapes.toml")


@FORMS.checks
def check_form(rules: Ruleset, name: str, form: Form) -> None:
    among(f"{form.size} {form.kind}", rules[SHAPES], "size and kind of form")
    natural_attacks(form.attacks, 0, 0)


def _shape(rules: Ruleset, form: Form) -> Shape:
    return rules[SHAPES][f"{form.size} {form.kind}"]


@rule.defines(GRANTS, "forms")
def forms_of_its_level(stats: Stats) -> Iterator[tuple[str, Entry]]:
    sheet, rules = stats.sheet, stats.rules
    if "wild shape" not in sheet.toggles and (sheet.classes.get("druid", 0) >= 4 or "wild shape" in sheet.powers):
        level = max(4, sheet.classes.get("druid") or stats["level"])
        yield (
            "wild shape",
            {"choices": [name for name, form in rules[FORMS].items() if _shape(rules, form).druid <= level]},
        )


@rule.defines(VERBS, "form")
class TakeForm(Outcome, frozen=True):
    form: Annotated[str, one_of(lambda rules: rules[FORMS], "form")]
    for_: Span = ""
    caster: Number = 0  # whether it can still cast
    grabs: Number = 1  # whether it has the form's grab, trip and pounce

    def befall(self, scene: Scene, who: Creature) -> None:
        table, name = scene.table, scene.text(self.form)
        form, grabs = table.rules[FORMS][name], scene.number(self.grabs) > 0
        step, own = SIZES.index(form.size) - SIZES.index("medium"), size_step(who.stats)
        smaller = SIZE_MODIFIERS[step] - SIZE_MODIFIERS[own]
        # CMB takes what changes attacks, and CMD what lowers AC; then both go by size the other way.
        sized = {"attack": smaller, "ac": smaller, "cmb": -2 * smaller, "cmd": -smaller - min(0, smaller)}
        moved = sized | {"stealth": 4 * (own - step), "speed": form.speed - who.sheet.speed}
        moved["size category"] = step - own
        modifiers = [*_shape(table.rules, form).modifiers, *(f"{by:+} {stat}" for stat, by in moved.items() if by)]
        flags = [MELDED, *[ATTACKS_WITH + form.attacks] * bool(form.attacks), *["pouncing"] * (grabs and form.pounce)]
        flags += ["no-spells"] * (form.kind in ("animal", "plant") and not scene.number(self.caster))
        flags += [ON_ALL_FOURS] * (form.kind == "animal" and step > 0 and not form.tall)
        title = scene.origin.name
        play(scene, who, ({"apply": title, "for": self.for_, "modifiers": modifiers, "flags": flags, "note": name},))
        taken, attacks = who.effect(title), natural_attacks(form.attacks, 0, 0)
        for rider in ("grab", "trip") if grabs else ():
            if taken and (weapons := [each.name for each in attacks if rider in each.riders]):
                ability = read_ability(table.rules, rider, {"weapons": weapons, "values": {"largest": step}})
                effect = Effect(
                    f"{rider} of the {name}",
                    modifiers=tuple(map(table.rules.modifier, ability.modifiers)),
                    conditions=ability.flags,
                    quiet=True,
                    parent=taken.id,
                    origin=origin_of(table, who, rider, ability),
                    triggers=(ability,),
                )
                lay_on(table, who, effect, silent=True)
