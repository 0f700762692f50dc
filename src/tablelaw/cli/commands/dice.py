from collections.abc import Sequence

import click

from tablelaw.campaign.dice.chapters import end_chapter, mix_words, pledge
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.views.luck import luck_line, luck_view

GROUP = "Record"


@click.group("dice", invoke_without_command=True, epilog=example("dice"))
@click.option("--as", "viewer", metavar="PLAYER", help="Only what this player may see.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_context
def command(context: click.Context, viewer: str | None, as_json: bool) -> None:
    """Show the dice's commitment and how they have fallen for each player; mix in words; or reveal the seed."""
    session: Session = context.obj
    session.as_json = as_json
    if context.invoked_subcommand is None:
        session.give(_summary(session, viewer))


def _summary(session: Session, viewer: str | None) -> Reply:
    with session.campaign.store.transaction():
        promised, rows = pledge(session.campaign), luck_view(session.campaign, viewer)
    return Reply(promised._asdict() | {"players": rows}, "\n".join([str(promised), *map(luck_line, rows)]))


@command.command("mix", epilog=example("dice mix sam seven crows on a wire"))
@click.argument("player")
@click.argument("words", nargs=-1, required=True)
@replies
def _mix(session: Session, player: str, words: Sequence[str]) -> Reply:
    """Mix a player's words into every open die that is left in this chapter. It cannot be undone."""
    return _told(session, mix_words(session.campaign, player, " ".join(words)))


@command.command("reveal", epilog=example("dice reveal"))
@replies
def _reveal(session: Session) -> Reply:
    """End the chapter: reveal its seed, so that players can check its dice, and begin the next. It cannot be undone."""
    news = end_chapter(session.campaign)
    return _told(session, news, "\nNext: tablelaw export players.jsonl --public, for the players to verify.")


def _told(session: Session, news: str, advice: str = "") -> Reply:
    return Reply({"events": [news], **pledge(session.campaign)._asdict()}, news + advice)
