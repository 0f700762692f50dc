import re

import pytest
from support import creature

from tablelaw.views.posts.markup import DISCORD_LIMIT, FORMATS


@pytest.fixture
def game(new_game):
    game = new_game("pf1", "ayla brute")
    game.run("post")
    return game


def post(game, flags=""):
    return game.run(f"post {flags}")["text"]


def test_a_post_tells_the_story_the_status_and_who_is_up(game):
    game.play(
        "fight start --dice init.ayla=15 --dice init.brute=3", "attack ayla brute --dice attack=12 --dice damage=5"
    )
    text = post(game, "--format paizo")
    assert "[b]Round 1[/b]" in text
    assert "1d20 + 9 ⇒ (12) + 9 = 21" in text
    assert "[spoiler=Status][b]Ayla[/b]: HP 44/44\n[b]Brute[/b]: hurt; flat-footed[/spoiler]" in text
    assert text.endswith("[ooc]player-one: Ayla is up in round 1.[/ooc]")


def test_a_post_covers_only_what_is_new_and_can_be_printed_again(game):
    game.run("damage ayla 3")
    first = post(game)
    assert post(game) == first
    game.run("damage ayla 4")
    assert "takes 4" in post(game, "--peek")
    assert "takes 3" not in post(game)
    assert post(game, "--again 2") == first
    assert "takes 4" in post(game, "--again --format bbcode")


def test_what_was_undone_is_left_out_or_corrected(game):
    game.play("damage ayla 3", "undo", "damage ayla 4")
    assert "takes 3" not in post(game)
    game.run("undo")
    assert "Correction. Undone: Ayla takes 4" in post(game)
    game.run("redo")
    assert post(game).startswith("Ayla takes 4")


def test_a_foes_statistics_and_hidden_creatures_stay_out(new_game):
    def told(hp, ac, lurking):
        game = new_game("cinematic", "ayla brute")
        game.play(f"set brute hp_max={hp} ac={ac} saves.will={ac}")
        if lurking:
            game.add(creature("stalker"), "--hidden")
            game.play("check stalker stealth", "damage stalker 1d6")
        game.play("attack ayla brute --dice attack=18", "attack brute ayla", "check ayla climb")
        return post(game), game.run("show --as player-one"), game.run("log --as player-one")

    assert told(300, 16, lurking=False) == told(400, 17, lurking=True)


@pytest.mark.parametrize("format", FORMATS)
def test_users_text_stays_text(game, format):
    game.add(creature("raider"), "--name", "[url=x]*a*[/spoiler] @everyone <b>||\x1b[31m")
    text = post(game, f"--format {format}")
    assert "\x1b" not in text
    if format in ("paizo", "gamersplane", "bbcode"):
        assert "［url=x］*a*［/spoiler］" in text
    if format in ("markdown", "discord"):
        assert r"\[url=x\]\*a\*\[/spoiler\]" in text
        assert r"\<b\>\|\|" in text
    assert ("@everyone" in text) == (format != "discord")


@pytest.mark.parametrize(
    ("format", "allowed"),
    [("paizo", "b i ooc spoiler"), ("gamersplane", "b i u ooc spoiler list"), ("bbcode", "b i u list quote")],
)
def test_a_forum_gets_only_its_own_tags(game, format, allowed):
    game.run("fight start")
    tags = set(re.findall(r"\[/?([a-z]+)", post(game, f"--format {format}")))
    assert "b" in tags
    assert tags <= set(allowed.split())


def test_discord_is_split_between_entries(game):
    game.play(*["check ayla climb --dc 10"] * 60, "damage ayla 3000d1")
    parts = game.run("post --format discord --full")["parts"]
    assert len(parts) > 2
    assert all(0 < len(part) <= DISCORD_LIMIT for part in parts)
    assert parts[0].endswith(("success", "failure"))
    assert "".join(parts).count("Climb check") == 60


def test_a_roll_that_paused_is_told_once(new_game):
    game = new_game("cinematic", "ayla brute")
    game.play("attack ayla brute --dice attack=10 --dice damage=8")
    post = game.run("post --format text --full")["text"]
    assert "(10) + 9 = 19, entered — hit\nDamage" in post
    assert post.count("Ayla's attack") == 1
