"""What people do on a page."""

import pytest
from playwright.sync_api import expect

ONE, TWO, SIX = "player-one", "player-two", "player-six"
HOST = "table.test"  # the browsers take it for loopback, but do not trust it as they do localhost
in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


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


def pasted(page):
    """What the clipboard holds, found as a person would: scripts may not read it on plain HTTP."""
    page.evaluate(
        """(document.querySelector("dialog[open]") ?? document.body)
            .append(Object.assign(document.createElement("textarea"), { id: "pasted", className: "skip" }))"""
    )
    box = page.locator("#pasted")
    box.press("ControlOrMeta+v")
    expect(box).not_to_have_value("")
    return box.evaluate("box => (box.remove(), box.value)")


def lose_replies(page, ending, times=1):
    """The server does what is asked at a path with this ending, but the page never hears of it."""
    page.evaluate(
        """([ending, times]) => {
            const real = window.fetch;
            window.fetch = async (path, options) => {
                const response = await real(path, options);
                if (String(path).endsWith(ending) && times-- > 0) throw new TypeError("The reply was lost.");
                return response;
            };
        }""",
        [ending, times],
    )
