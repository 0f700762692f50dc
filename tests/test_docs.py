"""The manual's examples are run, page by page, each in an empty folder.

A block with `title="FILE"` is saved as that file. In a `console` block each `$ tablelaw` line is run. Output
that is shown under it must really be printed, where `...` stands for anything. A Python block that begins by
importing tablelaw is run too.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tablelaw.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\S*)([^\n]*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
RUNNABLE = re.compile(r"^(\$|import) tablelaw", re.MULTILINE)


def run(words, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", words)
    with pytest.raises(SystemExit) as stopped:
        main()
    printed = capsys.readouterr()
    return stopped.value.code, printed.out + printed.err


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize(
    "page", [page for page in PAGES if RUNNABLE.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TABLELAW_CAMPAIGN", raising=False)
    for language, info, body in BLOCK.findall(page.read_text("utf-8")):
        if title := re.search(r'title="(.+)"', info):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(body, "utf-8")
        if language == "python" and not title and body.startswith("import tablelaw"):
            exec(body, {})
        for example in re.split(r"(?m)^\$ ", body.replace("\\\n", ""))[1:] if language == "console" else ():
            line, *shown = example.splitlines()
            words = shlex.split(line, comments=True)
            assert words[0] == "tablelaw", line
            words, saved = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
            status, printed = run(words, monkeypatch, capsys)
            assert status == 0 or (status == 2 and shown), f"{line}\n{printed}"
            for piece in [piece for each in shown for piece in each.split("...")]:
                assert squeezed(piece) in squeezed(printed), f"{line}\n{printed}"
            if saved:
                Path(saved).write_text(printed, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []
