"""The post in brief."""

import re
import shlex
from pathlib import Path

import pytest
from support import creature

import tablelaw
from tablelaw.campaign.records import Event
from tablelaw.views.posts.telling import Line, in_brief

MANUAL = Path(__file__).parents[2] / "docs" / "play-by-post.md"
MAGE = (
    'name = "Ilka"\nplayer = "pat"\nclasses = { wizard = 5 }\nabilities = { int = 18 }\nspells = ["fireball", "haste"]'
)
TROLL = 'name = "Troll"\nhp = 60\nregeneration = 5\nregeneration_stopped_by = ["fire"]'


def outside_spoilers(text):
    return re.sub(r"(?s)\[spoiler=.*?\[/spoiler\]", "", text)


def told(game):
    return [line for line in outside_spoilers(game.run("post --format paizo")["text"]).splitlines() if line]


def test_the_manuals_round_takes_four_commands_and_its_post_25_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = MANUAL.read_text("utf-8").replace("\\\n", "")
    for name, body in re.findall(r'(?ms)^```\w+ title="(.+?)"\n(.*?)^```', page):
        Path(name).write_text(body, "utf-8")
    setup, day = (re.findall(r"(?m)^\$ tablelaw ([^>\n]+)$", each) for each in page.split("```console")[1:3])
    with tablelaw.Campaign.new("road.tablelaw") as game:
        game.run("rules on by-post")
        *_, post = [game.run(line) for line in setup[1:] + day]
        table = game.run("show")["creatures"]
    assert [shlex.split(line)[0] for line in day] == ["paste", "say", "turn", "post"]
    assert [(each["side"], bool(each["owner"])) for each in table] == (
        [("heroes", False)] * 4 + [("heroes", True)] + [("foes", False)] * 5
    )
    story = outside_spoilers(post["text"])
    assert len(story.splitlines()) <= 25
    assert all(f"[b]{each['name']}[/b] " in story for each in table)
    assert "⇒" not in story


def test_bookkeeping_stays_out_unless_it_is_told_in_full(new_game):
    game = new_game("cinematic", "ayla pim brute")
    game.play("order heroes points never", "set ayla hp=30", "fight start --first heroes", "done ayla")
    game.run("attack ayla brute --force --dice attack=2")
    brief, full = game.run("post")["text"], game.run("post --again --full")["text"]
    for words in ("joins the", "order for", "The GM sets", "is done", "overrules", ", entered", "Turn:"):
        assert words in full and words not in brief


def test_prose_stands_where_it_was_said_and_a_note_is_the_gms(new_game):
    game = new_game("pf1", "ayla brute")
    game.run("damage brute 1")
    game.run("say", "It [b]roars[/b].\n\nDust falls.")
    game.play("say --secret it is a decoy", "say never mind", "undo", "damage brute 2")
    assert told(game) == [
        "[b]Brute[/b] takes 1 damage.",
        "It ［b］roars［/b］.",
        "Dust falls.",
        "[b]Brute[/b] takes 2 damage.",
    ]
    assert "decoy" in str(game.run("log")) and "decoy" not in str(game.run("log --as player-one"))
    assert "nothing to say" in game.refusal("say ' '")


def test_like_effects_are_told_once(new_game):
    game = new_game("pf1", "ayla pim")
    game.add(MAGE)
    game.add(creature("brute"), "-n", 3)
    game.play("damage brute-2 33", "post")
    game.run("cast ilka fireball foes --dice damage=6,6,6,6,1 --dice save=1,1,20")
    game.play("cast ilka haste ayla pim --force")
    (line,) = told(game)
    assert "Brute 1 and 2 fail the Reflex save and take 25 fire damage. Brute 2 is dead." in line
    assert "Brute 3 makes the Reflex save and takes 12 fire damage." in line
    assert "casts haste on Ayla and Pim. They are under haste" in line


def test_a_turns_blows_are_one_sentence_and_damage_names_its_cause(new_game):
    game = new_game("pf1", "wren brute")
    game.play("effect wren bleed --amount 1d4", "post", "fight start --first heroes --dice damage=3")
    game.run("attack wren brute --full --dice attack=20,1 --dice confirm=19 --dice damage=1,1")
    assert told(game)[2:4] == [
        "Wren takes 3 bleed damage.",
        "[b]Wren[/b] hits Brute with the longsword (a critical) and misses once. Brute takes 6 damage.",
    ]


def test_an_attack_that_waits_is_told_by_its_outcome_once_it_has_one(new_game):
    game = new_game("cinematic", "ayla brute")
    game.run("attack ayla brute --dice attack=10")
    waiting = outside_spoilers(game.run("post --peek --format paizo")["text"])
    assert "[b]Ayla[/b] attacks Brute." in waiting and "[ooc]player-one: Ayla's attack on Brute" in waiting
    game.run("proceed --dice damage=1")
    assert told(game) == ["[b]Ayla[/b] hits Brute with the longsword. Brute takes 5 damage."]


def test_a_hidden_creatures_deeds_name_no_actor(new_game):
    game = new_game("pf1", "ayla")
    game.add(MAGE.replace('player = "pat"\n', ""), "--hidden", "--name", "Zqx")
    game.run("cast zqx haste ayla")
    assert told(game)[0].startswith("Ayla is under haste")
    assert "Zqx" not in str(game._campaign.store.post().body)


def test_the_status_has_squares_but_none_behind_a_mask(new_game):
    game = new_game("pf1", "ayla brute")
    game.play("map new 9x9", "place ayla B2", "map mask F6:H8", "place brute G7")
    text = game.run("post")["text"]
    assert "Ayla: HP 44/44; at B2" in text and "G7" not in text


def test_a_line_that_the_first_release_stored_is_told_as_it_is():
    old = ["Ayla's attack on Brute (longsword): 1d20 + 9 ⇒ (12) + 9 = 21 — hit", "Brute takes 9 damage."]
    (passage,) = in_brief([[Event(line, line) for line in old]])
    assert passage.paragraphs == [[Line(line) for line in old]]


def test_a_bonus_is_named_for_its_source(new_game):
    game = new_game("pf1", "ayla brute")
    game.play("attack ayla brute --bonus 2 --for 'the high ground'", "save ayla will --bonus -1")
    text = game.run("post")["text"]
    assert "(with +2 the high ground)" in text and "(with -1 from the GM)" in text


@pytest.mark.parametrize(
    ("effect", "begins", "ends"),
    [
        ("shaken", "is shaken", "is no longer shaken"),
        ("smiting --custom", "is smiting", "is no longer smiting"),
        ("'caught in ice' --custom", "is caught in ice", "is no longer caught in ice"),
        ("'cursed luck' --modifier '-2 saves'", "suffers cursed luck (-2 saves)", "is free of cursed luck"),
        ("speed --custom", "gains speed", "loses speed"),
    ],
)
def test_an_effect_begins_and_ends_in_words_that_fit_its_name(new_game, effect, begins, ends):
    game = new_game("pf1", "ayla")
    assert game.run(f"effect ayla {effect} --rounds 1")["events"] == [f"Ayla {begins} for 1 round."]
    assert f"Ayla {ends}." in game.run("wait 1r")["events"]


def test_a_trolls_wounds_and_a_fall_are_told_plainly(new_game):
    game = new_game("pf1", "ayla")
    game.add(TROLL)
    assert game.run("damage troll 9")["events"] == ["Troll takes 9 damage: 9 to HP."]
    assert game.run("wait 1r")["events"][-1].startswith("Troll regenerates 5")
    assert game.run("damage troll 1 --type fire")["events"][1:] == ["Troll is unable to regenerate."]
    game.run("damage ayla 44")
    assert game.run("damage ayla 2")["events"][1:] == ["Ayla is dying and unconscious."]


def test_a_round_has_its_heading_in_the_post_that_first_tells_of_it(new_game):
    game = new_game("pf1", "ayla brute")
    game.run("fight start --dice init.ayla=20 --dice init.brute=1")
    assert "[b]Round 1[/b]" not in told(game)
    game.play("attack ayla brute --dice attack=2", "fight next", "fight next")
    assert [line for line in told(game) if "Round" in line] == ["[b]Round 1[/b]"]
    game.run("attack ayla brute --dice attack=2")
    assert told(game)[0] == "[b]Round 2[/b]"
    game.run("say", "Rain falls.")
    assert told(game)[0] == "Rain falls."


def test_what_two_blows_bring_about_alike_is_told_once(new_game):
    game = new_game("pf1", "ayla")
    numb = '[powers.numb]\non = "hit"\ndo = [{ save = "fort", dc = 30, fail = [{ apply = "sickened", for = "3r" }] }]'
    game.add(f'name = "Ghast"\nmelee = "2 claws +30 (1d2)"\n{numb}')
    game.run("attack ghast ayla --full --dice attack=10,10 --dice save=2,2")
    assert told(game)[-1].endswith("fails the Fortitude save against numb twice, and is sickened for 3 rounds.")
