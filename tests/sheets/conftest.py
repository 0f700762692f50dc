from pathlib import Path

import pytest

from tablelaw.text import read_file


@pytest.fixture(scope="session")
def blocks():
    """The text of each sample block, by the stem of its file."""
    return {file.stem: read_file(file) for file in sorted((Path(__file__).parent / "blocks").iterdir())}


@pytest.fixture(scope="session")
def actors():
    """The text of each sample Foundry VTT export, by the stem of its file."""
    return {file.stem: read_file(file) for file in sorted((Path(__file__).parent / "actors").iterdir())}
