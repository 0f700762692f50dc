"""Whatever is done to a sheet or a rules file, it is refused, or it can be played with."""

import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w

from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS
from trust import SOAK
from trust.moves import Move, sheets_for
from trust.playing import moves_for, two_tables

ROOT = Path(__file__).parents[2]
ROUNDS = 500 if SOAK else 25
VALUES = (
    *(True, 0, 1, -1, 2, 99, 999, -999, 100_000, 10**18, 0.5, float("nan"), float("inf")),
    *("", " ", "x", "0", "-1", "1d0", "1d6-9", "9d", "1/0", "{x}", "+1 ac", "-99 con", "dead", "\x1b[0m", "é" * 300),
    *([], [""], [[]], [0], [1, "x"], ["dead"], ["+1 ac"], [{}], {}, {"x": 1}, {"": ""}, {"x": {}}),
)


def nodes(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from nodes(node[key])


def mutated(texts, rng):
    """Most keep their shape as TOML, so as to get past the parser: a value or a key is wrong, missing or borrowed."""
    stated, other = (tomllib.loads(rng.choice(texts)) for _ in range(2))
    for _ in range(rng.choice((1, 1, 2))):
        (node, key), (lender, lent) = rng.choice(list(nodes(stated)) or [(stated, "x")]), rng.choice(list(nodes(other)))
        alike = [each for each in VALUES if type(each) is type(node[key])] if node else []
        how = rng.randrange(6)
        if how == 0 and node:
            del node[key]
        elif how == 1 and isinstance(node, dict):
            node[str(lent)] = lender[lent]
        else:
            node[key] = rng.choice(alike if how > 2 and alike else (*VALUES, lender[lent]))
        stated = tomllib.loads(tomli_w.dumps(stated))
    pieces = re.findall(r"\w+|\W", tomli_w.dumps(stated)) or [""]
    if rng.random() < 0.15:
        pieces[rng.randrange(len(pieces))] = rng.choice(("", '"', "[", "=", "\n", "\0", "9" * 5000, "[" * 2000))
    return "".join(pieces)


def play_with(ruleset, move, rng):
    """Whether the move was accepted."""
    with two_tables(ruleset) as (table, _, clock):
        if isinstance(table.run(move), str):
            return False
        for each in moves_for(table, clock, rng.sample(range(2**32), 2), [], rng.sample(range(2**32), 20)):
            table.run(each)
        for who in table.campaign.state().world.creatures:
            table.api.run("show", who)
        for words in ("rules", "post", "verify"):
            table.api.run(words)
        with suppress(Refusal):
            table.api.run("audit")
        return True


def sheet_case(rng, file):
    ruleset = rng.choice(list(RULESETS))
    texts = [each.read_text("utf-8") for each in sheets_for(RULESETS[ruleset].game) if each.suffix == ".toml"]
    file.write_text(mutated(texts, rng), "utf-8")
    return ruleset, Move(["add", str(file)])


def rules_case(rng, file):
    texts = [
        each.read_text("utf-8")
        for each in sorted([*ROOT.glob("examples/**/*.toml"), *ROOT.glob("tests/formats/*.toml")])
    ]
    texts = [text for text in texts if "extends" in tomllib.loads(text)]
    ruleset = tomllib.loads(rng.choice(texts))["extends"]
    file.write_text(mutated([text for text in texts if tomllib.loads(text)["extends"] == ruleset], rng), "utf-8")
    return ruleset, Move(["rules", "load", str(file)])


@pytest.mark.parametrize("case", [sheet_case, rules_case])
def test_a_spoilt_file_is_refused_or_can_be_played_with(case, tmp_path):
    accepted, file = 0, tmp_path / "spoilt.toml"
    for seed in range(ROUNDS):
        rng = random.Random(seed)
        ruleset, move = case(rng, file)
        try:
            accepted += play_with(ruleset, move, rng)
        except Exception as fault:
            fault.add_note(f"Under {ruleset}, with:\n{file.read_text('utf-8')}")
            raise
    assert 0 < accepted < ROUNDS
