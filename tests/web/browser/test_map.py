"""The map, played by mouse, by touch and by keyboard."""

import pytest
from gestures import press, story, submit
from PIL import Image
from playwright.sync_api import expect
from support import creature

SEVEN = "player-seven"


class Hand:
    """A mouse, or a finger."""

    def __init__(self, page, touch=False):
        self.page = page
        self.screen = page.context.new_cdp_session(page) if touch else None
        if touch:
            self.screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 2})

    def point(self, square):
        self.page.locator("#map-view").scroll_into_view_if_needed()
        corner = self.page.locator("#map-view .floor").bounding_box()
        side = corner["width"] / self.page.locator("#map-view .letters text").count()
        across, down = ord(square[0]) - ord("A") + 0.5, int(square[1:]) - 0.5
        return {"x": corner["x"] + across * side, "y": corner["y"] + down * side}

    def touch(self, kind, *points):
        self.screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def clear(self, told):
        """On a phone, the notice of what happened lies over the map until it is tapped."""
        if self.screen:
            expect(self.page.locator("#toast")).to_contain_text(told)
            self.page.locator("#toast").dispatch_event("click")

    def over(self, first, *rest):
        """One square is a tap, and more are a drag."""
        start, *onward = map(self.point, (first, *rest))
        if self.screen:
            for kind, *points in [("Start", start), *(("Move", each) for each in onward), ("End",)]:
                self.touch(kind, *points)
            return
        self.page.mouse.move(**start)
        self.page.mouse.down()
        for each in onward:
            self.page.mouse.move(**each)
        self.page.mouse.up()


def said(page):
    return expect(page.locator("#map-said"))


def confirm(page):
    page.locator("#map-buttons .primary").click()


@pytest.fixture
def field(new_table):
    table = new_table("pf1", "ilse ayla brute scarecrow")
    table.game.play("map new 9x7", "place ilse B3", "place brute C3", "place scarecrow F5", "place ayla G5")
    table.game.run("set ilse hp_max=200 hp=200")
    return table


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_move_that_provokes_a_flank_and_a_fireball(field, sit, touch):
    page = sit(field.link(SEVEN), phone=touch)
    hand = Hand(page, touch)
    said(page).to_contain_text("Ilse is at B3")
    hand.over("B3", "C4", "E5")
    said(page).to_have_text("20 feet to E5, provoking Brute.")
    expect(page.locator(".map-struck")).to_have_count(1)
    assert field.game.run("show ilse")["square"] == "B3"
    confirm(page)
    said(page).to_contain_text("Ilse is at E5")
    story(page).to_contain_text("attack of opportunity")
    hand.clear("Ilse")

    hand.over("F5")
    submit(page)
    story(page).to_contain_text("flanking with Ayla")
    hand.clear("Scarecrow")

    hand.over("G5")
    said(page).to_contain_text("Ayla: G5, heroes")
    page.get_by_label("What to do").select_option("Fireball")
    hand.over("B1")
    said(page).to_have_text("Fireball at B1 catches Brute.")
    confirm(page)
    story(page).to_contain_text("fireball at B1 on Brute")
    hand.clear("Brute")

    wide = page.locator("#map-view svg").bounding_box()["width"]
    if touch:
        hand.touch("Start", hand.point("C6"), hand.point("E6"))
        hand.touch("Move", hand.point("B6"), hand.point("F6"))
        hand.touch("End")
    else:
        press(page, "Zoom in")
    field.until(lambda: page.locator("#map-view svg").bounding_box()["width"] > 1.2 * wide)


def test_by_keyboard(field, sit):
    page = sit(field.link(SEVEN))
    said(page).to_contain_text("Ilse is at B3")
    for typed, answer in (("Z9", "off the map"), ("a3 a5", "15 feet to A5")):
        page.get_by_label("Square", exact=True).fill(typed)
        page.keyboard.press("Enter")
        said(page).to_contain_text(answer)
    page.keyboard.press("Enter")
    said(page).to_contain_text("Ilse is at A5")
    page.keyboard.press("ArrowRight")
    said(page).to_have_text("B5: floor.")
    page.keyboard.press("Enter")
    said(page).to_contain_text("5 feet to B5")
    page.keyboard.press("Enter")
    said(page).to_contain_text("Ilse is at B5")


def test_the_gm_makes_one_from_a_picture_and_another_for_an_encounter(new_table, sit, tmp_path):
    table = new_table("pf1", "ayla brute")
    table.game.add(creature("brute"), "--encounter", "ambush")
    Image.new("RGB", (420, 300), "tan").save(tmp_path / "cave.png")
    page = sit(table.link())
    hand = Hand(page)
    press(page, "Map…")
    page.get_by_label("Squares across").fill("7")
    page.get_by_label("Your own picture").set_input_files(tmp_path / "cave.png")
    expect(page.get_by_label("Squares down")).to_have_value("5")
    page.get_by_label("Left").fill("20")
    submit(page)
    for name, square in (("Ayla", "A1"), ("Brute", "F4")):
        said(page).to_contain_text(f"put {name} there")
        hand.over(square)
        expect(page.locator(f"#token-{name.lower()}")).to_be_visible()
    for brush, corners in (("Wall", ("C1", "C2")), ("Mask", ("G1", "F2"))):
        press(page, brush)
        hand.over(*corners)
    table.until(lambda: table.game.run("map --as anyone")["rows"][:3] == ["..#..??", "..#..??", "......."])
    assert table.game._campaign.state().world.grid.picture.left == 20

    press(page, "New map…")
    page.locator("#map-new select").select_option("ambush")
    page.get_by_text("Or paste a text grid").click()
    page.locator("#map-rows").fill("..#\n~..")
    submit(page)
    expect(page.locator(".map-staged")).to_contain_text("ambush")
    said(page).to_contain_text("put Brute there")
    hand.over("A1")
    expect(page.locator("#token-brute")).to_contain_text("A1")
    assert table.game.run("map --encounter ambush")["rows"] == ["..#", "~.."]
    press(page, "Back to the table")
    expect(page.locator("#token-brute")).to_contain_text("F4")
