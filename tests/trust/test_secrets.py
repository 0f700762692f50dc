"""Twin campaigns that differ only in secrets give a player the same refusals, and number newcomers alike."""

import pytest
from support import creature

from tablelaw.errors import Refusal
from tablelaw.views.projection import outcome_view, table_view

BRUTE = creature("brute").read_text("utf-8")
ARMED = BRUTE.replace("×3)", "×3) or venom dagger +7 (1d6+5)").replace("leather, maul", "leather, wand of sleep")
CASTER = 'name = "Ilka"\nplayer = "pat"\nclasses = { wizard = 5 }\nabilities = { int = 18 }\nmelee = "staff +2 (1d6)"'


def reply(game, words, **fields):
    command = game._campaign.rules().commands[words](name="ilka", **fields)
    try:
        return outcome_view(game._campaign.submit(command, player="pat"), "pat")
    except Refusal as refusal:
        return str(refusal)


def seen(game):
    return table_view(game._campaign.state(), "pat"), game.run("log --all --as pat")["entries"]


@pytest.mark.parametrize("item", ["sword", "venom dagger", "venom dager", "v", "wand", "wand of sleep", "maul"])
def test_aiming_at_an_item_tells_nothing_of_what_a_foe_carries(new_game, item):
    replies = []
    for foe in (BRUTE, ARMED):
        game = new_game("pf1")
        game.add(CASTER)
        game.add(foe)
        replies.append([reply(game, "maneuver", target="brute", kind=kind, item=item) for kind in ("disarm", "sunder")])
        replies[-1].append(reply(game, "cast", spell="break", targets=("brute",), at=item, preview=True))
    assert replies[0] == replies[1]
    assert {isinstance(each, str) for each in replies[0]} == {item != "maul"}
    assert "venom dagger" in game.refusal("maneuver ilka brute disarm --item sword")


def test_nor_does_it_in_starfinder(new_game):
    replies = []
    for more in ("", " or venom knife +5 (1d4)"):
        game = new_game("sf1")
        game.add('name = "Ilka"\ngame = "sf1"\nplayer = "pat"\nclasses = { soldier = 1 }')
        game.add(f'name = "Guard"\ngame = "sf1"\nhp = 20\nmelee = "baton +5 (1d4){more}"')
        replies.append([reply(game, "maneuver", target="guard", kind="disarm", item=item) for item in ("x", "venom")])
    assert replies[0] == replies[1]
    assert "has in hand" in replies[0][1]


@pytest.mark.parametrize("hidden", [1, 5])
def test_numbers_and_owners_tell_nothing_of_the_hidden(new_game, hidden):
    plain, twin = new_game("pf1"), new_game("pf1")
    for game in (plain, twin):
        game.add(CASTER)
    twin.add(BRUTE, "-n", hidden, "--hidden")
    twin.add(BRUTE, "--name", "Zqx", "--hidden")
    plain.add(BRUTE, "--name", "Wolf")
    twin.add(BRUTE, "--name", "Wolf", "--owner", "zqx")
    for game in (plain, twin):
        assert [game.add(BRUTE, "-n", count)["added"] for count in (1, 2)] == [["Brute"], ["Brute 2", "Brute 3"]]
        game.run("damage brute-2 20")
    for name in ("brute-1", "brute-6", "zq", "zqy", "brute,zqx"):
        assert reply(plain, "attack", targets=(name,)) == reply(twin, "attack", targets=(name,))
    assert seen(plain) == seen(twin)
    assert sum(each["hidden"] for each in twin.run("show")["creatures"]) == hidden + 1


def test_prepared_encounters_are_in_nothing_that_players_see(new_game, tmp_path):
    plain, twin = new_game("cinematic"), new_game("cinematic")
    for game in (plain, twin):
        game.add(CASTER, "--dice", "luck=3")
    twin.add(BRUTE, "-n", 3, "--encounter", "Zqx lair")
    twin.add(BRUTE, "--name", "Zqx", "--encounter", "later")
    twin.play("undo", "redo", "encounter remove zqx-lair brute --count 1")
    twin.add(BRUTE, "-n", 2, "--encounter", "Zqx gate")
    plain.add(BRUTE, "-n", 2, "--encounter", "door")
    for name in ("brute", "brute-1", "zq", "zqy", "foes"):
        assert reply(plain, "attack", targets=(name,)) == reply(twin, "attack", targets=(name,))
    assert seen(plain) == seen(twin)
    for game, encounter in ((plain, "door"), (twin, "zqx-gate")):
        game.run(f"fight start --encounter {encounter} --dice init.ilka=9 --dice init.brute-1=3 --dice init.brute-2=4")
    assert seen(plain) == seen(twin)
    assert plain.run("post --format text")["text"] == twin.run("post --format text")["text"]
    for kind in ("jsonl", "markdown", "html"):
        twin.run(f"export --public --format {kind}", file := tmp_path / f"players.{kind}")
        assert "Brute 2" in file.read_text("utf-8")
        assert "zqx" not in file.read_text("utf-8").lower()


@pytest.mark.parametrize("face", [1, 2, 12, 19, 20])
def test_being_asked_tells_nothing_of_a_foes_figures(new_game, face):
    asked = []
    for armor in (-30, 30):
        game = new_game("cinematic", "brute")
        game.add(CASTER, "--dice", "luck=3")
        game.run("effect brute", f"{armor:+} dodge ac")
        game.run(f"attack ilka brute --dice attack={face} --dice confirm=20 --dice third=20")
        asked.append([each["choices"] for each in seen(game)[0]["waiting"]])
    assert asked[0] == asked[1]
    assert bool(asked[0]) == (face != 20)


def test_only_the_gm_may_order_failing(new_game):
    game = new_game("cinematic", "brute")
    game.add(CASTER)
    assert "for the GM to say" in reply(game, "order", question="points", rule=("failing",))
    attack = game._campaign.rules().commands["attack"](name="ilka", targets=("brute",))
    with pytest.raises(Refusal, match="for the GM to say"):
        game._campaign.submit(attack, orders=["luck failing"], player="pat")


def test_a_renamed_creature_keeps_its_turn_and_its_companion(new_game):
    game = new_game("pf1", "ayla")
    game.add(BRUTE, "--hidden")
    game.add(BRUTE, "--name", "Wolf", "--owner", "brute")
    game.play("damage brute 3", "fight start")
    game.add(BRUTE)
    assert (game["brute"]["hp"], game["brute-2"]["hp"], game["wolf"]["owner"]) == (34, 31, "Brute 2")
    assert sorted(name for turn in game.run("show")["order"] for name in turn) == ["Ayla", "Brute", "Brute 2", "Wolf"]


def test_one_that_was_seen_keeps_its_name_while_it_hides(new_game):
    game = new_game("pf1", "brute")
    game.run("hide brute")
    assert game.add(BRUTE)["added"] == ["Brute 2"]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("cast", {"spell": "zap", "targets": ("brute",), "damage": "30"}),
        ("cast", {"spell": "magic missile", "targets": ("brute",), "free": True}),
        ("cast", {"spell": "magic missile", "targets": ("brute",), "caster_level": 20}),
        ("attack", {"targets": ("brute",), "damage_bonus": 30}),
        ("attack", {"targets": ("brute",), "touch": True}),
        ("save", {"save": "will", "bonus": 20}),
    ],
)
def test_a_flag_that_overrules_needs_the_permission(new_game, words, fields):
    game = new_game("pf1", "brute")
    game.add(CASTER)
    assert "`force` permission" in reply(game, words, **fields)
    command = game._campaign.rules().commands[words](name="ilka", **fields)
    assert game._campaign.submit(command, player="pat", may_force=True).entry.id


def test_an_amendment_renames_the_hidden_as_before(new_game):
    game = new_game("pf1", "ayla")
    game.add(BRUTE, "-n", 2, "--hidden")
    entry = game.run("damage ayla 1")["entry"]
    game.add(BRUTE, "-n", 2)
    game.play("damage brute-1 1", "damage brute-3 3", f"amend {entry} --strike --yes")
    standing = [(game[f"brute-{number}"]["hp"], game[f"brute-{number}"]["hidden"]) for number in (1, 2, 3, 4)]
    assert standing == [(33, False), (34, False), (31, True), (34, True)]
