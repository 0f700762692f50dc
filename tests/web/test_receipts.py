"""A request that is sent again gets the first one's reply."""

ONE, SIX = "player-one", "player-six"


def roll(table, player, key, skill="stealth", **more):
    body = {"fields": {"name": {ONE: "ayla", SIX: "tam"}[player], "skill": skill}, **more}
    return table[player].post("/api/commands/check", json=body, headers={"idempotency-key": key})


def entries(table):
    return table.gm.get("/api/table").json()["entry"]


def test_a_repeated_request_gets_the_first_reply_even_after_a_restart(table):
    first, done = roll(table, ONE, "a", version=0).json(), entries(table)
    assert roll(table, ONE, "b").json()["version"] == 2
    table.stop()
    table.start(int(table.url.rpartition(":")[2]))
    assert roll(table, ONE, "a", version=0).json() == first | {"repeated": True}
    assert entries(table) == done + 1


def test_a_key_belongs_to_one_person_and_one_request(table):
    roll(table, ONE, "a")
    assert "Tam" in roll(table, SIX, "a").json()["events"][0]
    done = entries(table)
    assert "another request" in roll(table, ONE, "a", "climb").json()["error"]
    assert roll(table, ONE, "x" * 101).status_code == 400
    assert entries(table) == done


def test_a_refusal_is_not_kept_and_neither_is_a_link(table):
    assert roll(table, ONE, "a", "nonsense").status_code == 400
    assert "repeated" not in roll(table, ONE, "a").json()
    url = table.gm.post("/api/invite", json={"player": ONE}, headers={"idempotency-key": "i"}).json()["url"]
    assert url.rpartition("/")[2].encode() not in table.path.read_bytes()


def test_starting_the_campaign_can_be_repeated(new_table):
    table = new_table()
    replies = [table.gm.post("/api/campaign", json={"rules": "pf1"}, headers={"idempotency-key": "a"}) for _ in "ab"]
    assert [each.json()["rules"] for each in replies] == ["pf1", "pf1"]
