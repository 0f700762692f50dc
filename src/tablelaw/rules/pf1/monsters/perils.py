"""The book has the core rulebook's poisons, diseases and curses, and what a monster's entrapping attack leaves."""

from tablelaw.engine.rulesets.rule import Rule
from tablelaw.rules.abilities.lasting import EFFECTS
from tablelaw.rules.d20.ailments.exposure import AFFLICTIONS
from tablelaw.toml_text import CONTENT

rule = Rule(
    "perils",
    __doc__,
    only_with=["exposure"],
    rulings=[
        "Channeled energy heals or harms each one named by its kind. Name only one kind to keep to the printed rule.",
        "A creature that channels and does not say which energy channels negative if it is evil or undead.",
        "A minion's breath, burn and channel deal their least, as its blows do.",
        "Paralysis and burn come with any hit. Bleed and distraction need one that deals damage.",
        "A fear aura that prints no effect works as the spell fear, and a stench that prints no span lasts 10 rounds.",
    ],
)
rule.fills(AFFLICTIONS, CONTENT / "pf1/afflictions.toml")
rule.fills(EFFECTS, CONTENT / "pf1/entrapment.toml")
