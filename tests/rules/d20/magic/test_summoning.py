import pytest

from tablelaw.errors import Refusal
from tablelaw.rules.d20.magic.commands import Cast


@pytest.fixture
def game(new_game, tmp_path, monkeypatch):
    shelf = tmp_path / "bestiary"
    shelf.mkdir()
    for name in ("Dog", "Dog of Doom", "Small Fire Elemental"):
        (shelf / f"{name}.toml").write_text(f'name = "{name}"\nhp = 6\nabilities = {{ str = 12 }}')
    monkeypatch.setenv("TABLELAW_BESTIARY", str(shelf))
    return new_game("pf1", "hesper raider")


def names(game):
    return [who.name for who in game._campaign.state().world.creatures.values()]


def test_a_summoned_creature_joins_its_caster_until_the_spell_ends(game):
    game.play('cast hesper "summon monster ii" --at "small fire elemental"')
    elemental = game["small fire elemental"]
    assert (elemental["side"], elemental["abilities"]["str"]) == ("heroes", 16)
    game.play("wait 6r")  # a round a level, and two for a conjurer's charm
    assert "Small Fire Elemental" in names(game)
    game.play("wait 1r")
    assert names(game) == ["Hesper", "Raider"]


def test_a_lower_list_gives_several_which_come_a_round_later_and_can_be_dismissed(game):
    game.play("fight start --dice init.hesper=20 --dice init.raider=1", 'cast hesper "summon monster ii" --at dog')
    game.play("fight next")
    assert len(names(game)) == 2
    game.play("fight next --dice damage=3")
    assert names(game)[2:] == ["Dog 1", "Dog 2", "Dog 3"]
    game.play("dismiss hesper summon")
    assert len(names(game)) == 2


@pytest.mark.parametrize("creature", ["dog of doom", "small fire elemental", "nothing at all"])
def test_a_player_summons_only_from_the_list(game, creature):
    with pytest.raises(Refusal, match="cannot bring that creature"):
        game._campaign.submit(Cast("hesper", "summon monster i", at=creature), player="player-twelve")


def test_a_player_chooses_only_a_variable_spells_level(new_game):
    game = new_game("sf1", "ione scuttler")
    game._campaign.submit(Cast("ione", "mind thrust", ("scuttler",), level=2), player="player-thirteen")
    assert game["ione"]["slots"]["2"] == 2
    with pytest.raises(Refusal, match="for the GM to say"):
        game._campaign.submit(Cast("ione", "hold person", ("scuttler",), level=0), player="player-thirteen")
