"""Commands of play, built from their typed fields."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from tablelaw.campaign.campaign import Outcome
from tablelaw.campaign.play.answers import Answer
from tablelaw.cli.session import Reply, Session, colourful, example, replies
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.text import plain_dashes, printable, slug
from tablelaw.views.forms import MAX_NUMBER, Field, about, candidates, fields_of
from tablelaw.views.posts.questions import choice_line
from tablelaw.views.projection import outcome_view

F = TypeVar("F", bound=Callable[..., Any])
LATER = "later"


class Number(click.ParamType):  # type: ignore[type-arg]
    name = "n"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            number = int(plain_dashes(str(value)))
        except ValueError:
            self.fail(f"'{value}' is not a whole number.", param, ctx)
        if abs(number) > MAX_NUMBER:
            self.fail(f"{number} is past the limit of {MAX_NUMBER:,}.", param, ctx)
        return number


NUMBER = Number()


def play_options(run: F) -> F:
    """--dice, --order and --force, for `submit`."""
    dice = "Dice rolled elsewhere: attack=12, damage=5,4, attack=total:18, or a pasted forum roll."
    order = 'An order for this action alone: "luck below 8", or "ayla: parry always".'
    run = click.option("--force", is_flag=True, help="Overrule whatever rule forbids it.")(run)
    run = click.option("--order", "orders", multiple=True, metavar="ORDER", help=order)(run)
    return click.option("--dice", multiple=True, metavar="LABEL=FACES", help=dice)(run)


def submit(session: Session, command: Command, dice: Sequence[str], orders: Sequence[str], force: bool) -> Reply:
    return reply_to(session, session.campaign.submit(command, dice=dice, orders=orders, force=force))


def reply_to(session: Session, outcome: Outcome) -> Reply:
    view = outcome_view(outcome, None)
    return Reply(view, lambda: converse(session, view))


def converse(session: Session, view: dict[str, Any]) -> None:
    """Tell what happened. On a terminal, ask each question on the spot."""
    left_open: set[str] = set()
    while True:
        for line in view["events"] or ([] if view["waiting"] or view["notes"] else ["Nothing to do."]):
            click.echo(printable(line))
        for note in view["notes"]:
            click.secho(printable(note), fg="yellow", color=colourful())
        for question in view["waiting"]:
            if question["id"] in left_open:
                continue
            _show_question(question, session.interactive)
            if session.interactive and (outcome := _ask(session, question)):
                view = outcome_view(outcome, None)
                break
            left_open.add(question["id"])
        else:
            return


def _show_question(question: dict[str, Any], interactive: bool) -> None:
    asked = f"? {question['who']}: {question['prompt']}"
    click.secho(printable(asked), fg="cyan", bold=True, color=colourful())
    for option in question["options"]:
        click.echo(printable(f"    {choice_line(option)}"))
    if not interactive:
        click.echo(printable(f"  Next: tablelaw answer {slug(question['who'])} CHOICE, or tablelaw proceed"))


def _ask(session: Session, question: dict[str, Any]) -> Outcome | None:
    while True:
        try:
            typed = input(f"  Choice (Enter for {question['default']}, or '{LATER}'): ").strip()
        except (EOFError, KeyboardInterrupt):
            typed = LATER
        if typed.lower() == LATER:
            click.echo(printable(f"  Left open. Later: tablelaw answer {slug(question['who'])} CHOICE"))
            return None
        try:
            return session.campaign.submit(Answer(question["who"], typed or question["default"], question["id"]))
        except Refusal as refusal:
            click.echo(printable(f"  {refusal}"))


def completing(kind: str) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def complete(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
        try:
            state = session_of(context).campaign.state()
            name = context.params.get("name") or next(iter(context.args), None)  # unparsed while a flag lacks its value
            who = state.world.find(name) if name else None
        except Refusal:
            return []
        names = map(slug, candidates(state, kind, who, state.world.creatures.values()))
        return [CompletionItem(name) for name in names if name.startswith(typed.lower())]

    return complete


def session_of(context: click.Context) -> Session:
    root = context.find_root()
    session: Session = root.ensure_object(Session)
    session.path = session.path or root.params.get("campaign")
    return session


def parameter(field: Field) -> click.Parameter:
    kind = NUMBER if field.type is int else None
    complete = completing(field.word.names) if field.word.names else None
    if field.positional:
        nargs = -1 if field.many else 1
        return click.Argument([field.name], field.required, nargs=nargs, type=kind, shell_complete=complete)
    names = [f"--{field.flag}", field.name]
    if field.type is bool:
        return click.Option(names, is_flag=True, help=field.word.help)
    metavar = "NAME" if field.word.names else None
    once = None if field.many else only_one
    return click.Option(
        names, multiple=True, callback=once, type=kind, metavar=metavar, help=field.word.help, shell_complete=complete
    )


def only_one(context: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    """Left to itself, click keeps the last value and says nothing."""
    if len(set(values)) > 1 and not context.resilient_parsing:
        raise click.UsageError(f"{option.opts[0]} can be given only once.")
    return values[0] if values else None


@cache
def built(command: type[Command]) -> click.Command:
    @play_options
    @replies
    def run(session: Session, dice: Sequence[str], orders: Sequence[str], force: bool, **given: Any) -> Reply:
        fields = {name: tidy(value) for name, value in given.items() if value is not None}
        return submit(session, command(**fields), dice, orders, force)

    fields = [parameter(field) for field in fields_of(command)]
    name = command.key.rpartition(" ")[2]
    return click.command(name, params=fields, help=about(command), epilog=example(command.example))(run)


def tidy(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(tidy, value))
    return printable(value).strip() if isinstance(value, str) else value
