from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def no_campaign_from_outside(monkeypatch):
    monkeypatch.delenv("TABLELAW_CAMPAIGN", raising=False)


@pytest.fixture
def study():
    return Path(__file__).parents[2] / "examples" / "study"
