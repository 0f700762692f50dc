import pytest

FOE = 'name = "Foe"\nhp = 50\nac = 10\nmelee = "club +0 (1d4)"\nsaves = { fort = 0, ref = 0, will = 0 }\n'
OWNER = 'name = "Own"\nhp = 50\nac = 10\nhit_dice = "4d8"\nmelee = "claw +0 (1d4)"\n'


@pytest.fixture
def with_power(new_game):
    """Own, a PC who has the power `knack`, and Foe. `more` is the rest of Own's sheet."""

    def make(knack, rules="pf1", more=""):
        game = new_game(rules)
        game.add(f"{OWNER}{more}\n[powers.knack]\n{knack}", "--player", "Sam")
        game.add(FOE)
        return game

    return make
