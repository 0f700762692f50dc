"""A turn's actions, by tapping."""

from gestures import ONE, TWO, press, story, submit, tick
from playwright.sync_api import expect


def test_an_archer_keeps_a_habit_and_splits_a_full_attack(new_table, sit):
    table = new_table("pf1", "fletcher brute raider")
    table.set(allow=["dice"])
    page = sit(table.link("player-three"), True)
    press(page, "Attack")
    page.get_by_label("Full attack").check()
    press(page, "Always use rapid shot")
    expect(page.locator(".terms")).to_contain_text("Longbow +8, Longbow +8, Longbow +3")
    tick(page, "targets", "Brute")
    page.get_by_text("Split between targets").click()
    page.get_by_label("3. Longbow").select_option("Raider")
    page.get_by_text("Enter dice rolled elsewhere").click()
    page.get_by_label("Attack dice").fill("2, 3, 4")
    submit(page)
    story(page).to_contain_text("on Raider")
    told = [line for line in table.gm.get("/api/log").text.split('"') if "Fletcher's attack" in line]
    assert [("Raider" in line, f"({die})" in line) for line, die in zip(told, "234", strict=True)] == [
        (0, 1),
        (0, 1),
        (1, 1),
    ]
    assert table.game["fletcher"]["orders"]["rapid-shot"] == "always"


def test_a_wizard_picks_a_spell_its_metamagic_and_a_target(new_table, sit):
    table = new_table("pf1", "ilse brute")
    page = sit(table.link("player-seven"), True)
    press(page, "Spells")
    page.get_by_label("Find").fill("magic mis")
    page.locator(".command", has_text="Magic missile").click()
    tick(page, "meta", "maximize")
    expect(page.locator(".terms")).to_contain_text("level 4 slot")
    tick(page, "targets", "Brute")
    submit(page)
    assert table.game["brute"]["hp"] == 34 - 25


def test_a_boost_is_shared_with_steppers_and_a_pair_takes_two_taps(new_table, sit, tmp_path):
    table = new_table("ratings", "brann")
    sheet = tmp_path / "mage.toml"
    sheet.write_text(
        f'name = "Mage"\nplayer = "{TWO}"\nratings = {{ wits = 5 }}\nlinks = {{ haste = "wits" }}', "utf-8"
    )
    table.game.add(sheet)
    mage, brann = sit(table.link(TWO), True), sit(table.link(ONE), True)
    press(mage, "Boost")
    mage.locator("#ally-brann summary").click()
    mage.get_by_role("button", name="More: CP for Brann's might").click(click_count=3)
    expect(mage.locator("output")).to_have_text("3 CP shared out.")
    submit(mage)
    story(brann).to_contain_text("Brann's might: +3 → +4 (7 CP")
    press(brann, "Check")
    for rating in ("might", "precision", "sword"):
        tick(brann, "rating", rating)
    submit(brann)
    story(brann).to_contain_text("(might + sword)")
