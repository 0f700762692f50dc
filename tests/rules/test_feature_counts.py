"""The manual's counts of class features and feats."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest

from tablelaw.rules.abilities.powers import ABILITIES
from tablelaw.rules.catalog import assemble, preset
from tablelaw.toml_text import CONTENT

# Entries that are parts of others, headings of choices, or second spellings. So is one whose name begins with "a".
PARTS = {
    "bonded weapon", "sneak attack talent", "critical feat", "rending with both hands", "point blank shot", "feint",
    "demoralize", "class choice", "envoy improvisations", "mechanic tricks", "operative exploits", "zenith",
    "stellar revelations", "gear boost", "gear boosts", "magic hacks", "firearms",
}  # fmt: skip
STARFINDER = ("envoy", "mechanic", "mystic", "operative", "solarian", "soldier", "technomancer")
COUNTED = [
    ("classes", "pf1", ["classes/*"], "class features"),
    ("combat", "pf1", ["abilities/*feats*", "power-attack"], "feats"),
    ("starfinder", "sf1", [f"abilities/{name}" for name in STARFINDER], "class features"),
    ("starfinder", "sf1", ["abilities/feats"], "feats"),
]


def how_played(book, name):
    entry = book.stated(name)
    return entry.get("played") or (how_played(book, entry["like"]) if entry.get("like") else "full")


@pytest.mark.parametrize(("page", "game", "patterns", "things"), COUNTED)
def test_the_manual_counts_what_is_played(page, game, patterns, things):
    book = assemble(preset(game))[ABILITIES]
    files = [file for pattern in patterns for file in (CONTENT / game).glob(f"{pattern}.toml")]
    names = {name for file in files for name in tomllib.loads(file.read_text("utf-8")) if name in book} - PARTS
    played = Counter(how_played(book, name) for name in names if not name.startswith("a "))
    said = f"{played.total()} {things} that are listed, {played['full']} are played in full and {played['partly']} in"
    said = f"All {played.total()} {things} that are listed are played in full" if len(played) == 1 else said
    assert said in " ".join((Path(__file__).parents[2] / f"docs/{page}.md").read_text("utf-8").split())
