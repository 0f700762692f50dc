"""What people do on a page."""

from playwright.sync_api import expect

ONE, TWO, SIX = "player-one", "player-two", "player-six"


def press(place, name):
    place.get_by_role("button", name=name, exact=True).first.click()


def submit(page):
    page.locator("dialog footer .primary").click()
    expect(page.locator("dialog")).to_be_hidden()


def tick(page, field, name):
    page.locator(f"dialog [name='fields.{field}'][value='{name}']").check()


def attack(page, button, target, die):
    press(page, button)
    tick(page, "targets", target)
    page.get_by_text("Enter dice rolled elsewhere").click()
    page.get_by_label("Attack dice").fill(str(die))
    submit(page)


def answer(page, choice, **dice):
    question = page.locator(".question").first
    asked = question.get_attribute("id")
    if dice:
        question.get_by_text("Enter dice").click()
    for label, faces in dice.items():
        question.get_by_label(f"{label} dice").fill(str(faces))
    question.locator(f"button[value={choice}]").click()
    expect(page.locator(f"#{asked}")).to_have_count(0)


def story(page):
    return expect(page.locator("#live-story"))


def lose_the_reply(route):
    route.fetch()
    route.abort()
