"""What programs can rely on. A line of public_surface.txt is never removed or changed once it is released.

`python tests/test_public_surface.py` adds the lines for whatever is new.
"""

import importlib
import inspect
import pkgutil
import tempfile
from pathlib import Path

import click
import pytest
from support import creature, start

import tablelaw
from tablelaw import plugin, testing
from tablelaw.cli import OWN
from tablelaw.cli.helping import Program
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.session import Session
from tablelaw.rules.catalog import RULESETS, known_rules
from tablelaw.web.app import ROUTES

PINNED = Path(__file__).with_name("public_surface.txt")
FIGHTERS = {"pf1": "ayla brute", "sf1": "vex lurker", "ratings": "brann dorn"}
KEYED_BY_DATA = ("actions", "distribution", "left_out", "settings", "skills", "spent", "weapon_hp")
PRINTED = (
    "show {a}; attack {a} {b}; proceed; show; log; post; undo; set {b} side=foes; roll 1d6; odds 2d6; "
    "odds attack {a} {b}; simulate --fights 3 --seed 1; rules; audit; verify; dice; read {file}"
)


def signature(function):
    return ", ".join(
        "*" * (each.kind is each.VAR_POSITIONAL) + name + "=" * (each.default is not each.empty)
        for name, each in inspect.signature(function).parameters.items()
    )


def python_names():
    yield from (f"python tablelaw.plugin.{name}" for name in plugin.__all__)
    for each in pkgutil.iter_modules(plugin.__path__):
        kit = importlib.import_module(f"tablelaw.plugin.{each.name}")
        yield from (f"python {kit.__name__}.{name}" for name in kit.__all__)
    public = {f"tablelaw.{name}": getattr(tablelaw, name) for name in tablelaw.__all__}
    public |= {"tablelaw.testing.Game": testing.Game, "roll()": tablelaw.roll("1"), "odds()": tablelaw.odds("1")}
    for name, value in public.items():
        yield f"python {name}" + (f"({signature(value)})" if inspect.isfunction(value) else "")
        for member in [] if name.endswith("Refusal") else dir(value):
            if not member.startswith("_"):
                found = getattr(value, member)
                yield f"python {name}.{member}" + (f"({signature(found)})" if inspect.isroutine(found) else "")


def commands(game):
    """Each command and subcommand that a campaign has, by the words that are typed for it."""
    root = Program(Catalog(Session(game._campaign), OWN))
    context = click.Context(root)
    found = {name: root.get_command(context, name) for name in root.list_commands(context)}
    for name, command in list(found.items()):
        found |= {f"{name} {word}": each for word, each in getattr(command, "commands", {}).items()}
    return found


def keys(value, path):
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{path}.{key}"
        if key not in KEYED_BY_DATA and f"{path}.{key}" not in ("show.creatures", "simulate.rounds"):
            yield from keys(inner, f"{path}.{key}")
    for inner in value if isinstance(value, list) else ():
        yield from keys(inner, f"{path}[]")


def surface(folder):
    lines = {*python_names(), *(f"route {each.method} {each.path}" for each in ROUTES if each.path.startswith("/api"))}
    for name, rule in known_rules().items():
        lines |= {f"rule {name}", *(f"setting {setting.key}" for setting in rule.settings)}
        lines |= {f"stored task {key}" for key in rule.tasks}
    for system, preset in RULESETS.items():
        (folder / system).mkdir()
        with start(folder / system, system, FIGHTERS[preset.game]) as game:
            for words, command in commands(game).items():
                lines.add(f"command {words}")
                flags = [flag for each in command.params if isinstance(each, click.Option) for flag in each.opts]
                lines |= {f"command {words} {flag}" for flag in flags}
            a, b = FIGHTERS[preset.game].split()
            for words in PRINTED.split("; "):
                reply = game.run(words.format(a=a, b=b, file=creature(b).as_posix()))
                name = "-".join(word for word in words.replace("{a}", "NAME").split() if word.isalpha())
                lines |= {f"json {key}" for key in keys(reply, name)}
    return lines


@pytest.fixture(scope="module")
def present(tmp_path_factory):
    return surface(tmp_path_factory.mktemp("surface"))


def test_all_that_was_released_is_still_there_and_nothing_is_added_by_accident(present):
    pinned = set(PINNED.read_text("utf-8").splitlines())
    assert sorted(pinned - present) == [], "programs rely on these"
    assert sorted(present - pinned) == [], "if these are meant to be public, run this file to pin them"


@pytest.mark.parametrize("system", RULESETS)
def test_every_command_has_an_example_and_takes_json(new_game, system):
    for words, command in commands(new_game(system)).items():
        assert command.help, words
        assert f"tablelaw {words.split()[0]}" in (command.epilog or ""), words
        assert isinstance(command, click.Group) or any("--json" in each.opts for each in command.params), words


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        lines = surface(Path(scratch)) | set(PINNED.read_text("utf-8").splitlines() if PINNED.exists() else ())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)), "utf-8")
