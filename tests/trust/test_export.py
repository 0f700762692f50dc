import json
import random

import pytest
from support import creature

from tablelaw.api import Campaign
from tablelaw.errors import Refusal
from trust import SOAK
from trust.files import lines_of, rows_of, save, sql, tablelaw


def test_a_restored_campaign_is_the_same_and_plays_on_the_same(game, path, tmp_path):
    game.run("export", tmp_path / "game.jsonl")
    tablelaw("restore", tmp_path / "game.jsonl", tmp_path / "back", "--exact")
    assert rows_of(tmp_path / "back.tablelaw") == rows_of(path)
    with Campaign.open(tmp_path / "back.tablelaw") as back:
        assert back.run("export")["text"].encode() == (tmp_path / "game.jsonl").read_bytes()
        for command in ("answer ayla parry", "proceed", "undo", "post --again"):
            ours, theirs = game.run(command), back.run(command)
            assert [ours.get(key) for key in ("events", "text")] == [theirs.get(key) for key in ("events", "text")]


def test_a_campaign_with_no_entries_round_trips(new_game, tmp_path):
    new_game("pf1").run("export", tmp_path / "game.jsonl")
    assert tablelaw("restore", tmp_path / "game.jsonl", tmp_path / "back.tablelaw")["entries"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_an_export_survives_an_editor(game, path, tmp_path, encoding):
    game.run("set pim", "name=Pïm 🎲")
    text = "\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines_of(game)) + "\r\n\r\n"
    (tmp_path / "game.txt").write_bytes(text.encode(encoding))
    tablelaw("restore", tmp_path / "game.txt", tmp_path / "back.tablelaw", "--exact")
    assert rows_of(tmp_path / "back.tablelaw") == rows_of(path)


def line(lines, kind, **wanted):
    return next(each for each in lines if each["type"] == kind and wanted.items() <= each.items())


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda lines: lines.pop(), "its end is missing"),
        (lambda lines: lines.remove(line(lines, "post")), "added or taken out"),
        (lambda lines: lines.append(lines[1]), "added or taken out"),
        (lambda lines: lines.remove(line(lines, "entry", id=4)), "entry"),
        (lambda lines: lines.remove(line(lines, "public", id=4)), "players' log does not agree"),
        (lambda lines: line(lines, "entry", id=5)["body"].update(time=0), "entry 5 of its log"),
        (lambda lines: line(lines, "state", key="creature/brute")["value"].update(side="heroes"), "as the log left"),
        (lambda lines: line(lines, "meta", key="streams")["value"]["counters"].update(public=1), "out of step"),
        (lambda lines: line(lines, "meta", key="streams")["value"].update(secret_seed="00"), "what the seed gives"),
        (lambda lines: lines[0].update(format=3, secrets="a new shape"), "format 3.*Upgrade"),
        (lambda lines: lines.pop(0), "neither a Tablelaw campaign nor an export"),
    ],
)
def test_a_spoilt_export_is_refused_and_leaves_no_file(game, tmp_path, spoil, why):
    spoil(lines := lines_of(game))
    (folder := tmp_path / "out").mkdir()
    with pytest.raises(Refusal, match=why):
        tablelaw("restore", save(tmp_path / "game.jsonl", lines), folder / "back.tablelaw")
    assert list(folder.iterdir()) == []


def test_any_wrong_value_in_an_export_is_refused_or_harmless(game, path, tmp_path):
    text, rng, outcomes = json.dumps(lines_of(game)), random.Random(1), set()
    tablelaw("restore", save(tmp_path / "game.jsonl", json.loads(text)), tmp_path / "sound.tablelaw")
    log = sql(path, "SELECT * FROM log")
    for number in range(1000 if SOAK else 50):
        lines = json.loads(text)
        node = rng.choice([each for each in lines if each["type"] != "entry" or rng.random() < 0.1])
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.6):
                break
            node = node[key]
        node[key] = rng.choice([None, True, -1, 0, 2**70, 0.5, "", "x", [], [[]], {}, {"a": 1}])
        back = tmp_path / f"{number}.tablelaw"
        try:
            tablelaw("restore", save(tmp_path / "game.jsonl", lines), back)
        except Refusal:
            assert not back.exists()
            outcomes.add("refused")
            continue
        outcomes.add("restored")
        for command in ("show", "post", "proceed", "undo", "verify"):
            tablelaw("-c", back, command)
        assert sql(back, "SELECT * FROM log")[: len(log)] == log
    assert outcomes == {"refused", "restored"}


def test_nothing_is_overwritten(game, path, tmp_path):
    file, before = tmp_path / "game.jsonl", path.read_bytes()
    game.run("export", file)
    assert "campaign file" in game.refusal("export", path)
    assert "already exists" in game.refusal("restore", file, path)
    assert "Cannot write" in game.refusal("export", tmp_path)
    game.run("export --public", players := tmp_path / "players.jsonl")
    assert "players' export" in game.refusal("restore --set-aside", players, path)
    assert path.read_bytes() == before


def test_the_story_is_for_players_and_their_text_stays_text(game, tmp_path):
    game.add(creature("raider"), "--name", "Lurker", "--hidden")
    game.play("proceed", "set pim 'name=<b>*Pim*'", "fight start", "effect ayla shaken", "undo")
    game.run("export", tmp_path / "story.HTML")
    page, markdown = (tmp_path / "story.HTML").read_text("utf-8"), game.run("export --format markdown")["text"]
    assert "<h2>Round 1</h2>" in page and "&lt;b&gt;*Pim*" in page and "<b>*Pim" not in page
    assert "\n## Round 1\n" in markdown and r"\<b\>\*Pim\*" in markdown
    assert [word for word in ("Lurker", "shaken", "Undone") if word in page + markdown] == []
    assert "Lurker" in game.run("export --format markdown --secrets")["text"]


@pytest.mark.parametrize("words", ["notes.md", "notes.html", "notes.txt", "notes.jsonl", "brenna.toml --format jsonl"])
def test_the_gms_own_file_is_never_replaced(game, tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (file := tmp_path / words.split()[0]).write_text("# The story so far\n")
    assert "left as it is" in game.refusal(f"export {words}")
    assert file.read_text() == "# The story so far\n"


@pytest.mark.parametrize("name", ["game.jsonl", "story.md", "story.html"])
@pytest.mark.parametrize(("kind", "other"), [("--secrets", "--public"), ("--public", "--secrets")])
def test_only_an_export_of_the_same_kind_is_replaced(game, tmp_path, name, kind, other):
    game.run("export", file := tmp_path / name, kind)
    file.write_bytes(first := file.read_bytes().replace(b"\n", b"\r\n"))
    assert "left as it is" in game.refusal("export", file, other) and file.read_bytes() == first
    game.play("proceed", "wait 7r")
    game.run("export", file, kind)
    assert b"7 rounds" in file.read_bytes()


def test_a_story_that_was_added_to_and_another_campaigns_export_are_kept(game, tmp_path):
    game.run("export", story := tmp_path / "story.md")
    story.write_bytes(b"An hour of my own prose.\n" + story.read_bytes())
    assert "left as it is" in game.refusal("export", story)
    with Campaign.new(tmp_path / "other.tablelaw") as other:
        other.run("export", tmp_path / "other.jsonl")
    assert "this campaign" in game.refusal("export", tmp_path / "other.jsonl")


def test_only_a_name_that_asks_for_them_gets_the_secrets(game, tmp_path):
    assert not game.run("export", tmp_path / "story.txt")["secrets"]
    assert (tmp_path / "story.txt").read_text("utf-8").startswith("# The story so far")
    for name in ("story", "story.docx", "brenna.toml"):
        assert "--format" in game.refusal("export", tmp_path / name) and not (tmp_path / name).exists()
