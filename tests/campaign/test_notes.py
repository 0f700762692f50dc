"""A player who answers the GM's action learns nothing of the dice that the GM entered."""

import pytest

from tablelaw.campaign.play.answers import Answer


@pytest.mark.parametrize(
    ("damage", "hint"), [("3,3,3,3,3", "Not needed, and ignored: damage="), ("1d8 + 77 ⇒ (3) + 77 = 80", "+77")]
)
@pytest.mark.parametrize("player", [None, "player-one"])
def test_notes_on_the_gms_dice_go_to_the_gm(new_game, damage, hint, player):
    game = new_game("cinematic", "ayla")
    game.add('name = "Thug"\nclasses = { fighter = 2 }\nmelee = "mace +9 (1d8+2)"')
    game.run("attack thug ayla --dice attack=18 --dice", f"damage={damage}")
    outcome = game._campaign.submit(Answer("ayla", "pass"), player=player)
    assert not outcome.waiting
    assert (hint in " ".join(outcome.notes)) == (player is None)
    if player:
        assert [event.public for event in outcome.entry.events if hint in event.text] == [None]
