"""Twin campaigns whose maps differ only in secrets give a player the same map, paths, previews and refusals."""

from itertools import product

import pytest
from support import creature

from tablelaw.commands.reading.words import read_command
from tablelaw.errors import Refusal
from tablelaw.views.map.previews import preview
from tablelaw.views.projection import outcome_view

PLAYER = "player-seven"
SQUARES = [column + row for column, row in product("ABCDEFGHI", "1357")]


@pytest.fixture
def twins(new_game):
    games = [new_game("pf1", "ilse raider scarecrow") for _ in range(2)]
    for game in games:
        game.play("map new 9x7", "map mask G1:I7", "map paint wall C4", "place ilse A3", "place raider F3")
    games[0].run("place scarecrow H1")
    games[1].play("map paint wall G2:G6", "map paint difficult H7", "place scarecrow G7")
    for name, square in (("brute", "C1"), ("marsh-reeker", "D3")):
        games[1].add(creature(name).read_text("utf-8"), "--hidden")
        games[1].run(f"place {name} {square}")
    return games


def command(game, words):
    return read_command(game._campaign.rules().commands, [words])


def foreseen(game, state, words):
    try:
        return preview(state, command(game, words), PLAYER)
    except Refusal as refusal:
        return str(refusal)


def test_the_map_and_the_log_are_the_same(twins):
    for words in ("map", "show", "show scarecrow", "log --all", "map distance ilse raider"):
        plain, twin = (game.run(f"{words} --as {PLAYER}") for game in twins)
        assert plain.get("entries", plain) == twin.get("entries", twin)
    assert twins[1].run(f"map --as {PLAYER}")["rows"][3] == "..#...???"
    assert len({game.refusal(f"map distance ilse scarecrow --as {PLAYER}") for game in twins}) == 1
    assert twins[0].run("map") != twins[1].run("map")


@pytest.mark.parametrize(
    "form",
    [
        "move ilse --to {}",
        "move ilse --run --to {}",
        "cast ilse fireball --square {}",
        "cast ilse 'lightning bolt' --square {}",
        "cast ilse 'cone of cold' --square {}",
    ],
)
def test_so_is_every_preview(twins, form):
    plain, twin = (
        [foreseen(game, state, form.format(square)) for square in SQUARES]
        for game, state in [(game, game._campaign.state()) for game in twins]
    )
    assert plain == twin
    assert {type(each) for each in plain} == {dict, str}


@pytest.mark.parametrize(
    "words",
    [
        "attack ilse scarecrow",
        "attack ilse scarecrow --charge",
        "cast ilse 'magic missile' scarecrow",
        "cast ilse 'acid splash' raider",
        "cast ilse fireball --square B6",
        "move ilse --to B2",
        "move ilse --to G4",
    ],
)
def test_and_every_reply(twins, words):
    def reply(game):
        dice = ["attack=9", "damage=" + ",".join("1" * 9), "save=9,9,9"] * words.startswith("cast")
        try:
            view = outcome_view(game._campaign.submit(command(game, words), player=PLAYER, dice=dice), PLAYER)
        except Refusal as refusal:
            return str(refusal)
        return view["events"], view["rolls"], view["waiting"]

    assert reply(twins[0]) == reply(twins[1])
