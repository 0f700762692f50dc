import importlib
import json
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import tablelaw

SOURCE = Path(tablelaw.__file__).parent
PAGE = Path(__file__).parents[2] / "docs" / "limits.md"
CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))
import tablelaw

with tablelaw.Campaign.open(sys.argv[1]) as campaign:
    for words in json.load(sys.stdin):
        try:
            print(json.dumps("accepted: " + str(campaign.run("", *words))[:200]))
        except tablelaw.Refusal as refusal:
            print(json.dumps(str(refusal)))
"""


@cache
def limits():
    found = {}
    for file in SOURCE.rglob("*.py"):
        module = ".".join(file.relative_to(SOURCE).with_suffix("").parts)
        for name in re.findall(r"(?m)^MAX_\w+", file.read_text("utf-8")):
            found[f"{module}.{name}"] = f"{getattr(importlib.import_module(f'tablelaw.{module}'), name):,}"
    return found


def test_the_page_has_every_limit_as_it_is():
    """A row for each `MAX_` constant of the package, with its figure."""
    stated = Counter(re.findall(r"(?m)\| ([\d,.]+) \|$", PAGE.read_text("utf-8")))
    lacking = Counter(limits().values()) - stated
    assert {name: figure for name, figure in limits().items() if figure in lacking} == {}
    assert stated == Counter(limits().values())


def far_past(folder):
    """Commands, by the limit that each must be refused for."""

    def file(text):
        (path := folder / f"{len(list(folder.iterdir()))}.txt").write_text(text, "utf-8")
        return str(path)

    with (endless := folder / "endless").open("wb") as sparse:
        sparse.write(b'{"type":"tablelaw","format":1,"secrets":true,"commitment":""}\n')
        sparse.truncate(10**9)
    block = Path(__file__).parents[1] / "creatures" / "brute.txt"
    return {
        "dice.die.MAX_SIDES": ["roll", "1d999999999"],
        "dice.expression.MAX_DICE": ["damage", "brute", "999999999d6"],
        "dice.expression.MAX_TOTAL": ["roll", "1d6" + "*999999999" * 9],
        "dice.notation.MAX_LENGTH": ["roll", "1+" * 5000 + "1"],
        "dice.notation.MAX_TEXT": ["roll", "1d6;" * 1_000_000],
        "dice.notation.MAX_NESTING": ["roll", "(" * 400 + "1" + ")" * 400],
        "campaign.chapters.MAX_WORDS": ["dice", "mix", "player-one", "word " * 10**6],
        "campaign.copies.export.MAX_LINE": ["verify", str(endless)],
        "commands.reading.post.text.thread.MAX_POST_CHARACTERS": ["paste", file("1d20 " * 500_000), "ayla", "brute"],
        "rules.core.creatures.roster.MAX_CREATURES": ["add", str(block), "-n", "999999999"],
        "rules.core.creatures.numbering.MAX_NAME": ["set", "ayla", "name=" + "a" * 10**4],
        "engine.commands.MAX_FIELD": ["set", "ayla", "side=" + "a" * 10**6],
        "rules.core.time.clock.MAX_DAYS": ["wait", "999999d"],
        "commands.fields.MAX_NUMBER": ["attack", "ayla", "brute", "--bonus", "9" * 30],
        "text.MAX_FILE_BYTES": ["add", str(endless)],
        "toml_text.MAX_TOML_CHARACTERS": ["rules", "load", file("a = " + "[" * 3_000_000)],
        "sheets.blocks.layout.MAX_CREATURES": ["read", file("Rat\nAC 10 hp 1 Fort +1 Ref +1 Will +1\n\n" * 6000)],
        "engine.rulesets.parts.MAX_SETTING": ["rules", "set", "wounds.per_night", "999999999"],
        "analysis.simulation.runner.MAX_FIGHTS": ["simulate", "--fights", "999999999"],
        "analysis.simulation.runner.MAX_JOBS": ["simulate", "--jobs", "99999"],
        "analysis.exact.odds.MAX_SAMPLES": ["odds", "attack", "ayla", "brute", "--samples", "999999999"],
        "commands.analyse.odds.MAX_EXPRESSIONS": ["odds", ";".join(["1d6"] * 50)],
    }


def test_input_far_past_a_limit_is_refused_by_name_under_a_cap_on_memory_and_time(new_game, tmp_path):
    pytest.importorskip("resource")
    store, cases = new_game("cinematic", "ayla brute")._campaign.store, far_past(tmp_path)
    words, latest = [sys.executable, "-c", CAPPED, store.path], store.latest()
    ran = subprocess.run(words, input=json.dumps(list(cases.values())), capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stderr, store.latest()) == (0, "", latest)
    told = dict(zip(cases, map(json.loads, ran.stdout.splitlines()), strict=True))
    assert {name: text[:300] for name, text in told.items() if limits()[name] not in text or len(text) > 500} == {}
