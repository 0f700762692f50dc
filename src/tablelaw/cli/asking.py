"""Telling what happened, and putting questions to whoever is at the terminal."""

from collections.abc import Collection
from typing import Any

from tablelaw.campaign.play.answers import Answer
from tablelaw.cli.printing import say
from tablelaw.commands.playing import Play, Played
from tablelaw.commands.session import Session
from tablelaw.errors import Refusal
from tablelaw.text import slug
from tablelaw.views.posts.questions import choice_line

LATER = "later"


def converse(session: Session, played: Played, seen: Collection[str] = ()) -> None:
    """If the session asks, each question is put on the spot. Notes that were `seen` in a preview are left out."""
    left_open: set[str] = set()
    while True:
        view = played.story()
        for line in view["events"] or ([] if view["waiting"] or view["notes"] else ["Nothing to do."]):
            say(line)
        for note in view["notes"]:
            if note not in seen:
                say(note, "yellow")
        for question in view["waiting"]:
            if question["id"] in left_open:
                continue
            _show_question(question, session.asks)
            if session.asks and (answered := _ask(session, question)):
                played = answered
                break
            left_open.add(question["id"])
        else:
            return


def _show_question(question: dict[str, Any], asks: bool) -> None:
    say(f"? {question['who']}: {question['prompt']}", "cyan", bold=True)
    for option in question["options"]:
        say(f"    {choice_line(option)}")
    if not asks:
        say(f"  Next: tablelaw answer {slug(question['who'])} CHOICE, or tablelaw proceed")


def _ask(session: Session, question: dict[str, Any]) -> Played | None:
    while True:
        try:
            typed = input(f"  Choice (Enter for {question['default']}, or '{LATER}'): ").strip()
        except (EOFError, KeyboardInterrupt):
            typed = LATER
        if typed.lower() == LATER:
            say(f"  Left open. Later: tablelaw answer {slug(question['who'])} CHOICE")
            return None
        try:
            return Play(Answer(question["who"], typed or question["default"], question["id"])).run(session)
        except Refusal as refusal:
            say(f"  {refusal}")


def confirm() -> None:
    import click

    try:
        if not click.confirm("Go ahead?"):
            raise Refusal("Nothing has changed.")
    except click.Abort:
        raise KeyboardInterrupt from None
