"""Original creatures for the demo: a party and its foes for each game."""

from pathlib import Path

from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import read_file

_FOLDERS = {"pf1": "cinematic", "sf1": "shadowfinder", "ratings": "ratings"}


def creatures(game: str) -> list[Sheet]:
    files = sorted(Path(__file__).with_name(_FOLDERS[game]).glob("*.t*"))
    return [reading.sheet for file in files for reading in read_sheets(read_file(file))]
