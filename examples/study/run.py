"""Prints the tables of docs/study.md: `python examples/study/run.py [FIGHTS]`."""

import json
import subprocess
import sys
from pathlib import Path

FOES = {1: 3, 5: 5, 10: 4}  # by the party's level
POWERS = {1: "pot of embers", 5: "powder flask", 10: "quake"}
GAMES = ("pf1", "cinematic")
RULES = ("wounds", "armor-dr", "parry", "luck-points", "wounding-criticals", "side-initiative", "fumbles")
MEASURES = {"win": "Party wins", "drop": "A PC drops", "death": "A PC dies", "health": "Health left"}
FIGHTS = sys.argv[1] if len(sys.argv) > 1 else "200"


def tablelaw(command: str, level: int, *flags: str) -> dict:
    folder = Path(__file__).with_name(f"level-{level:02}")
    sheets = [f"{file}:{FOES[level] if file.stem == 'foe' else 1}" for file in sorted(folder.glob("*.toml"))]
    words = [command, *sheets, *flags, "--fights", FIGHTS, "--seed", "1", "--json"]
    return json.loads(
        subprocess.run([sys.executable, "-m", "tablelaw", *words], stdout=subprocess.PIPE, check=True).stdout
    )


def table(headings: list[str], rows: list[list[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print()


def outcome(level: int, rules: str) -> list[object]:
    found = tablelaw("simulate", level, "--rules", rules)
    figures = {name: each["value"] for name, each in found["measures"].items()}
    by_power = sum(each["share"] for each in found["threats"] if each["power"] == POWERS[level])
    shares = [f"{figures[name]:.0%}" for name in MEASURES]
    return [level, FOES[level], f"`{rules}`", *shares, f"{figures['rounds']:.1f}", f"{by_power:.0%}"]


def effects(level: int) -> dict[str, str]:
    off = [word for rule in RULES for word in ("--off", rule)]
    changes = {each["name"]: each["changes"]["health"] for each in tablelaw("compare", level, *off)["variants"]}
    return {name: "~" * each["noise"] + f"{100 * each['value']:+z.1f}" for name, each in changes.items()}


def even_odds(level: int, rules: str) -> str:
    found = tablelaw("tune", level, "--rules", rules, "--of", "defeat", "--risk", "50%")
    return f"{found['count']} ({found['found']['value']:.0%})"


if __name__ == "__main__":
    headings = ["Level", "Foes", "Rules", *MEASURES.values(), "Rounds", "Harm by the power"]
    table(headings, [outcome(level, rules) for level in FOES for rules in GAMES])
    by_level = [effects(level) for level in FOES]
    rows = [[f"`{rule}`", *[each[f"without {rule}"] for each in by_level]] for rule in RULES]
    table(["Without", *[f"Level {level}" for level in FOES]], rows)
    rows = [[level, *[even_odds(level, rules) for rules in GAMES]] for level in FOES]
    table(["Level", *[f"`{rules}`" for rules in GAMES]], rows)
