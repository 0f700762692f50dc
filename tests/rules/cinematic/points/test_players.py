"""What a player may do with points, levels and items, and may learn of a foe's."""

import pytest
from support import CREATURES

from tablelaw.errors import Refusal
from tablelaw.rules.cinematic.character.posting_xp import Journal
from tablelaw.rules.core.spending import Spend
from tablelaw.rules.d20.advancement.levelling import Level
from tablelaw.rules.d20.advancement.rewards import Award
from tablelaw.rules.d20.gear.equipment import Give


@pytest.fixture
def game(new_game):
    game = new_game("cinematic", "ayla pim")
    game.add(CREATURES / "brute.txt", "--rank", "boss", "--hidden")
    game.run("set ayla points.bad_luck=1")
    game.run("rules set experience.needed false")
    return game


@pytest.mark.parametrize(
    "command",
    [
        Spend("ayla", "bad-luck"),
        Spend("ayla", "bad-luck", "nobody"),
        Spend("pim", "hero"),
        Award(xp=100),
        Journal("ayla"),
        Level("ayla", "fighter"),
        Give("gm", "ayla", "+5 full plate"),
        Give("pim", "ayla", "dagger"),
        Give("ayla", "gm", "longbow", price=1000),
        Give("ayla", "pim", "breastplate", equip=True),
    ],
    ids=repr,
)
def test_what_is_the_gms_is_refused_and_names_no_hidden_foe(game, command):
    with pytest.raises(Refusal, match=r"GM|their own characters") as refused:
        game._campaign.submit(command, player="player-one")
    assert "Brute" not in str(refused.value)


def test_a_player_spends_levels_and_gives_for_their_own_character(game):
    game.run("award ayla --xp 8000")
    for command in (Spend("ayla", "hero"), Level("ayla", "fighter"), Give("ayla", "pim", "longbow")):
        game._campaign.submit(command, player="player-one")
    ayla = game["ayla"]
    assert (ayla["level"], ayla["points"]["hero"], len(ayla["attacks"])) == (6, 9, 1)


def test_players_are_not_told_a_foes_rank_points_or_worth(game):
    game.play("reveal", "spend brute hero", "spend ayla bad-luck --for brute", "award brute --point luck", "audit")
    game.play("fight start", "damage brute 999", "fight end")
    seen = str([game.run("log --as player-one"), game.run("show brute --as player-one")])
    assert "to favor a foe" in seen
    assert [word for word in ("boss", "2 left", "gains 1", "4,000", "4000", "extra feat") if word in seen] == []
