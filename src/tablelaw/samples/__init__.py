"""Original creatures for the demo: a party and its foes for each game, and a map."""

from pathlib import Path

from tablelaw.sheets.reading import read_sheets
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import read_file

_FOLDERS = {"pf1": "cinematic", "sf1": "shadowfinder", "ratings": "ratings"}

MAP = Path(__file__).with_name("ruin.map")
# The first of each side stand together, so that there is an attack to try at once. A foe may be Large.
SQUARES = {"heroes": ("F5", "E7", "D5"), "foes": ("G5", "M5", "L2", "G8", "J9", "N3")}


def creatures(game: str) -> list[Sheet]:
    files = sorted(Path(__file__).with_name(_FOLDERS[game]).glob("*.t*"))
    return [reading.sheet for file in files for reading in read_sheets(read_file(file))]
