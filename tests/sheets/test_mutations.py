"""Whatever is done to a sample, it is refused, or it reads as a sheet that can be printed, stored and written back."""

import json
import re
from random import Random

import msgspec
import pytest

from tablelaw.errors import Refusal
from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Sheet
from tablelaw.sheets.summary import summary
from tablelaw.sheets.writing import write_sheet

ROUNDS = 400
SCRAPS = [
    *"()[]{}/+-;,:.=\"'<>&\n\x00\x1b²½İ٣",
    "",
    "0",
    "999999999999",
    "9" * 5000,
    "1d0",
    " or ",
    " plus ",
    "Fort +1",
    "AC 1",
    "hp 1",
    "Tactics",
    "\nMelee ",
    " CR 1 XP 1 N Huge ooze Init +1",
]
VALUES = [None, True, -1, 0, 1e308, 10**30, "", "x", "1/0", "@size", "9d", [], [[]], [None, 1], {}, {"value": {}}]


def mutated_text(text, random):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(pieces) + 1)
        span = slice(at, at + random.choice((0, 1, 1, 3, 40)))
        elsewhere = random.randrange(len(pieces) + 1)
        pieces[span] = random.choice(([random.choice(SCRAPS)], [], pieces[elsewhere : elsewhere + 12]))
    return "".join(pieces)


def mutated_json(text, random):
    root = json.loads(text)
    for _ in range(random.randint(1, 4)):
        node = root
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and random.random() < 0.9):
                break
            node = node[key]
        node[key] = json.loads(json.dumps(random.choice(VALUES)))
    return json.dumps(root)


@pytest.mark.parametrize("kind", ["block", "sheet", "actor"])
def test_no_mutation_gets_a_traceback(kind, blocks, actors):
    random = Random(kind)
    samples = list((actors if kind == "actor" else blocks).values())
    if kind == "sheet":
        samples = [write_sheet(read_sheets(text)[0].sheet) for text in (*samples, *actors.values())]
    read = 0
    for _ in range(ROUNDS):
        text = (mutated_json if kind == "actor" else mutated_text)(random.choice(samples), random)
        try:
            readings = read_sheets(text)
        except Refusal:
            continue
        for reading in readings:
            read += 1
            json.dumps(summary(reading))
            assert msgspec.json.decode(msgspec.json.encode(reading.sheet), type=Sheet) == reading.sheet
            assert read_sheets(write_sheet(reading.sheet))[0].sheet == reading.sheet
    assert 0 < read < ROUNDS
