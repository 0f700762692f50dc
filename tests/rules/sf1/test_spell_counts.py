from collections import Counter
from pathlib import Path

from tablelaw.rules.catalog import assemble, preset
from tablelaw.rules.d20.magic.spellbook import SPELLS


def test_the_manual_counts_the_spells_that_are_played():
    played = Counter(spell.played for spell in assemble(preset("sf1"))[SPELLS].values())
    page = (Path(__file__).parents[3] / "docs/starfinder.md").read_text("utf-8")
    assert f"Of {played.total()}, {played['full']} are played in full and {played['partly']} partly" in page
