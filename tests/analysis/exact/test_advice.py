import pytest
from support import creature

from tablelaw.analysis.exact.advice import advise

PLAYER = "player-one"


def advice(game, viewer):
    state = game._campaign.state()
    return advise(state, state.questions()[0], viewer)


def test_a_parry(new_game):
    game = new_game("cinematic", "raider ayla")
    game.run("attack raider ayla")
    assert advice(game, None) == {"parry": "hit 65% → 52%"}
    assert advice(game, PLAYER)["parry"] == "a plain attack at +5 hits 60% → 47%, and at +10 hits 85% → 72%"


def test_points_on_an_attack(new_game):
    """She needs a 5 against Defense 14."""
    game = new_game("cinematic", "ayla raider")
    game.play("set raider defense=14")
    game.run("attack ayla raider --dice attack=2")
    assert advice(game, None) == {
        "luck": "hit 0% → 80%",
        "action": "hit 0% → 75%",
        "hero": "hit 0% → 100%",
        "destiny": "hit 0% → 100%",
    }
    assert advice(game, PLAYER) == {
        "luck": "90% to improve it, total 11 → 19.6 on average",
        "action": "total 11 → 15.5 on average",
        "hero": "total 11 → 15",
    }
    game.run("answer ayla action --dice action=1")
    assert advice(game, None)["luck"] == "hit 0% → 85%"
    assert advice(game, PLAYER)["hero"] == "total 12 → 16"


def test_a_ruling_is_advised_to_the_gm_alone(new_game):
    game = new_game("cinematic", "ayla")
    game.run("save ayla will --dc 20 --dice save=3")
    game.run("answer ayla destiny")
    assert advice(game, None) == {"full": "success 100%", "reduced": "success 0%", "refuse": "success 0%"}
    assert advice(game, PLAYER) == {}


def test_heroic_resolve(new_game):
    game = new_game("shadowfinder", "vex")
    game.run("check vex athletics --dc 19 --dice check=2")
    assert advice(game, None) == {"resolve": "success 0% → 70%"}


def test_a_player_knows_the_odds_of_stabilizing(new_game):
    game = new_game("cinematic", "ayla")
    game.play("damage ayla 75")
    game.run("wait 1r --dice stabilize=90")
    assert advice(game, PLAYER)["luck"] == "44% to succeed"


@pytest.mark.parametrize("command", ["attack raider ayla", "attack ayla raider --dice attack=6"])
def test_secrets_never_show_in_a_players_advice(new_game, command):
    plain, mighty = new_game("cinematic", "ayla raider"), new_game("cinematic", "ayla")
    stronger = creature("raider").read_text("utf-8").replace("+6 (", "+16 (").replace("AC 14", "AC 24")
    mighty.add(stronger, "--rank", "boss")
    mighty.play("order ayla destiny-ruling refuse", "effect raider blessed --modifier '+3 attack'")
    for game in (plain, mighty):
        game.run(command)
    assert advice(plain, PLAYER) == advice(mighty, PLAYER) != {}
    assert advice(plain, None) != advice(mighty, None)
