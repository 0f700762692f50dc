"""Posts in players' many voices: each is read as the commands that it means, or refused."""

import re
from pathlib import Path

import pytest

from tablelaw.commands.files import Source
from tablelaw.commands.play.paste import Paste
from tablelaw.commands.session import Session
from tablelaw.dice import parse
from tablelaw.errors import Refusal
from tablelaw.testing import Game

FOLDER = Path(__file__).parent / "posts"
OTHERS = {
    "shadowfinder": [
        'name = "Zee"\nplayer = "Al"\nclasses = { operative = 3 }\nranged = "laser pistol +8 (1d4+1 F)"\n'
        "skills = { stealth = 14 }",
        'name = "Drone 2"\ncr = "1"\nhp = 40\neac = 12\nkac = 13',
    ],
    "ratings": ['name = "Brann"\nplayer = "Al"\nratings = { might = 3 }'],
}
POSTS = [
    (part.split()[0], *line.split(" | "))
    for part in (FOLDER / "voices.txt").read_text("utf-8").split("== ")[1:]
    for line in part.splitlines()[1:]
]


def rolled(found):
    label, dice, faces = found[1].split(";")
    left = iter(map(int, faces.split(",")))
    return f"{label}: {parse(dice).roll(lambda sides: next(left)).show()}"


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    games = {}

    def table(rules):
        if rules not in games:
            sheets = OTHERS.get(rules) or [each for each in sorted(FOLDER.glob("*.toml")) if each.stem != "burr"]
            games[rules] = Game.start(tmp_path_factory.mktemp(rules), rules, *sheets)
            if rules not in OTHERS:
                games[rules].add(FOLDER / "burr.toml", "--owner", "tamsin")
        return games[rules]

    yield table
    for game in games.values():
        game.close()


def read(game, post, *words, **fields):
    text = re.sub(r"<(.*?)>", rolled, post).replace(" / ", "\n")
    return Paste(Source(text=text), words, **fields).run(Session(game._campaign)).data()


@pytest.mark.parametrize(("rules", "poster", "post", "meant"), POSTS, ids=lambda each: each[:30])
def test_a_post_is_read_as_it_is_meant(tables, rules, poster, post, meant):
    if meant == "REFUSED":
        with pytest.raises(Refusal):
            read(tables(rules), post, poster)
        return
    reply = read(tables(rules), post, poster)
    said = " ".join([reply["command"], *(each["point"] for each in reply["spends"])])
    marks = r"--(?:full|flanking|charge|wand)|\w+-cultist|cave-spider|captain-orvane|power|\b(?:hero|luck|action)\b"
    assert len(reply["actions"]) == meant.count(" + ") + 1, said
    assert [word for word in meant.split() if word != "+" and word not in said] == [], said
    assert (set(re.findall(marks, said)), reply["notes"]) == (set(re.findall(marks, meant)), []), said


def test_a_doubt_offers_the_corrections_that_settle_it(tables):
    post = "He swings at the cultist. / <Attack;1d20+12;9>"
    (line,) = [each for each in read(tables("pf1"), post, "hadrik", explain=True)["lines"] if each["why"]]
    assert line["alternatives"] == ["Attack on Blue Cultist", "Attack on Red Cultist", "ignore"]
    assert "red-cultist" in read(tables("pf1"), post, "hadrik", corrections=("2=Attack on Red Cultist",))["command"]


def test_a_point_on_a_natural_1_is_kept(tables):
    reply = read(tables("cinematic"), "At Red. / <Attack;1d20+12;1> / I spend a hero point.", "hadrik")
    assert "A natural 1 fails whatever is added, so the hero point is not spent." in reply["notes"]


def test_a_thread_is_one_step(tables):
    game = tables("pf1")
    thread = (
        "Priya — Today at 8:02 PM / I cast bless. / Jen — Today at 8:05 PM / <Bow at Red;1d20+12;9> / <Dmg;1d8+3;4>"
    )
    assert len({each["entry"] for each in read(game, thread, yes=True)["actions"]}) == 2
    assert game["red"]["hp"] == 83
    before = game["sefa"]
    game.run("undo")
    assert (game["red"]["hp"], game["sefa"] == before) == (90, False)


def test_a_thread_is_played_in_the_order_of_turns_and_on_the_map(tmp_path):
    with Game.start(tmp_path, "pf1", *(FOLDER / f"{name}.toml" for name in ("hadrik", "sefa", "red-cultist"))) as game:
        game.play("map new 10x10", "place hadrik A1", "place sefa A5", "place red D4")
        game.run("fight start --dice init.hadrik=20 --dice init.sefa=10 --dice init.red=1")
        thread = "Sefa Larkwater / 5-ft step to A6. / Hadrik Stonewend / I move to C3 and hit Red. / <Attack;1d20+12;9>"
        assert read(game, thread, yes=True)["command"].splitlines() == [
            "move hadrik-stonewend --to C3",
            "attack hadrik-stonewend red-cultist --with '+1 greatsword'",
            "done hadrik-stonewend",
            "move sefa-larkwater --step --to A6",
        ]
