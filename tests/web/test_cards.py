"""From a creature's card to each of its forms."""

import html
import re

import pytest

ONE, THREE = "player-one", "player-three"
TYPED = re.compile(r"(?<!\w)--[a-z]|`|\w=\w|[A-Z]{3,}\.[A-Z]{3,}|\b\d+[rmh]\b|\w:\d|[a-z]\+[a-z]|[{}]")


def opens(page):
    return [html.unescape(url) for url in re.findall(r'data-open="([^"]+)"', page)]


def read(page):
    """What a person sees: its text, and what its boxes suggest."""
    return html.unescape(" ".join([re.sub(r"<[^>]*>", " ", page), *re.findall(r'placeholder="([^"]*)"', page)]))


@pytest.mark.parametrize(
    ("rules", "names"),
    [("cinematic", "fletcher tam brute"), ("shadowfinder", "halcyon lurker"), ("ratings", "brann sela")],
)
def test_no_form_has_the_terminals_syntax(new_table, rules, names):
    table = new_table(rules, names)
    table.game.run("map new 6x6")
    forms = [f"/dialogs/command/{each['command'].replace(' ', '/')}" for each in table.of_play()]
    first = names.split()[0]
    for tab in opens(table.gm.get(f"/dialogs/menu?name={first}").text):
        if "section=" in tab and "deed=" not in tab:
            forms += [tab, *[url for url in opens(table.gm.get(tab).text) if "deed=" in url][:6]]
    for url in [*forms, "/dialogs/amend?entry=" + str(table.game.run("heal", first, "1")["entry"])]:
        page = table.gm.get(url).raise_for_status().text
        assert not TYPED.search(read(page)), url


def test_a_player_is_not_offered_what_is_anothers(table):
    card = table[ONE].get("/").text
    assert "section=powers" in card and "section=spells" not in card
    more = table[ONE].get("/dialogs/menu?name=ayla&section=more").text
    assert "command/move" in more and not re.search("command/(cast|sin|prepare|drink)", more)
    for url in ("menu?name=ayla&section=points", "command/spend?name=ayla"):
        assert "bad-luck" not in table[ONE].get(f"/dialogs/{url}").text
        assert "bad-luck" in table.gm.get(f"/dialogs/{url}").text
    assert table[ONE].get("/dialogs/menu?name=brute&section=checks").status_code == 403
    assert table[ONE].post("/dialogs/terms/attack?name=brute", json={}).status_code == 403


def test_standing_orders_are_for_a_creatures_own_choices(new_table):
    table = new_table("cinematic", "fletcher")
    orders = table[THREE].get("/dialogs/orders?name=fletcher").text
    assert "Attacking with rapid shot" in orders and "well rested" not in orders


def test_a_spells_terms_follow_its_metamagic(new_table):
    table = new_table("pf1", "ilse")
    fields = {"spell": "magic missile", "meta": ["maximize"]}
    assert "level 4 slot" in table.gm.post("/dialogs/terms/cast?name=ilse", json={"fields": fields}).text
    for bad in ({"spell": 3}, {"spell": "fireball", "slot": "x"}):
        assert table.gm.post("/dialogs/terms/cast?name=ilse", json={"fields": bad}).status_code == 400


def test_a_sheet_tells_an_effect_in_the_storys_words(table):
    table.game.run("effect ayla brave --modifier '+1 morale saves if against.fear'")
    assert "+1 morale saves against fear" in table.gm.get("/dialogs/sheet?name=ayla").text


def test_a_post_that_was_marked_is_not_offered_as_news(table):
    assert "mark as posted" in table.gm.get("/dialogs/post").text
    table.gm.post("/api/post", json={}).raise_for_status()
    again = table.gm.get("/dialogs/post").text
    assert "Nothing has happened since" in again and "mark as posted" not in again
