"""A refusal as JSON. A bot gets its advice as steps, and a page gets it in the names of its own controls."""

from collections.abc import Mapping
from typing import Any

from tablelaw.commands.fields import Field, fields_of
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal, Step
from tablelaw.web.drawing.rendering import dialog, label, label_of, title_of

Known = Mapping[str, type[Command]]
_OWN_CONTROLS = {  # for what has no form among the commands, or a better control than that
    ("add", ""): "“Add creatures”",
    ("add", "update"): "“New sheet”",
    ("answer", ""): "the question's buttons",
    ("order", ""): "“Standing orders”",
    ("rules on", ""): "the “Rules” page",
    ("set", ""): "the creature's sheet",
    ("", "force"): "“Do it anyway”",
}


def for_a_bot(refusal: Refusal) -> dict[str, Any]:
    steps = [{"command": step.command or None, "field": step.field or None} for step in refusal.steps]
    return {"error": str(refusal)} | _stated(advice=steps, rule=refusal.rule)


def for_a_page(refusal: Refusal, known: Known, allowed: Known, form: type[Command] | None) -> dict[str, Any]:
    """`offers` are buttons that open the advised forms, and `fields` are the advised ones of the refused `form`."""

    def field_of(step: Step) -> Field | None:
        command = known.get(step.command) if step.command else form
        return (
            next((each for each in fields_of(command) if step.field in (each.flag, each.name)), None)
            if command
            else None
        )

    def control(step: Step) -> str:
        if own := _OWN_CONTROLS.get((step.command, step.field)):
            return own
        field = field_of(step)
        labels = [label_of(field) if field else label(step.field), title_of(step.command)]
        return " in ".join(f"“{each}”" for each in labels if each)

    offers, fields = [], []
    for step in refusal.steps:
        field = field_of(step)
        if not step.command:
            fields += [field.name] if field else []
        elif step.command in allowed and known[step.command] is not form and step[:2] not in _OWN_CONTROLS:
            ticked = {field.name: "1"} if field and field.type is bool else {}
            offers.append({"title": title_of(step.command), "url": dialog(f"command/{step.command}", **ticked)})
    return {"error": refusal.worded(control), "offers": offers} | _stated(fields=fields, rule=refusal.rule)


def _stated(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
