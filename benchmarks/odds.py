"""An exact cinematic attack, against the time that icepool takes for one roll of many dice."""

from benchmarks.dice import ICEPOOL, THEIRS, TRIALS, cold
from benchmarks.figure import Figure
from benchmarks.simulation import SHEETS

# Both sides reroll low dice with luck, and the target parries. No cache holds any part of the answer.
SET_UP = f"""
from pathlib import Path
from tablelaw.analysis.simulation.encounter import gathered
from tablelaw.analysis.exact.odds import action_odds, supposing
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.sheets.reading import read_sheets
files = [Path({str(SHEETS)!r}, name) for name in ("hask.toml", "nettle.toml")]
state = gathered(Config("cinematic"), [Add((read_sheets(file.read_text("utf-8"))[0].sheet,)) for file in files])
state = supposing(state, "hask", ["luck below 11", "nettle: luck below 11", "nettle: parry always"])
attack = state.rules.commands["attack"]("hask", ("nettle",))
"""
ATTACK = "odds = action_odds(state, attack); assert odds['exact'] and odds['parried'] != '0'"


def measure() -> list[Figure]:
    trials = [(cold(SET_UP, ATTACK), cold(THEIRS, ICEPOOL["50d10kh25"])) for _ in range(TRIALS)]
    ours, theirs = map(min, zip(*trials, strict=True))
    name = "cold exact attack with parry and luck, against icepool's 50d10kh25"
    return [Figure(name, theirs / ours, at_least=1, detail=f"{ours * 1000:.0f} ms against {theirs * 1000:.0f}")]
