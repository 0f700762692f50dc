"""Help and shell completion. The commands are described to click for these, and are never run by it."""

from collections.abc import Callable
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from tablelaw.commands.catalog import GROUPS, Catalog, Form
from tablelaw.commands.fields import Field, candidates
from tablelaw.commands.files import Output, Source
from tablelaw.errors import Refusal
from tablelaw.text import slug

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]
_FILES = (Source, Output, Path)


class Program(click.Group):
    """A referee for tabletop games with house rules."""

    def __init__(self, catalog: Catalog) -> None:
        where = "Otherwise $TABLELAW_CAMPAIGN, or the one in this folder."
        super().__init__(
            "tablelaw",
            params=[
                click.Option(["-c", "--campaign"], type=click.Path(), help=where),
                click.Option(["--json"], is_flag=True, hidden=True),  # it is listed with each command
            ],
            help=self.__doc__,
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
            epilog="New here? Try `tablelaw demo`. Every command takes --help, which has an example, and --json.",
        )
        click.version_option(package_name="tablelaw")(self)
        self.catalog = catalog

    def _family(self, context: click.Context, word: str) -> dict[str, Form]:
        self.catalog.session.path = self.catalog.session.path or context.params.get("campaign")
        return self.catalog.family(word.lower())

    def list_commands(self, context: click.Context) -> list[str]:
        self.catalog.session.path = self.catalog.session.path or context.params.get("campaign")
        return self.catalog.first_words()

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        family = self._family(context, name)
        bare = self._described(family.pop(name.lower())) if name.lower() in family else None
        if not family:
            return bare
        members = [self._described(form) for form in family.values()]
        if bare:
            return click.Group(name, members, True, params=bare.params, help=bare.help, epilog=bare.epilog)
        summary = f"{', '.join(str(each.name) for each in members).capitalize()}: run a {name}."
        module = self.catalog.module(name)
        return click.Group(name, members, help=module.__doc__ if module else summary, epilog=members[0].epilog)

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        groups = {key.partition(" ")[0]: form.group for key, form in self.catalog.forms().items()}
        for group in dict.fromkeys([*GROUPS, *groups.values()]):
            commands = [(name, self.get_command(context, name)) for name in sorted(groups) if groups[name] == group]
            if commands:
                with formatter.section(group):
                    formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in commands if each])

    def _described(self, form: Form) -> click.Command:
        parameters = [self._parameter(field) for field in form.fields]
        parameters.append(click.Option(["--json"], is_flag=True, help="Print one JSON object."))
        told = [f"{each.name.upper()}: {each.word.help}" for each in form.fields if each.positional and each.word.help]
        return click.Command(
            form.key.rpartition(" ")[2],
            params=parameters,
            help="\n\n".join([form.about, *told]),
            epilog=f"\b\nExample:\n  tablelaw {form.example}",
        )

    def _parameter(self, field: Field) -> click.Parameter:
        kind = click.Path() if field.type in _FILES else None
        complete = self._completer(field.word.names) if field.word.names else None
        shape = field.typed.shape or None
        if field.positional:
            nargs = -1 if field.many else 1
            return click.Argument(
                [field.name], field.required, nargs=nargs, type=kind, metavar=shape, shell_complete=complete
            )
        names = [*field.flags, field.name]
        if field.type is bool:
            return click.Option(names, is_flag=True, help=field.word.help)
        shape = shape or ("N" if field.type is int else "NAME" if field.word.names else "TEXT")
        shape = shape if field.typed.bare is None else f"[{shape}]"
        return click.Option(
            names, multiple=field.many, type=kind, metavar=shape, help=field.word.help, shell_complete=complete
        )

    def _completer(self, kind: str) -> Completer:
        def complete(context: click.Context, _: click.Parameter, typed: str) -> list[CompletionItem]:
            try:
                state = self.catalog.session.campaign.state()
                name = context.params.get("name") or next(iter(context.args), None)  # while a flag lacks its value
                who = state.world.find(name) if name else None
            except Refusal:
                return []
            names = map(slug, candidates(state, kind, who, state.world.creatures.values()))
            return [CompletionItem(name) for name in names if name.startswith(typed.lower())]

        return complete
