"""The Rules page offers what would work, and shows how the table differs from its ruleset."""

import html
import json
import re

import pytest

from tablelaw.rules.catalog import preset, switched

ONE = "player-one"


def switches(page):
    found = re.findall(r'data-post="/api/commands/rules/(on|off)" data-body="(.*?)"', page)
    return [(way, json.loads(html.unescape(body))["fields"]["rules"]) for way, body in found]


def words(page):
    return " ".join(re.sub(r"<.*?>", " ", page).split())


@pytest.mark.parametrize("rules", ["cinematic", "ratings"])
def test_every_switch_on_offer_is_accepted(new_table, rules):
    offered = switches(new_table(rules).gm.get("/rules").text)
    assert len(offered) > 3
    for way, names in offered:
        assert switched(preset(rules), **{way: names}) != preset(rules), names


def test_a_stock_rule_says_whether_it_can_go(table):
    assert switches(table.gm.get("/rules/switch?rule=aid-another").text) == [("off", ["aid-another"])]
    for name in ("attacks", "gates"):
        page = table.gm.get(f"/rules/switch?rule={name}").text
        assert "It stays on" in page and not switches(page)


def test_what_is_off_added_or_changed_comes_first_for_everyone(table):
    table.game.play("rules off fumbles", "rules on by-post", "rules set wounds.basis current")
    for viewer in (None, ONE):
        page = table[viewer].get("/rules").text
        changed = words(page.partition("Changed at this table")[2].partition("</section>")[0])
        assert all(each in changed for each in ("Fumbles off", "By post added", "Wounds changed", "Basis: current"))
        assert "Armor DR" in page and "Pf1" not in page
