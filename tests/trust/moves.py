"""Random commands that fit a campaign's state. They come from the commands' own fields, so new rules are played too."""

import random
import re
import shlex
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict
from support import CREATURES

from tablelaw import samples
from tablelaw.campaign.play.answers import asked_of, player_of
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.fields import candidates, fields_of
from tablelaw.commands.reading.words import read_command
from tablelaw.engine.commands import Command
from tablelaw.rules.catalog import RULESETS, in_ruleset
from tablelaw.rules.core.creatures.fiat import settable
from tablelaw.rules.core.time.turns import acting
from tablelaw.rules.shipped import in_folder
from tablelaw.sheets.reading import read_sheets
from tablelaw.text import read_file

SPY = "spy"  # a hidden creature that no random command names
WEIGHTS = {"attack": 14, "fight next": 3, "cast": 5, "damage": 3, "spend": 3, "check": 3, "boost": 4, "remove": 0.3}
NUMBERS = (0, 1, 1, 2, 2, 3, 5, 8, 12, 15, 20, 30, -1, -4)
ORDERS = ("ask", "always", "never", "first", "below 9")
TEXTS = {
    "span": ("1r", "3r", "1m", "10m", "2h", "1d"),
    "expression": ("1", "1d6", "2d6+3", "4d8", "25", "60", "1d4-3"),
    "modifier": ("+2 morale attack", "-2 ac", "+4 con", "-6 con", "-4 str", "+1 saves"),
    "damage": ("2d6", "10d6"),
    "healing": ("1d8+1",),
    "rule": ORDERS,
}
ODDITIES = ("", "0", "-1", "999999999", "é[b]*<", "nobody", "=", "a.b=1")


class Move(NamedTuple):
    words: list[str]  # as the GM would type it
    command: Command | None = None
    player: str | None = None  # who gives `command`, in the GM's place

    def __str__(self):
        return f"tablelaw {shlex.join(self.words)}" + (f"  # by {self.player}" if self.player else "")


@cache
def sheets_for(game):
    files = sorted([*CREATURES.rglob("*.t*"), *Path(samples.__file__).parent.glob("*/*.t*")])
    sheets = {file: read_sheets(read_file(file))[0].sheet for file in files}
    return {file: sheet for file, sheet in sheets.items() if sheet.game == game}


def switch(rng, rules):
    """Any rule of the same game, on or off, or a new value for a setting."""
    if rules.settings and rng.random() < 0.3:
        setting = rules.settings[rng.choice(sorted(rules.settings))]
        usual = ("true", "false") if isinstance(setting.default, bool) else (*NUMBERS, "1d6")
        return Move(["rules", "set", setting.key, str(rng.choice(setting.choices or usual))])
    kin = {name for base, each in RULESETS.items() if each.game == rules.game for name in in_ruleset(base)}
    name = rng.choice(sorted(kin - set(in_folder("core"))))
    return Move(["rules", "off" if name in rules.active else "on", name])


def arrival(rng, state, pc):
    file = rng.choice([file for file, sheet in sheets_for(state.rules.game).items() if bool(sheet.player) == pc])
    flags = [[], [], [], ["-n", "2"], ["--hidden"], ["--rank", rng.choice(("minion", "elite", "boss"))]]
    flags += [["--owner", who.id, "--rounds", "3"] for who in present(state)[:1]]
    return Move(["add", str(file), *([] if pc else rng.choice(flags))])


def present(state):
    return [who for who in state.world.creatures.values() if who.id != SPY]


def any_move(rng, state, store):
    if store.meta("redo", int, 0) and rng.random() < 0.5:
        return Move([rng.choice(("redo", "redo", "undo"))])
    if len(present(state)) < 2 or rng.random() < 0.01:
        return arrival(rng, state, pc=not any(who.pc for who in present(state)) or rng.random() < 0.3)
    if (questions := state.questions()) and rng.random() < 0.6:
        question = rng.choice(questions)
        given = {"name": asked_of(state, question), "choice": rng.choice(question.choices).name}
        return _move(commands_of(state.rules)["answer"], given, [], rng.choice((None, player_of(state, question))))
    if rng.random() < 0.12:
        return _of_record(rng, state, store.latest())
    commands, fight = commands_of(state.rules), state.world.fight
    weights = WEIGHTS | ({"fight end": 0.5} if fight else {"fight start": 6, "fight next": 0.1})
    if fight and not state.paused and all("standard" in who.used for who in acting(state.world)):
        weights["fight next"] = 80
    for key in rng.choices(sorted(commands), [weights.get(key, 1) for key in sorted(commands)], k=3):
        needs = [each.word.names for each in fields_of(commands[key]) if each.required and each.word.names]
        if fit := [who for who in present(state) if all(candidates(state, kind, who, [who]) for kind in needs)]:
            break
    return _of_play(rng, state, commands[key], fit)


def prying(state):
    """Every command of a player's, with the spy or something like it wherever a creature could be named."""
    rng = random.Random(0)
    for who in [who for who in present(state) if who.player][:1]:
        for command in [each for each in commands_of(state.rules).values() if each.for_players]:
            fields = fields_of(command)
            for aimed in [each for each in fields if each.word.names == "creature" or each.name == "shares"]:
                for name in (SPY, "spyy", "spies", f"{SPY}.might", f"{who.id},{SPY}"):
                    given = {each: _value(rng, state, command, each, who) for each in fields if each.required}
                    given[aimed] = name
                    yield _move(command, {f.name: (v,) if f.many else v for f, v in given.items()}, [], who.player)


def _of_record(rng, state, latest):
    entry, face = str(max(1, latest - rng.randrange(6))), rng.randint(1, 20)
    others = (
        *(["undo"], ["undo"], ["undo"], ["redo"], ["post"], ["dice", "reveal"]),
        ["dice", "mix", rng.choice(present(state)).player or "nobody", f"words {face}"],
        ["amend", entry, "--strike", "--yes"],
        ["amend", entry, "--dice", f"attack={face}", "--yes"],
    )
    return switch(rng, state.rules) if rng.random() < 0.15 else Move(rng.choice(others))


def _of_play(rng, state, command, fit):
    """`fit` are those who have what the command needs, such as a potion to drink."""
    able = [who for who in acting(state.world) if who in fit]
    who = rng.choice((rng.random() < 0.8 and able) or fit or present(state))
    given = {}
    for field in fields_of(command):
        if field.required or rng.random() < (
            0.5 if field.positional or field.name in ("dc", "full", "use", "point", "xp", "targets") else 0.12
        ):
            values = tuple(_value(rng, state, command, field, who) for _ in range(rng.choice((1, 1, 1, 1, 1, 2, 3))))
            given[field.name] = values if field.many else values[0]
    if command.key == "reveal":  # or it would reveal the spy
        given["creatures"] = (who.id,)
    if who.player and command.for_players and rng.random() < 0.3:
        return _move(command, given, [], who.player)
    flags = ["--force"] if rng.random() < (0.04 if who in able else 0.3) else []
    for label, sides in sorted(state.rules.labels.items()):
        if sides and rng.random() < (0.3 if label == command.key else 0.02):
            flags += ["--dice", f"{label}={rng.choice((1, sides, sides, rng.randint(1, sides)))}"]
    return _move(command, given, flags, None)


def _value(rng, state, command, field, who):
    if field.type is not str:
        return field.type is bool or rng.choice(NUMBERS)
    if rng.random() < 0.02:
        return rng.choice(ODDITIES)
    if field.name == "name":
        return who.id
    if command.key == "set":
        key = rng.choice([*settable(who), "conditions"])
        return f"{key}={'none'}" if key == "conditions" else f"{key}{rng.choice(('', '+', '-'))}={rng.choice(NUMBERS)}"
    if field.name in ("shares", "counts"):
        other = rng.choice(present(state))
        rating = rng.choice(candidates(state, "rating", other, []) or [""])
        return f"{other.id}{rating and '.'}{rating}" + rng.choice(("", "=1", "=2", "=5"))
    others = [each for each in present(state) if each is not who or rng.random() < 0.2]
    fitting = candidates(state, field.word.names, who, others) if field.word.names else TEXTS.get(field.name)
    if field.name == "rating" and fitting and rng.random() < 0.4:
        return "+".join(rng.choices(sorted(fitting), k=2))
    return rng.choice(sorted(fitting or _as_in_example(command, field, who) or ODDITIES))


def _as_in_example(command, field, who):
    found = _example(command).get(field.name) or ()
    named = str(_example(command).get("name") or "ayla")
    return [each.replace(named, who.id) for each in (found if isinstance(found, tuple) else (found,))]


@cache
def _example(command):
    words = shlex.split(re.sub(r" --dice \S+", "", command.example))
    return asdict(read_command({command.key: command}, words))


def _move(command, given, flags, player):
    words = command.key.split()
    for field in fields_of(command):
        if field.name in given:
            for value in given[field.name] if field.many else (given[field.name],):
                flag = [] if field.positional else [f"--{field.flag}"]
                words += flag if field.type is bool else [*flag, str(value)]
    return Move([*words, *flags], command(**given), player)
