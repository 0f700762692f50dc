from collections.abc import Sequence

import click
from msgspec.structs import replace

from tablelaw.campaign.amend.amending import Correction, amend
from tablelaw.campaign.amend.reach import reworded, standing_action
from tablelaw.campaign.amend.rerun import DIRECTIVES, command_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.play.switches import RulesLoad
from tablelaw.campaign.storage.state import ruleset
from tablelaw.cli.play import NUMBER, play_options, reply_to
from tablelaw.cli.retyped import PASSES_FLAGS_ON, confirmed, read_command, with_flags
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.views.amendment import amendment_view, summary_lines

GROUP = "Record"


@click.command("amend", context_settings=PASSES_FLAGS_ON, epilog=example("amend 7 --flanking --yes"))
@click.argument("entry", type=NUMBER)
@click.argument("words", nargs=-1, type=click.UNPROCESSED, metavar="[FLAGS|COMMAND]")
@click.option("--by", "--attacker", "actor", default="", metavar="NAME", help="Who really did it.")
@click.option("--target", "targets", multiple=True, metavar="NAME", help="Whom it was really for.")
@click.option("--amount", default="", metavar="DICE", help="How much it really was.")
@click.option("--strike", is_flag=True, help="The command should never have been given.")
@click.option("--insert", is_flag=True, help="COMMAND was forgotten, and belongs just before the entry.")
@click.option("--why", default="", metavar="TEXT", help="A reason for the players, in the next post.")
@click.option("--yes", is_flag=True, help="Do it. Otherwise this is a preview.")
@play_options
@replies
def command(
    session: Session,
    entry: int,
    words: Sequence[str],
    actor: str,
    targets: Sequence[str],
    amount: str,
    strike: bool,
    insert: bool,
    why: str,
    yes: bool,
    dice: Sequence[str],
    orders: Sequence[str],
    force: bool,
) -> Reply:
    """Correct or strike an earlier command, and run the later ones again with their own dice and answers.

    ENTRY is its number in `log`, or that of any answer that carried it on.
    Give the flags or --dice that it should have had, or a whole command in its place.
    A later command that is no longer possible is struck, unless --force lets it stand.
    """
    campaign = session.campaign
    reworking = words or actor or targets or amount
    if strike and (reworking or dice or orders or insert):
        raise Refusal("--strike takes the whole command out, so it goes with no other correction.")
    if insert and (not words or words[0].startswith("-")):
        raise Refusal("--insert needs the command that was forgotten.")
    with campaign.store.transaction():
        correction = Correction(entry, None, dice, orders, strike, insert, force, why)
        if reworking:
            corrected = reworded(_corrected(campaign, entry, words), actor, targets, amount)
            correction = replace(correction, command=corrected)
        latest = campaign.store.latest()
    if not yes:
        view = amendment_view(amend(campaign, correction, apply=False))
        preview = "\n".join([*view["events"], *view["notes"], *summary_lines(view)])
        if not confirmed(session, preview):
            return Reply(view, f"{preview}\nThis is a preview, and nothing has changed. Add --yes to amend.")
    with campaign.store.transaction(write=True):
        if not yes and campaign.store.latest() != latest:
            raise Refusal("Someone has acted since that preview. Nothing has changed: look again.")
        amendment = amend(campaign, correction, apply=True)
    view = amendment_view(amendment)
    amendment.outcome.notes = [*view["notes"], *summary_lines(view)]
    return reply_to(session, amendment.outcome)._replace(data=view)


def _corrected(campaign: Campaign, entry: int, words: Sequence[str]) -> Command:
    script, place = standing_action(campaign.store, entry)
    then, now = ruleset(script.before["rules"]), campaign.rules()
    known = {**now.commands, **then.commands, **DIRECTIVES}
    del known[RulesLoad.key]
    if words and not words[0].startswith("-"):
        return read_command(known, words)
    move = script.moves[place]
    if move.command not in known:
        raise Refusal(f"Entry {move.id} is `{move.command}`, which can be struck, but takes no other flags.")
    return with_flags(command_of(move, then if move.command in then.tasks else now), words)
