"""Finding a command by name: one of the program's own, or one that the campaign's rules provide."""

import errno
import importlib
import re
from collections.abc import Sequence
from pathlib import Path

import click

from tablelaw.campaign.play.answers import Answer, Proceed
from tablelaw.cli.play import built, session_of
from tablelaw.cli.session import GROUPS, Session, example
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import known_rules
from tablelaw.text import listed, suggestion
from tablelaw.views.forms import commands_of

_FOLDER = Path(__file__).with_name("commands")


def own_commands() -> list[str]:
    """Each is a module with a `command` and its `GROUP`, and is imported only when it is wanted."""
    return sorted(file.stem for file in _FOLDER.glob("[a-z]*.py"))


def every_command() -> dict[str, type[Command]]:
    """Of all rules. Where games share a name, the first ruleset's stands."""
    found = {words: each for rule in reversed(known_rules().values()) for words, each in rule.commands.items()}
    return found | {Answer.key: Answer, Proceed.key: Proceed}


def _missing_plugins(context: click.Context) -> str:
    try:
        return listed(session_of(context).campaign.rules().missing)
    except Refusal:
        return ""


class Root(click.Group):
    def _of_play(self, context: click.Context) -> dict[str, type[Command]]:
        """With no campaign to go by, all are listed, and running one says what is wrong."""
        try:
            return commands_of(session_of(context).campaign.rules())
        except Refusal:
            return every_command()

    def list_commands(self, context: click.Context) -> list[str]:
        return sorted({*own_commands(), *(words.partition(" ")[0] for words in self._of_play(context))})

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        session_of(context)
        name = name.lower()
        if name in own_commands():
            own: click.Command = importlib.import_module(f"tablelaw.cli.commands.{name}").command
            return own
        known = self._of_play(context)
        if name in known:
            return built(known[name])
        if family := [built(each) for words, each in known.items() if words.startswith(f"{name} ")]:
            summary = f"{', '.join(str(each.name) for each in family).capitalize()}: run a {name}."
            return click.Group(name, family, help=summary, epilog=example(f"{name} {family[0].name}"))
        if context.resilient_parsing:
            return None
        for rule in known_rules().values():
            if name in rule.commands:
                raise Refusal(f"`{name}` belongs to the rule {rule.name}, which is not on in this campaign.")
        if missing := _missing_plugins(context):
            raise Refusal(f"There is no command '{name}'. This campaign uses {missing}, which is not installed.")
        raise Refusal(f"There is no command '{name}'.{suggestion(name, self.list_commands(context))}")

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {words.partition(" ")[0]: each.group for words, each in self._of_play(context).items()}
        groups |= {name: importlib.import_module(f"tablelaw.cli.commands.{name}").GROUP for name in own_commands()}
        for group in dict.fromkeys([*GROUPS, *groups.values()]):
            commands = [(name, self.get_command(context, name)) for name in sorted(groups) if groups[name] == group]
            if commands:
                with formatter.section(group):
                    formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in commands if each])


@click.group(
    "tablelaw",
    cls=Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="New here? Try `tablelaw demo`. Every command takes --help, which has an example, and --json.",
)
@click.option("-c", "--campaign", type=click.Path(), help="Otherwise $TABLELAW_CAMPAIGN, or the one in this folder.")
@click.option("--json", "as_json", is_flag=True, hidden=True)  # it is listed with each command
@click.version_option(package_name="tablelaw")
@click.pass_context
def root(context: click.Context, campaign: str | None, as_json: bool) -> None:
    """A referee for tabletop games with house rules."""
    session_of(context).as_json = as_json
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def dispatch(session: Session, words: Sequence[str]) -> int:
    # A space keeps "-2 attack" and "-1d4" from being taken for flags.
    words = [f" {word}" if re.match(r"-[0-9]", word) else word for word in words]
    try:
        status = root.main(words, "tablelaw", standalone_mode=False, obj=session, windows_expand_args=False)
    except OSError as error:
        # Even asking whether such a file exists fails, wherever a command does so.
        if error.errno not in (errno.ENAMETOOLONG, errno.EACCES) or error.filename is None:
            raise
        raise Refusal(f"Cannot use {error.filename}: {error.strerror}.") from None
    return status if isinstance(status, int) else 0
