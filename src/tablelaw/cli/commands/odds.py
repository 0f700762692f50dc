from collections.abc import Sequence
from itertools import count, pairwise
from typing import Any

import click

from tablelaw.cli.play import NUMBER, parameter, session_of, tidy
from tablelaw.cli.reporting import report_options, reported
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.dice import Dice, parse_all
from tablelaw.dice.expression import DEFAULT_EXPLOSIONS
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.views.forms import fields_of

GROUP = "Analyse"
ACTIONS = ("attack", "save", "check")
MAX_EXPRESSIONS = 6


@click.command("dice", epilog=example("odds 4d6kh3 3d6"))
@click.argument("expressions", nargs=-1, required=True)
@click.option("--depth", type=NUMBER, default=DEFAULT_EXPLOSIONS, help="How often each die may explode.")
@report_options
@replies
def of_dice(session: Session, expressions: Sequence[str], depth: int, csv: str | None, html: str | None) -> Reply:
    """The exact odds of dice. Several expressions are shown side by side."""
    from tablelaw.views.reports.dice import dice_data, dice_report

    every = _by_name(_read(expressions))
    if len(every) > MAX_EXPRESSIONS:
        raise Refusal(f"Up to {MAX_EXPRESSIONS} expressions can be shown side by side.")
    odds = {name: dice.distribution(depth) for name, dice in every.items()}
    return reported(dice_data(odds) if session.as_json or session.quiet else {}, lambda: dice_report(odds), csv, html)


def _by_name(expressions: Sequence[Dice]) -> dict[str, Dice]:
    """A repeat is shown once. Other dice under the same label are numbered."""
    found: dict[str, Dice] = {}
    for dice in {(each.label, each.text): each for each in expressions}.values():
        name, numbers = dice.label or dice.text, count(2)
        while name in found:
            name = f"{dice.label or dice.text} ({next(numbers)})"
        found[name] = dice
    return found


def _read(words: Sequence[str]) -> Sequence[Dice]:
    """Each word is an expression, unless they only make sense together, as `1d20 + 5` does."""
    try:
        if not any(word.lstrip().startswith(("+", "-")) for word in words[1:]):
            return [dice for word in words for dice in parse_all(word)]
    except Refusal:
        pass
    return parse_all(" ".join(words))


def _of_action(action: type[Command]) -> click.Command:
    @click.option("--order", "orders", multiple=True, metavar="ORDER", help='Suppose "ayla: parry never".')
    @click.option("--spending", default="hoard", metavar="TACTIC", help="For `ask`: pass, hoard, careful or freely.")
    @click.option("--samples", type=NUMBER, default=0, help="Estimate from this many tries.")
    @report_options
    @replies
    def run(
        session: Session,
        orders: list[str],
        spending: str,
        samples: int,
        csv: str | None,
        html: str | None,
        **given: Any,
    ) -> Reply:
        from tablelaw.analysis.exact.odds import action_odds, supposing
        from tablelaw.views.reports.odds import action_report

        fields = {name: tidy(value) for name, value in given.items() if value is not None}
        state = supposing(session.campaign.state(), fields["name"], orders)
        data = action_odds(state, action(**fields), spending, samples)
        return reported(data, lambda: action_report(data), csv, html)

    words = f"The odds of `{action.key}`, from the campaign as it stands. Nothing is rolled or changed."
    params = [parameter(field) for field in fields_of(action)]
    epilog = example(f"odds {action.example.partition(' --dice')[0]}")
    return click.command(action.key, params=params, help=words, epilog=epilog)(run)


def _place_of_command(words: list[str]) -> int | None:
    """Past any leading flags and their values. An action's own flags are not known yet, so each may have a value."""
    valued = {flag: not each.is_flag for each in of_dice.params if isinstance(each, click.Option) for flag in each.opts}
    for place, (before, word) in enumerate(pairwise(["", *words])):
        if word.startswith("-") or valued.get(before):
            continue
        if word.lower() in (*ACTIONS, "dice"):
            return place
        if not before.startswith("-") or "=" in before or before in valued:
            break
    return None


class Odds(click.Group):
    """Whatever is not an action is dice."""

    def parse_args(self, context: click.Context, words: list[str]) -> list[str]:
        if (place := _place_of_command(words)) is not None:
            words = [words[place], *words[:place], *words[place + 1 :]]
        elif words and words[0].lower() not in ("-h", "--help"):
            words = ["dice", *words]
        return super().parse_args(context, words)

    def list_commands(self, context: click.Context) -> list[str]:
        return ["dice", *ACTIONS]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        name = name.lower()
        if name not in ACTIONS:
            return of_dice
        try:
            rules = session_of(context).campaign.rules()
        except Refusal:  # running it will say what is wrong
            from tablelaw.cli.root import every_command

            return _of_action(every_command()[name])
        if name not in rules.commands and name != "save":
            raise Refusal(f"These rules have no `{name}`.")
        return _of_action(rules.commands.get(name) or rules.commands["check"])


command = Odds(
    "odds",
    help="Exact odds: of dice such as 4d6kh3, or of an attack, a save or a check.",
    epilog=example("odds 4d6kh3\n  tablelaw odds attack brute ayla --full"),
)
