import pytest

from tablelaw.sheets.reading import read_sheets


def read(classes):
    (reading,) = read_sheets(f'name = "Pax"\nhp = 30\nclasses = {classes}')
    return reading


@pytest.mark.parametrize("typed", ['"unchained monk 5"', '"Monk (Unchained) 5"', '{ "Unchained Monk" = 5 }'])
def test_an_unchained_monk_is_a_class_of_its_own(typed):
    reading = read(typed)
    assert reading.sheet.classes == {"unchained monk": 5}
    assert "only the features that its sheet names" in reading.warnings[0]


@pytest.mark.parametrize("typed", ['"unchained rogue 3/monk 2"', '"rogue (unchained) 3/monk 2"'])
def test_an_unchained_rogue_is_a_rogue_with_a_warning(typed):
    reading = read(typed)
    assert reading.sheet.classes == {"rogue": 3, "monk": 2}
    assert reading.warnings == ["The unchained rogue has the core rogue's features here."]
