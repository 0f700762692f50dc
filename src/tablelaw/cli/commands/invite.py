import click

from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.errors import Refusal
from tablelaw.text import counted
from tablelaw.web import links
from tablelaw.web.settings import DEFAULT_HOST, DEFAULT_PORT, change_settings, settings_of

GROUP = "Share"


@click.command("invite", epilog=example("invite sam --base https://table.example.org"))
@click.argument("player")
@click.option("--base", metavar="URL", help="Where the table is served. It is remembered.")
@click.option("--revoke", is_flag=True, help="End all of this player's links, and make none.")
@replies
def command(session: Session, player: str, base: str | None, revoke: bool) -> Reply:
    """Make a link to the web table for a player, or for `gm`. It is shown only this once."""
    campaign = session.campaign
    store, viewer = campaign.store, links.player_named(campaign, player)
    whose = viewer or "the GM"
    if revoke:
        if not (ended := links.revoke(campaign, viewer)):
            raise Refusal(f"There is no link for {whose}.")
        return Reply({"player": viewer, "revoked": ended}, f"Revoked {counted(ended, 'link')} for {whose}.")
    with store.transaction(write=True):
        settings = settings_of(store) if base is None else change_settings(store, {"base": base})
        served = settings.base or campaign.preference("served") or f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
        url = links.invite(store, viewer, served)
    lines = [f"Whoever has this link plays as {whose}, while `tablelaw serve` runs:", "", f"  {url}"]
    if viewer is not None and viewer not in links.players(campaign.state(), {}):
        lines += ["", f"{viewer} has no character yet, and can only watch."]
    return Reply({"player": viewer, "url": url}, "\n".join(lines))
