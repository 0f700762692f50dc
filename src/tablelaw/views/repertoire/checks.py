"""A d20 creature's saves, skills and ability checks, each with its bonus."""

from collections.abc import Iterator

from tablelaw.rules.d20.checks import SAVE_NAMES, checkable, skill_check, skills
from tablelaw.rules.d20.scores import LONG_NAMES
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import Deed


def checks(asking: Asking) -> Iterator[Deed]:
    who, own = asking.who, skills(asking.who.stats)
    for save, name in SAVE_NAMES.items():
        detail = f"{who.stats[f'save.{save}']:+}"
        yield Deed(name, "save", {"save": save}, "Saving throws", detail=detail, asks=("dc", "bonus"), dice=("save",))
    for skill in checkable(who):
        group = "Skills" if skill in own else "Ability checks" if skill in LONG_NAMES else "Other skills"
        yield Deed(
            LONG_NAMES.get(skill) or skill.replace("-", " ").title().replace(" Of ", " of "),
            "check",
            {"skill": skill},
            group,
            rare=skill not in own,
            detail=f"{skill_check(asking.table, who, skill, None).bonus:+}",
            asks=("dc", "bonus", "take"),
            dice=("check",),
        )
