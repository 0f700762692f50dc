"""`add --update` takes what a sheet says anew, and keeps what play has changed."""

import pytest
from support import creature

AYLA = creature("ayla").read_text("utf-8")
BRUTE = creature("brute").read_text("utf-8")


def sheet(game, name="ayla"):
    return game._campaign.state().world.find(name).sheet


@pytest.fixture
def played(new_game):
    game = new_game("pf1", "ayla tam")
    game.play(
        'give gm ayla "+1 full plate" --equip',
        'give gm ayla "potion of haste" --count 2',
        'give gm ayla "spear (1d8/x3)" --equip',
        "give ayla tam longbow",
        "level ayla fighter --dice hp=6 --force",
        "set ayla side=rebels",
    )
    return game


def test_the_same_file_again_changes_nothing(played):
    before = played["ayla"]
    for _ in range(2):
        reply = played.add(AYLA, "--update", "ayla")
        assert (reply["differences"], played["ayla"]) == ([], before)
        assert "classes, fighter: 5 -> 6" in reply["kept"]


def test_what_the_file_changes_is_taken_beside_what_play_changed(played):
    before, hp = played["ayla"], sheet(played).hp
    newer = AYLA.replace("hp = 44", "hp = 49").replace('"Power Attack"', '"Power Attack", "Cleave"')
    newer = newer.replace("+9 (1d8+4/19-20)", "+10 (1d8+4/19-20) or dagger +9 (1d4+4)").replace("+7 (1d8", "+8 (1d8")
    reply = played.add(newer, "--update", "ayla")
    now = sheet(played)
    assert (now.hp, now.classes, now.armor, now.potions) == (hp + 5, {"fighter": 6}, "+1 full plate", {"haste": 2})
    assert [(each.name, each.bonuses[0]) for each in now.melee] == [("spear", 10), ("longsword", 11), ("dagger", 9)]
    assert len({each.routine for each in now.melee}) == 3
    assert (now.ranged, played["ayla"]["ac"]) == ((), before["ac"])
    assert "feats: gains Cleave" in reply["differences"]


def test_a_level_that_the_file_has_too_counts_once(played):
    played.add(AYLA.replace("fighter = 5", "fighter = 6").replace("hp = 44", "hp = 53"), "--update", "ayla")
    assert (sheet(played).hp, sheet(played).classes) == (53, {"fighter": 6})


def test_armor_from_play_is_packed_when_the_file_wears_another(played):
    played.add(AYLA.replace("breastplate", "chain shirt"), "--update", "ayla")
    assert (sheet(played).armor, "+1 full plate" in sheet(played).gear) == ("chain shirt", True)


def test_an_undone_update_is_not_the_one_to_start_from(played):
    newer, climb = AYLA.replace("climb = 9", "climb = 12"), sheet(played).skills["climb"]
    played.add(newer, "--update", "ayla")
    played.run("undo")
    played.add(newer, "--update", "ayla")
    assert sheet(played).skills["climb"] == climb + 3


def test_a_preview_changes_nothing_and_overwrite_keeps_nothing(played):
    before = played["ayla"]
    reply = played.add(AYLA, "--update", "ayla", "--overwrite", "--preview")
    assert ("classes, fighter: 6 -> 5" in reply["differences"], played["ayla"]) == (True, before)
    played.add(AYLA, "--update", "ayla", "--overwrite")
    assert (sheet(played).classes, sheet(played).armor) == ({"fighter": 5}, "breastplate")


def test_rank_and_hidden_are_honoured_and_other_options_refused(new_game):
    game = new_game("cinematic", "ayla brute")
    game.add(BRUTE, "--update", "brute", "--rank", "elite", "--hidden")
    game.add(BRUTE, "--update", "brute")
    assert (sheet(game, "brute").rank, game["brute"]["hidden"]) == ("elite", True)
    assert "--count does not go with --update" in game.refusal("add", creature("brute"), "--update", "brute", "-n", "2")
    assert "run by a player" in game.refusal("add", creature("ayla"), "--update", "ayla", "--hidden")


def test_a_player_is_one_in_any_letter_case(new_game):
    game = new_game("pf1", "brute raider")
    game.add(AYLA.replace("player-one", "alice"))
    game.add(AYLA.replace("player-one", "Alice"), "--name", "Bryn")
    game.add(BRUTE, "--update", "brute", "--player", "ALICE")
    game.run("set raider player=aLiCe")
    assert {each["player"] for each in game.run("show")["creatures"]} == {"alice"}


@pytest.mark.parametrize(
    "command",
    [
        "set ayla player={}",
        "set ayla side={}",
        "effect ayla {} --custom",
        "award --xp 1 --for {}",
        "purse --add 1 --for {}",
        "journal ayla --link {}",
        "ready ayla {}",
        "level ayla {} --force",
        "level ayla fighter --force --feat {}",
        "cast ayla {} --level 1",
        f"add '{creature('brute')}' --side {{}}",
        f"add '{creature('brute')}' --player {{}}",
    ],
)
def test_stored_text_has_a_limit(new_game, command):
    game = new_game("cinematic", "ayla")
    for length in (400, 100_000):
        refusal = game.refusal(command.format("x" * length))
        assert "over the limit" in refusal
        assert len(refusal) < 200
