"""For a rule that adds a verb, a trigger or a tag to the vocabulary of abilities, or plays outcomes of its own."""

from tablelaw.engine.abilities import Origin, Outcomes
from tablelaw.rules.abilities.language.checking import Checker, place
from tablelaw.rules.abilities.language.fields import Amount, Do, Number, Span, Text
from tablelaw.rules.abilities.language.tags import NUMBERS, TAGS
from tablelaw.rules.abilities.outcomes import VERBS, Outcome, play
from tablelaw.rules.abilities.powers import ABILITIES, GRANTS
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import MOMENTS, Moment, fire
from tablelaw.rules.abilities.using import usable_cues
from tablelaw.toml_text import CONTENT

__all__ = [
    "ABILITIES", "CONTENT", "GRANTS", "MOMENTS", "NUMBERS", "TAGS", "VERBS", "Amount", "Checker", "Do", "Moment",
    "Number", "Origin", "Outcome", "Outcomes", "Scene", "Span", "Text", "fire", "place", "play", "usable_cues",
]  # fmt: skip
