import csv
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tablelaw.analysis.simulation.summary import MEASURES
from tablelaw.cli import main
from tablelaw.dice import odds
from tablelaw.views.reports.charts import Histogram
from tablelaw.views.reports.fights import comparison_report, tuning_report

ODD_NAME = "=<b>[red]Imp"


@pytest.fixture
def program(new_game, monkeypatch, capsys):
    game = new_game("cinematic", "ayla")
    game.add(f'name = "{ODD_NAME}"\nhp = 9\nmelee = "claw +5 (3d6+9)"')
    monkeypatch.chdir(game._folder)

    def run(words):
        monkeypatch.setattr(sys, "argv", ["tablelaw", *words.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        printed = capsys.readouterr()
        return stopped.value.code, printed.out + printed.err

    return run


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("odds 2d6 1d12", "16.7%"),
        ("odds attack b-red ayla", ODD_NAME),
        ("odds save ayla will --dc 13", "succeeds 50.0%"),
        ("simulate --fights 5 --seed 1", ODD_NAME),
        ("compare --against pf1 --fights 5 --seed 1", "health left: pf1"),
        ("compare --off defense --off wounds --off fumbles --fights 5 --seed 1", "within noise"),
        ("tune --fights 5 --seed 1", ODD_NAME),
    ],
)
def test_every_report_is_drawn_and_written(program, words, shown):
    status, printed = program(f"{words} --csv out.csv --html out.html")
    assert status == 0 and shown in printed
    page = Page(Path("out.html").read_text("utf-8"))
    assert shown in page.text and {"svg", "rect" if "2d6" not in words else "path"} <= page.tags
    assert not page.tags & {"script", "link", "b"} and not page.attributes & {"style", "src", "href"}
    headings, *rows = csv.reader(Path("out.csv").read_text("utf-8").splitlines())
    assert rows and {len(row) for row in rows} == {len(headings)}
    assert not [cell for row in rows for cell in row if cell.startswith("=")]


def test_impossible_totals_get_no_row(program):
    rows = program("odds 1d2*5 --html out.html")[1].partition("chance")[2].splitlines()[1:]
    assert [row.split()[0] for row in rows if "%" in row] == ["5", "10"]
    assert Path("out.html").read_text("utf-8").partition("<details>")[2].count("<tr>") == 3


def test_dice_as_csv(program):
    assert program("odds 1d2 + 1 --csv -")[1].split() == [
        "expression,total,probability,at_least",
        "1d2+1,2,0.5,1.0",
        "1d2+1,3,0.5,0.5",
    ]


def test_dice_as_json(new_game):
    game = new_game("pf1")
    data = game.run("odds 4d6kh3 1d20+5>=15")
    assert (data["mean"], data["distribution"]["18"]) == ("15869/1296", "7/432")
    assert data["expressions"][1]["success"] == "11/20"
    assert game.run("odds 1d6! --depth 1")["distribution"]["12"] == "1/36"
    assert game.run("odds 1d4 -1")["minimum"] == 0


@pytest.mark.parametrize("name", ["test.tablelaw", "pasted.txt", "missing/out.html", "."])
def test_a_report_is_never_written_over_something_else(program, name):
    before = Path("test.tablelaw").read_bytes(), Path("pasted.txt").read_bytes()
    assert program(f"odds 1d6 --html {name}")[0] == 2
    assert (Path("test.tablelaw").read_bytes(), Path("pasted.txt").read_bytes()) == before


@pytest.mark.parametrize("text", ["7", "1d20", "100d20", "1d1000-500", "3d6!", "1d6*1000"])
def test_bins_lose_nothing(text):
    exact = odds(text)
    bins = Histogram("", "", {"": {total: float(exact.probability(total)) for total in exact.weights}}).bins(26)
    assert len(bins) <= 27 and bins[0].at_least == pytest.approx([1])
    for each in bins[1:]:
        assert each.at_least == pytest.approx([float(exact.at_least(each.start))])


def test_one_of_a_thing_is_singular(program):
    printed = " ".join(program("compare --off parry --fights 1 --rounds 1")[1].split())
    assert "1 fight each. No difference stands out" in printed and "after 1 round." in printed
    assert "from 1 try," in " ".join(program("odds save ayla will --samples 1")[1].split())


@pytest.mark.parametrize("by", MEASURES)
def test_the_measure_asked_for_is_in_the_table_and_the_verdict(new_game, by):
    data = new_game("cinematic", "ayla brute").run(f"compare --against pf1 --by {by} --fights 3 --seed 1")
    data["variants"][1]["changes"][by]["noise"] = False
    report = comparison_report(data)
    assert MEASURES[by] in report.lead and MEASURES[by] in report.parts[-1].headings
    assert by == "rounds" or f"{MEASURES[by]}: pf1" in [bar.label for bar in report.parts[0].bars]


def test_tuning_for_defeat_has_a_column_for_it(new_game):
    grid = tuning_report(new_game("pf1", "ayla brute").run("tune --of defeat --fights 3 --seed 1")).parts[-1]
    assert "party loses" in grid.headings and len(grid.rows[0]) == len(grid.headings)


def test_dice_that_share_a_label_are_numbered(new_game):
    found = new_game("pf1").run("odds '1d20 # a' '1d6 # a' '1d6 # a' '1d4 # a'")["expressions"]
    assert [(each["expression"], each["maximum"]) for each in found] == [("a", 20), ("a (2)", 6), ("a (3)", 4)]


@pytest.mark.parametrize("words", ["--json 1d6 # attack", "--depth 2 1d6 # save", "--csv check 1d6"])
def test_a_label_or_a_file_is_not_taken_for_an_action(program, words):
    status, printed = program(f"odds {words}")
    assert status == 0 and ("3.50" in printed or "7/2" in printed)


@pytest.mark.parametrize("flags", ["--csv x --html x", "--html x --csv ./x"])
def test_two_reports_never_share_a_file(program, flags):
    status, printed = program(f"simulate --fights 1 {flags}")
    assert status == 2 and "would both write" in printed and not Path("x").exists()


@pytest.mark.parametrize(
    "words", ["odds 1d6 --csv", "odds 1d6 --html", "simulate", "tune --add", "compare --against", "new", "export"]
)
def test_a_name_too_long_for_a_file_is_refused(program, words):
    status, printed = program(f"{words} {'x' * 300}")
    assert status == 2 and "has a fault" not in printed and "x" * 50 in printed


@pytest.mark.parametrize("format", ["csv", "html"])
def test_a_report_replaces_only_an_earlier_report(program, format):
    file = Path(f"out.{format}")
    assert program(f"odds 1d6 --{format} {file}")[0] == program(f"odds save ayla will --{format} {file}")[0] == 0
    file.write_bytes(own := b"my own," + file.read_bytes())
    status, printed = program(f"odds 1d6 --{format} {file}")
    assert status == 2 and "left as it is" in printed and file.read_bytes() == own


def test_a_report_that_fails_leaves_the_earlier_one(program, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    program("odds 1d6 --html out.html")
    before = Path("out.html").read_bytes(), set(Path().iterdir())
    monkeypatch.setattr("os.fsync", full)
    status, printed = program("odds 1d8 --html out.html")
    assert status == 2 and "No space" in printed
    assert (Path("out.html").read_bytes(), set(Path().iterdir())) == before
