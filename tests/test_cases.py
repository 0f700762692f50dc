"""Plays every .cases file among the tests. Each case is a tiny set-up, a few commands, and claims in the game's words.

== RULESET: CREATURE... | title    a new campaign, with these added from tests/creatures
COMMAND ...                        must be accepted; a word such as brute.txt is that file in tests/creatures
~ COMMAND ...                      the same, and then every question takes its default
! COMMAND ...                      must be refused, and change nothing
? NAME key=value +has -lacks       `show NAME --json`; + and - name conditions
? roll LABEL key=value             the latest roll with that label, not yet checked
? out key=value                    the latest command's output
? said "WORDS"... -"WORDS"         the story, notes or refusal since the last such claim has these, and not those
? waiting NAME...|nobody           who the latest command left a question for
? acting NAME...                   who may act now
"""

import json
import shlex
from pathlib import Path

import pytest
from support import CREATURES

FILES = {file.name: str(file) for file in CREATURES.rglob("*.*")}


def read_cases():
    cases = []
    for file in sorted(Path(__file__).parent.rglob("*.cases")):
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
            if line.startswith("=="):
                setup, title = line[2:].split("|", 1)
                rules, names = setup.split(":")
                cases.append(pytest.param(rules.strip(), names, steps := [], id=f"{file.stem}: {title.strip()}"))
            elif line.strip() and not line.startswith("#"):
                steps.append((f"{file.name}:{number}: {line}", shlex.split(line)))
    return cases


def expect(found, claims):
    for claim in claims:
        if claim[0] in "+-":
            assert (claim[1:] in found["conditions"]) == (claim[0] == "+"), found["conditions"]
            continue
        path, wanted = claim.split("=", 1)
        value = found
        for key in path.split("."):
            value = value[int(key)] if isinstance(value, list) else value[key]
        assert f"{path}={value if isinstance(value, str) else json.dumps(value)}" == f"{path}={wanted}"


def expect_names(found, wanted):
    assert {name.lower().replace(" ", "-") for name in found} == set(wanted) - {"nobody"}


class Play:
    def __init__(self, game):
        self.game, self.output, self.rolls, self.said = game, {}, {}, []

    def step(self, words):
        match [FILES.get(word, word) for word in words]:
            case ["!", *command]:
                self.said.append(self.game.refusal("", *command))
            case ["~", *_]:
                self.step(words[1:])
                self.step(["proceed"])
            case ["?", "roll", label, *claims]:
                expect(self.rolls.pop(label), claims)
            case ["?", "out", *claims]:
                expect(self.output, claims)
            case ["?", "said", *phrases]:
                said, self.said = "\n".join(self.said), []
                for phrase in phrases:
                    assert (phrase.removeprefix("-") in said) != phrase.startswith("-"), said
            case ["?", "waiting", *names]:
                expect_names([question["who"] for question in self.output["waiting"]], names)
            case ["?", "acting", *names]:
                expect_names(self.game.run("show")["acting"], names)
            case ["?", name, *claims]:
                expect(self.game[name], claims)
            case command:
                self.output = self.game.run("", *command)
                self.rolls |= {roll["label"]: roll for roll in self.output.get("rolls", [])}
                self.said += self.output.get("events", []) + self.output.get("notes", [])


@pytest.mark.parametrize(("rules", "names", "steps"), read_cases())
def test_case(new_game, rules, names, steps):
    play = Play(new_game(FILES.get(rules, rules), names))
    for where, words in steps:
        try:
            play.step(words)
        except Exception as error:
            error.add_note("\n".join([where, *play.game.story[-12:]]))
            raise
