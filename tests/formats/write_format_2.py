"""Writes the samples of format 2: `python tests/formats/write_format_2.py`. Once released, they stay."""

import shutil
import tempfile
from pathlib import Path

from tablelaw.testing import Game

HERE = Path(__file__).parent
CREATURES = HERE.parent / "creatures"
PLAY = (
    "effect ayla salted --rounds 20",
    "effect ayla bless --rounds 20 --modifier '+1 morale attack'",
    "effect brute bleed --amount 2",
    "damage brute 3",
    "undo",
    "dice mix player-one 'salt and pepper'",
    "fight start --without lurker --dice init.ayla=20 --dice init.ilse=19 --dice init.brute=1",
    "cast ilse 'brine lash' brute --dice attack=15 --dice damage=1,1,1",
    "attack ayla brute",
    "post",
    "dice reveal",
    "fight next",
)
PAUSED = "attack brute ayla --dice attack=18"


def write(folder):
    """A fight with lingering effects, something undone, a hidden foe, two chapters of dice and an open question."""
    with tempfile.TemporaryDirectory() as scratch:
        sheets = [CREATURES / name for name in ("ayla.toml", "ilse.toml", "brute.txt")]
        with Game.start(Path(scratch), HERE / "magic-rules-1.toml", *sheets) as game:
            game.add(CREATURES / "raider.txt", "--name", "Lurker", "--hidden")
            game.play(*PLAY)
            game.run(PAUSED)
            for name, flag in (("export-2.jsonl", "--secrets"), ("players-2.jsonl", "--public")):
                (folder / name).write_text(game.run("export", flag)["text"], "ascii", newline="")
        shutil.copy(Path(scratch, "test.tablelaw"), folder / "campaign-2.sqlite")


if __name__ == "__main__":
    write(HERE)
