import pytest

from tablelaw.sheets.reading import read_sheets

BLOCK = """\
Marsh Horror CR 5
XP 1,600
NE Large aberration
Init +1; Senses darkvision 60 ft.; Perception +9
{aura}
AC 18, touch 10, flat-footed 17 (+1 Dex, +8 natural, –1 size{ac})
hp 51 (6d8+24)
Fort +6, Ref +3, Will +6{saves}
{weaknesses}
Speed {speed}
Melee {melee}
{space}
{special}
{spells}
Str 20, Dex 12, Con 18, Int 7, Wis 12, Cha 14
Base Atk +4; CMB {cmb}; CMD {cmd}
{prose}
"""
USUAL = {"speed": "30 ft.", "melee": "bite +8 (1d8+5), 2 claws +8 (1d6+5)", "cmb": "+10", "cmd": "21"}
LABELS = {"aura": "Aura ", "weaknesses": "Weaknesses ", "special": "Special Attacks ", "prose": "Special Abilities\n"}


@pytest.fixture
def block():
    def written(**parts):
        parts = {key: LABELS.get(key, "") + text for key, text in parts.items()}
        blank = dict.fromkeys(("aura", "ac", "saves", "weaknesses", "space", "special", "spells", "prose"), "")
        return "\n".join(filter(None, BLOCK.format(**blank | USUAL | parts).split("\n")))

    return written


@pytest.fixture
def horror(block):
    return lambda **parts: read_sheets(block(**parts))[0].sheet
