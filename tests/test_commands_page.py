"""The tables in docs/commands.md are made from the commands' own help: `python tests/test_commands_page.py`."""

import tempfile
from collections import defaultdict
from pathlib import Path

from tablelaw import Campaign
from tablelaw.cli import OWN
from tablelaw.commands.catalog import GROUPS, Catalog
from tablelaw.commands.session import Session
from tablelaw.rules.catalog import RULESETS

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
FAMILIES = {
    "": set(RULESETS),
    "d20 games": set(RULESETS) - {"ratings"},
    "Pathfinder": {"pf1", "cinematic"},
    "Starfinder": {"sf1", "shadowfinder"},
}


def usage(form):
    def shown(field):
        name = field.name.upper() if field.required else f"[{field.name.upper()}]"
        return field.typed.shape or name + "..." * field.many

    return " ".join([form.key, *(shown(field) for field in form.fields if field.positional)])


def only_in(systems):
    named = next((name for name, family in FAMILIES.items() if family == systems), None)
    return ", ".join(f"`{each}`" for each in sorted(systems)) if named is None else named


def page(folder):
    groups = {group: defaultdict(set) for group in GROUPS}
    for system in RULESETS:
        with Campaign.new(folder / f"{system}.tablelaw", system) as campaign:
            for form in Catalog(Session(campaign._campaign), OWN).forms().values():
                about = " ".join(form.about.partition("\n\n")[0].split())
                groups.setdefault(form.group, defaultdict(set))[form.key, usage(form), about].add(system)
    text = PAGE.read_text("utf-8").partition("\n## ")[0]
    for group, rows in groups.items():
        text += f"\n## {group}\n\n| Command | What it does | Only in |\n|---|---|---|\n"
        for (_, words, about), systems in sorted(rows.items()):
            cells = (f"`{words}`", about, only_in(systems))
            text += "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"
    return text


def test_the_manual_lists_every_command_as_it_is(tmp_path):
    assert PAGE.read_text("utf-8") == page(tmp_path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        PAGE.write_text(page(Path(scratch)), "utf-8")
