"""What the page says stays true on a slow network, with a lost reply, an unsteady thumb and no clipboard API."""

from gestures import ONE, in_both_browsers, lose_replies, press, story
from playwright.sync_api import expect


def hold_replies(page, pattern):
    """Requests wait until the function that this gives is called."""
    held = []
    page.route(pattern, lambda route: held.append(route))

    def let_go():
        while not held:
            page.wait_for_timeout(20)
        page.route(pattern, lambda route: route.continue_())
        held[0].continue_()

    return let_go


def commands(table):
    return [entry["command"] for entry in table.gm.get("/api/log").json()["entries"]]


@in_both_browsers
def test_a_players_orders_and_actions_on_a_bad_network(table, sit):
    table.game.run("order ayla points never")
    ayla = sit(table.link(ONE), True)
    press(ayla, "Standing orders")
    parry, luck, keep = (
        ayla.locator(each) for each in ("#order-parry select", "#order-luck select", "#order-luck input")
    )
    let_go = hold_replies(ayla, "**/commands/order")
    parry.select_option("always")
    luck.select_option("always")
    luck.select_option("below 5")
    let_go()
    expect(ayla.locator("[data-saved]")).to_contain_text("below 5")
    assert [table.game["ayla"]["orders"][each] for each in ("parry", "luck")] == ["always", "below 5"]

    ayla.route("**/commands/order", lambda route: route.abort())
    parry.select_option("never")
    expect(ayla.locator("#order-parry .problem")).to_contain_text("cannot be reached")
    expect(parry).to_have_value("always")
    keep.select_text()
    keep.press_sequentially("-1")
    press(ayla, "Done")
    expect(ayla.locator("#toast")).to_contain_text("Ayla's order for luck")

    table.game.play("order ayla points never", "fight start --first heroes")
    lose_replies(ayla, "/commands/done")
    press(ayla, "End turn")
    expect(ayla.locator("#toast")).to_contain_text("done only once")
    expect(ayla.locator("#live-turn")).to_contain_text("Ayla is done")


def test_a_second_tap_does_not_answer_the_next_question(table, sit):
    table.game.run("set ayla points.luck=2")
    table.game.run("attack brute ayla --dice attack=15 --dice parry=2")
    ayla = sit(table.link(ONE), True)
    ayla.evaluate(  # in the page, so that a slow machine cannot make the second tap a late one
        """document.addEventListener("changed", () => {
            const luck = document.querySelector("button[value=luck]");
            if (luck) setTimeout(() => (luck.click(), (window.tapped = true)), 500);
        })"""
    )
    ayla.locator("button[value=parry]").click()
    ayla.wait_for_function("() => window.tapped")
    expect(ayla.locator("button[value=luck]")).to_be_enabled()
    assert commands(table).count("answer") == 1
    ayla.locator("button[value=luck]").click()
    story(ayla).to_contain_text("spends")


def test_the_gm_undoes_thrice_posts_with_no_clipboard_api_and_is_refused_a_setting(table, sit):
    table.game.play(*["check ayla swim --order 'points never'"] * 45, "wait 1r", "wait 2r", "wait 3r")
    gm = sit(table.link())
    let_go = hold_replies(gm, "**/api/undo")
    gm.get_by_role("button", name="Undo", exact=True).click(click_count=3)
    let_go()
    expect(gm.locator(".undone")).to_have_count(3)

    lose_replies(gm, "/api/redo", times=3)
    press(gm, "Redo")
    expect(gm.locator("#toast")).to_contain_text("may or may not have been done")
    press(gm, "Redo")
    expect(gm.locator("#toast")).to_contain_text("done only once")
    assert commands(table).count("redo") == 1

    gm.locator("#live-story").evaluate("log => (log.scrollTop = 600)")
    table.game.run("wait 1r")
    press(gm, "↑ 1 new")
    expect(gm.locator("#latest")).to_be_hidden()

    gm.evaluate(
        """Object.defineProperty(navigator, "clipboard", {});
        window.copied = [];
        document.addEventListener("copy", ({ target }) => copied.push(target.value));"""
    )
    press(gm, "Copy post")
    gm.get_by_label("Discord").check()
    press(gm, "Copy message 1 of 2")
    expect(gm.locator("dialog footer .primary")).to_have_text("Copy message 2 of 2 and mark as posted")
    post = table.gm.get("/api/post?format=discord").json()
    gm.locator("dialog footer .primary").click()
    expect(gm.locator("dialog")).to_be_hidden()
    assert gm.evaluate("copied") == post["parts"]
    table.game.run("wait 1r")
    assert table.gm.get("/api/post").json()["post"] == post["post"] + 1

    gm.get_by_role("link", name="Rules").click()
    setting = gm.locator("[data-stored]:has(input)").first
    setting.locator("xpath=ancestor::details/summary").click()
    stored = setting.locator("input").input_value()
    setting.locator("input").fill("-x-")
    gm.keyboard.press("Enter")
    expect(setting.locator(".problem")).to_contain_text("-x-")
    expect(setting.locator("input")).to_have_value(stored)
    gm.locator("#rule-aid-another summary").click()
    press(gm, "Switch off Aid another")
    expect(gm.locator("#group-changed-at-this-table")).to_contain_text("Aid another off")


def test_new_marks_clear_once_they_have_been_read(table, sit):
    ayla = sit(table.link(ONE))
    ayla.clock.install()
    table.game.run("wait 1r")
    expect(ayla.locator("#unread")).to_have_text("1 new")
    table.until(lambda: ayla.clock.run_for(7000) or not ayla.locator(".unread").count())
    expect(ayla.locator("#unread")).to_be_hidden()


def test_nothing_can_be_typed_into_a_page_whose_scripts_are_still_on_the_way(table, sit):
    ayla = sit(table.link(ONE), True)
    let_go = hold_replies(ayla, "**/editor.js")
    ayla.goto(f"{table.url}/editor?name=ayla", wait_until="commit")
    name = ayla.get_by_label("Name", exact=True)
    expect(name).to_be_attached()
    expect(name).to_be_hidden()
    let_go()
    name.fill("Aylin")
    press(ayla, "Send to the GM")
    expect(ayla.locator(".proposal")).to_contain_text("Aylin")
