import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tablelaw
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.files import LocalFile
from tablelaw.commands.reading.words import read_line, split
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS


@pytest.fixture
def read(new_game):
    catalog = Catalog(Session(new_game("pf1")._campaign))
    return lambda words: read_line(catalog, split(words))


@pytest.mark.parametrize(
    "words",
    [
        "add a.txt b.txt -n4 --player --hidden --json",
        "--json ADD --count=4 a.txt --hidden b.txt --player",
        "add -n 4 --player= --json --hidden -- a.txt b.txt",
    ],
)
def test_flags_go_anywhere_and_in_any_spelling(read, words):
    add, as_json = read(words)
    assert add.files == (LocalFile("a.txt"), LocalFile("b.txt"))
    assert (add.count, add.player, add.hidden, as_json) == (4, "", True, True)


def test_what_only_looks_like_a_flag_is_a_value(read):
    assert read("effect ayla '-2 attack'").request.command.condition == "-2 attack"
    assert read("attack ayla brute --bonus −2").request.command.bonus == -2
    assert read("amend 3 --why --json --bonus -2").request.why == "--json"
    assert read("amend 3 --bonus -2 --yes --flanking").request.words == ("--bonus", "-2", "--flanking")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("aid ayla", "Missing argument 'ALLY'. See `tablelaw aid --help`."),
        ("attack ayla brute --flankin", "Did you mean '--flanking'?"),
        ("attack ayla brute --bonus", "requires an argument"),
        ("attack ayla brute --full=no", "does not take a value"),
        ("attack ayla brute --bonus 1 --bonus 2", "only once"),
        ("export --secrets --public", "undoes another flag"),
        ("undo twice", "extra argument (twice)"),
        ("log -n 0", "past the limit of 1"),
        ("fight", "needs a second word"),
        ("fight nxt", "Did you mean 'next'?"),
        ("sin ayla", "not on in this campaign"),
    ],
)
def test_words_that_do_not_fit_are_refused_with_the_cause(read, words, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read(words)


def test_python_runs_commands_without_the_other_skins(tmp_path):
    script = (
        "import sys, tablelaw; tablelaw.Campaign.new('game').run('rules handout');"
        "print([name for name in ('click', 'starlette', 'tablelaw.cli', 'tablelaw.web') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "[]"


def test_all_advice_names_commands_and_fields_that_there_are(new_game):
    forms = [form for name in RULESETS for form in Catalog(Session(new_game(name)._campaign)).forms().values()]
    steps = [
        step
        for file in Path(tablelaw.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal"
        for advice in call.args[1:2]
        if isinstance(advice, ast.Constant)
        for step in Refusal("", advice.value).steps
    ]
    assert len(steps) > 20
    for step in steps:
        meant = [form for form in forms if step.command in ("", form.key)]
        fields = {name for form in meant for field in form.fields for name in (field.name, field.flag)}
        assert meant and step.field in {"", *fields}, step
