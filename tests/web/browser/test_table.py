"""People at the table, in a real Chromium."""

import random
from fractions import Fraction

import pytest
from gestures import ONE, SIX, TWO, answer, attack, lose_replies, pasted, press, story, submit, tick
from PIL import Image
from playwright.sync_api import expect
from support import creature

from tablelaw.views.reports.charts import percent


def test_a_gm_and_two_players_fight_with_a_parry_and_a_luck_reroll(new_table, sit):
    table = new_table("cinematic", "ayla tam brute")
    table.game.play("set tam points.luck=2", "fight start --first heroes", "fight next")
    gm, ayla, tam = sit(table.link()), sit(table.link(ONE), True), sit(table.link(SIX), True)
    gm.get_by_role("link", name="Players").click()
    gm.get_by_label("enter dice that they rolled").check()
    press(gm, "Save")
    expect(gm.locator("#toast")).to_have_text("Saved.")
    gm.get_by_role("link", name="Table", exact=True).click()
    press(gm, "Attack with Brute")
    hit = table.gm.post("/api/odds/attack", json={"fields": {"name": "brute", "targets": ["ayla"]}}).json()["hit"]
    assert hit == table.game.run("odds attack brute ayla")["hit"]
    expect(gm.locator("#pick-targets-ayla")).to_contain_text(f"{percent(float(Fraction(hit)))} to hit")
    gm.keyboard.press("Escape")
    attack(gm, "Attack with Brute", "Ayla", 12)
    expect(tam.locator(".pending")).to_contain_text("Waiting for Ayla")
    expect(ayla).to_have_title("(1) test · Tablelaw")
    answer(ayla, "parry", parry=20)
    story(tam).to_contain_text("parried")
    assert table.game["ayla"]["hp"] == 66

    story(gm).to_contain_text("parried")
    press(gm, "Next turn")
    expect(tam.locator(".hero")).to_contain_text("your turn")
    attack(tam, "Attack", "Brute", 2)
    expect(tam.locator("button[value=luck]")).to_contain_text("1 luck")
    answer(tam, "luck", reroll=19)
    answer(tam, "pass")
    for page in (gm, ayla, tam):
        story(page).to_contain_text("Brute takes")
    expect(tam.locator(".hero")).to_contain_text("luck 1")
    expect(gm.locator("#card-brute .bar").first).to_contain_text(f"{table.game['brute']['hp']}/")
    expect(ayla.locator("#card-brute .bar")).to_have_count(0)
    press(tam, "Copy my turn")
    press(tam, "Copy")
    expect(tam.get_by_role("button", name="Copied")).to_be_visible()
    assert "Tam's attack on Brute" in pasted(tam)
    assert tam.evaluate("document.documentElement.scrollWidth") == 375


def test_heroic_resolve(new_table, sit):
    table = new_table("shadowfinder", "vex lurker")
    table.game.add(creature("vex"), "--name", "Kit", "--player", TWO)
    table.set(allow=["dice"])
    gm, vex, kit = sit(table.link()), sit(table.link(ONE), True), sit(table.link(TWO), True)
    attack(vex, "Attack", "Lurker", 2)
    expect(gm.locator(".question")).to_contain_text("Waiting for Vex")
    answer(vex, "resolve", reroll=6)
    for page in (gm, kit):
        story(page).to_contain_text("Lurker takes")
    assert table.game["vex"]["resolve"] == 5


def test_a_boost_and_then_a_stack(new_table, sit):
    table = new_table("ratings", "brann sela")
    table.set(allow=["dice"])
    gm, brann = sit(table.link()), sit(table.link(table.game["brann"]["player"]), True)
    sela = sit(table.link(TWO), True)
    press(sela, "Boost")
    tick(sela, "ability", "lightning")
    sela.locator("#ally-brann summary").click()
    tick(sela, "shares", "Brann.might")
    submit(sela)
    expect(brann.locator(".hero")).to_contain_text("might +6")
    press(brann, "Check")
    tick(brann, "rating", "might")
    tick(brann, "stack", "precision")
    brann.get_by_text("Enter dice rolled elsewhere").click()
    brann.get_by_label("Check dice").fill("3,4")
    submit(brann)
    story(gm).to_contain_text("= 16")
    assert table.game["brann"]["resolve"] == 1


def test_the_first_run_leads_from_no_campaign_to_a_fight(new_table, sit):
    table = new_table()
    gm = sit(table.link())
    press(gm, "Start the campaign")
    press(gm, "Paste a character")
    gm.locator("dialog textarea").fill(creature("ayla").read_text("utf-8"))
    submit(gm)
    press(gm, f"Invite {ONE}")
    ayla = sit(gm.locator("#link").input_value(), True)
    expect(ayla.locator(".hero")).to_contain_text("Ayla")
    press(gm, "Done")
    press(gm, "Add creatures")
    windows = creature("brute").read_text("utf-8").replace("\n", "\r\n").encode("utf-16")
    gm.locator("[type=file]").set_input_files({"name": "brute.txt", "mimeType": "text/plain", "buffer": windows})
    expect(gm.locator(".reading")).to_contain_text("maul")
    gm.get_by_label("How many").fill("2")
    gm.get_by_label("Rank").select_option("elite")
    gm.get_by_label("Hidden from the players").check()
    submit(gm)
    press(gm, "Reveal Brute 2")
    expect(ayla.locator("#live-board")).to_contain_text("Brute 2")
    expect(ayla.locator("body")).not_to_contain_text("Brute 1")
    press(gm, "Damage")
    tick(gm, "name", "Brute 1")
    tick(gm, "name", "Brute 2")
    gm.get_by_label("Amount or dice").fill("4")
    submit(gm)
    story(gm).to_contain_text("Brute 1 takes 4")
    story(gm).to_contain_text("Brute 2 takes 4")
    press(gm, "Ayla")
    gm.get_by_text("Overrule a figure").click()
    gm.get_by_label("HP", exact=True).fill("9")
    submit(gm)
    expect(ayla.locator(".hero .bar").first).to_contain_text("9/66")
    press(gm, "Undo")
    expect(ayla.locator(".hero .bar").first).to_contain_text("66/66")


def test_typing_survives_news_and_a_restart_and_nothing_acts_twice(table, sit):
    table.game.play("fight start --first heroes")
    gm = sit(table.link())
    gm.get_by_role("button", name="Next turn").dblclick(delay=120)
    expect(gm.locator("#card-brute")).to_contain_text("up")
    press(gm, "Damage")
    tick(gm, "name", "Tam")
    amount = gm.get_by_label("Amount or dice")
    amount.fill("2+")
    table.game.add(creature("raider"), "--waiting")
    expect(gm.locator("dialog")).to_contain_text("Raider")
    table.stop()
    expect(gm.locator("#connection")).to_contain_text("Reconnecting")
    table.game.run("set ayla hp=11")
    table.start(int(table.url.rpartition(":")[2]))
    expect(gm.locator("#card-ayla")).to_contain_text("11/66")
    gm.keyboard.type("3")
    expect(amount).to_have_value("2+3")

    lose_replies(gm, "/api/commands/damage")
    gm.keyboard.press("Enter")
    expect(gm.locator("#toast")).to_contain_text("done only once")
    story(gm).to_contain_text("Tam takes 5")
    commands = [entry["command"] for entry in table.gm.get("/api/log").json()["entries"]]
    assert (commands.count("fight next"), commands.count("damage")) == (1, 1)


def test_the_gm_amends_a_forgotten_flank_and_a_player_leaves_an_order(new_table, sit):
    table = new_table("pf1", "ayla brute")
    entry = table.game.run("attack ayla brute --dice attack=5 --dice damage=4")["entry"]
    gm, ayla = sit(table.link()), sit(table.link(ONE), True)
    press(gm, f"Amend entry {entry}")
    gm.get_by_label("Flanking").check()
    expect(gm.locator(".preview")).to_contain_text("Brute: HP 34 → 26")
    assert table.game["brute"]["hp"] == 34
    submit(gm)
    expect(ayla.locator(".unread")).to_contain_text("Brute takes 8")
    press(ayla, "Standing orders")
    ayla.get_by_label("Attacks of opportunity").select_option("never")
    expect(ayla.locator("dialog footer")).to_contain_text("never")
    assert table.game["ayla"]["orders"]["aoo"] == "never"


def test_the_gm_follows_a_refusals_advice_awards_the_spoils_and_keeps_a_backup(new_table, sit):
    table = new_table("pf1", "ayla brute")
    table.game.play("fight start", "damage brute 99")
    gm = sit(table.link())
    press(gm, "All commands…")
    gm.locator(".command", has_text="Pass time").click()
    gm.get_by_label("How long").fill("1h")
    gm.keyboard.press("Enter")
    press(gm, "End the fight…")
    expect(gm.locator("#dialog-title")).to_have_text("End the fight")
    submit(gm)
    press(gm, "Award these")
    story(gm).to_contain_text("Ayla earns")
    expect(gm.locator("#live-offer")).to_be_empty()
    gm.get_by_role("link", name="Log", exact=True).click()
    with gm.expect_download() as download:
        gm.get_by_role("link", name="A backup").click()
    fresh = sit(new_table().link())
    fresh.get_by_text("I have a campaign").click()
    fresh.locator("[data-load=export]").set_input_files(download.value.path())
    expect(fresh.locator("[name=export]")).not_to_have_value("")
    press(fresh, "Play on")
    story(fresh).to_contain_text("Ayla earns")


@pytest.mark.parametrize(("form", "field"), [("backup", "export"), ("file", "campaign")])
def test_a_campaign_with_a_large_picture_is_played_on_from(table, new_table, sit, tmp_path, form, field):
    Image.frombytes("RGB", (1500, 1500), random.Random(0).randbytes(6_750_000)).save(picture := tmp_path / "cave.png")
    table.game.run("map new 10x10 --image", str(picture))
    table.game.run("say", "The lantern gutters.")
    kept = tmp_path / "kept"
    if form == "backup":
        kept.write_bytes(table.gm.get("/api/export").content)
    else:
        table.game.run("backup")
        kept = max(tmp_path.rglob("*.backups/*"), key=lambda each: each.stat().st_size)
    assert kept.stat().st_size > 5_000_000
    fresh = sit(new_table().link())
    fresh.get_by_text("I have a campaign").click()
    fresh.locator("[data-load=export]").set_input_files(kept)
    fresh.wait_for_function(f"() => document.querySelector('[name={field}]').value.length")
    press(fresh, "Play on")
    story(fresh).to_contain_text("The lantern gutters.")


def test_the_keyboard_keeps_its_place_as_the_table_changes(table, sit):
    table.game.run("fight start --first foes")
    gm = sit(table.link())
    gm.get_by_role("button", name="All commands…").focus()
    table.game.run("fight end")
    expect(gm.get_by_role("button", name="Start a fight")).to_be_visible()
    expect(gm.locator(":focus")).to_have_text("All commands…")
    table.game.run("attack ayla brute --dice attack=3")
    expect(gm.locator(".question .pass")).to_be_enabled()
    gm.locator(".question .pass").press("Enter")
    expect(gm.locator("#live-questions")).to_be_focused()
