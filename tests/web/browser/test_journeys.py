"""From an empty folder to a published post, by the pages alone: each game, and each way of reaching the table."""

from urllib.parse import urlsplit

import pytest
from gestures import HOST, ONE, answer, attack, in_both_browsers, pasted, press, story, submit, tick
from playwright.sync_api import expect
from support import creature

PROSE = "The lantern gutters."


def add_row(page, field, *cells):
    entry = page.locator(f"[data-field={field}]")
    entry.locator("[data-add]").click()
    for index, text in enumerate(cells):
        entry.locator(".line").last.locator("[data-cell]").nth(index).fill(text)


def make_a_fighter(gm):
    add_row(gm, "classes", "fighter", "5")
    gm.get_by_label("Str", exact=True).fill("18")
    add_row(gm, "melee", "longsword", "", "1d8")


def make_a_soldier(gm):
    add_row(gm, "classes", "soldier", "5")
    gm.get_by_label("Dex", exact=True).fill("18")
    add_row(gm, "ranged", "laser pistol", "", "1d4 F")


def make_a_swordhand(gm):
    gm.get_by_role("group", name="fighting").get_by_label("Rating", exact=True).fill("4")
    gm.get_by_label("Health").fill("60")
    add_row(gm, "items", "sword", "3")


def bring_a_foe(gm, rules, name):
    press(gm, "Add creatures")
    if rules == "ratings":
        gm.get_by_role("link", name="make one from nothing").click()
        gm.get_by_label("Name", exact=True).fill(name)
        gm.get_by_label("Health").fill("60")
        press(gm, "Add to the table")
    else:
        gm.locator("dialog textarea").fill(creature(name.lower()).read_text("utf-8"))
        expect(gm.locator(".reading")).to_contain_text(name)
        submit(gm)
    story(gm).to_contain_text(f"{name} joins the foes")


def pass_until(page, told):
    """The dice are real, so any number of questions may come before the story says this."""
    ended, question = page.locator("#live-story", has_text=told), page.locator(".question")
    while True:
        expect(ended.or_(question).first).to_be_visible()
        if not question.count():
            return
        answer(page, "pass")


@in_both_browsers
@pytest.mark.parametrize(
    ("rules", "make", "foe", "dice", "way"),
    [
        ("cinematic", make_a_fighter, "Brute", "18", "https"),
        ("shadowfinder", make_a_soldier, "Lurker", "18", "http"),
        ("ratings", make_a_swordhand, "Bandit", "6, 5", "loopback"),
    ],
    ids=["cinematic-behind-nginx", "shadowfinder-on-plain-http", "ratings-on-loopback"],
)
def test_a_gm_and_a_player_on_a_phone_play_a_round_and_post_it(new_table, proxy, sit, rules, make, foe, dice, way):
    table = new_table()
    base, port = table.url, urlsplit(table.url).port
    if way != "loopback":
        base = proxy(table.url) if way == "https" else f"http://{HOST}:{port}"
        table.stop()
        table.start(port, base)
    assert not table.path.exists()

    gm = sit(table.link())
    gm.locator(f"[name=rules][value={rules}]").check()
    press(gm, "Start the campaign")
    gm.get_by_role("link", name="Make a character").click()
    gm.get_by_label("Name", exact=True).fill("Wren")
    gm.get_by_label("Player", exact=True).fill(ONE)
    make(gm)
    press(gm, "Add to the table")
    press(gm, f"Invite {ONE}")
    press(gm, "Copy")
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()
    link = pasted(gm)
    assert link.startswith(f"{base}/join/")
    press(gm, "Done")
    gm.get_by_role("link", name="Players").click()
    gm.get_by_label("enter dice that they rolled").check()
    press(gm, "Save")
    expect(gm.locator("#toast")).to_have_text("Saved.")
    gm.get_by_role("link", name="Table", exact=True).click()
    bring_a_foe(gm, rules, foe)

    wren = sit(link, phone=True)
    assert wren.url == f"{base}/"
    assert wren.evaluate("'clipboard' in navigator") == (way != "http")
    assert [(each["httpOnly"], each["secure"]) for each in wren.context.cookies()] == [(True, way == "https")]
    press(gm, "Start a fight")
    tick(gm, "first", "heroes")
    submit(gm)

    expect(wren.locator("#live-turn")).to_contain_text("Your turn, Wren")
    attack(wren, "Attack", foe, dice)
    story(wren).to_contain_text("Wren's attack")
    pass_until(gm, f"{foe} takes")
    press(wren, "End turn")
    expect(wren.locator("#live-turn")).not_to_contain_text("Your turn")
    press(wren, "Copy my turn")
    press(wren, "Copy")
    expect(wren.get_by_role("button", name="Copied")).to_be_visible()
    turn = pasted(wren)
    assert "Wren's attack" in turn and f"{foe} takes" in turn
    wren.keyboard.press("Escape")

    press(gm, "Foes' turn")
    submit(gm)
    pass_until(gm, "Round 2")
    expect(wren.locator("#live-turn")).to_contain_text("Your turn, Wren")
    assert wren.evaluate("document.documentElement.scrollWidth") <= 375

    press(gm, "Narrate")
    gm.get_by_label("Your words").fill(PROSE)
    submit(gm)
    story(wren).to_contain_text(PROSE)
    press(gm, "Copy post")
    submit(gm)
    post = pasted(gm)
    assert all(part in post for part in ("Wren", foe, PROSE, "Round 2"))
    gm.get_by_role("link", name="Log", exact=True).click()
    press(gm, "Earlier posts")
    expect(gm.locator("dialog textarea")).to_have_value(post)
