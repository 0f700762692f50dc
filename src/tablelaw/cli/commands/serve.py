import os
import sys
from pathlib import Path

import click

from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.web.settings import DEFAULT_HOST, DEFAULT_PORT

GROUP = "Share"


@click.command("serve", epilog=example("serve --base https://table.example.org"))
@click.option("--host", default=DEFAULT_HOST, show_default=True, help="0.0.0.0 opens it to your network.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 takes any.")
@click.option("--base", default="", metavar="URL", help="Where players reach it, as through a proxy. It is remembered.")
@click.option("--no-browser", is_flag=True, help="Only print the GM's link.")
@replies
def command(session: Session, host: str, port: int, base: str, no_browser: bool) -> Reply:
    """Serve the table to browsers: a GM screen, and a page for each player. With no campaign, it starts one."""
    from tablelaw.web.server import Server, announcement, open_browser  # only this command pays for Starlette

    chosen = session.path or os.environ.get("TABLELAW_CAMPAIGN") or any(Path().glob("*.tablelaw"))
    server = Server(session.find_campaign() if chosen else Path("campaign.tablelaw"), host, port, base)
    session.close()
    session.give(Reply({"url": server.gm_link, "file": str(server.hub.path)}, announcement(server)))
    sys.stdout.flush()
    if session.interactive and not no_browser:
        open_browser(server)
    server.run_until_stopped()
    session.quiet = True  # the one reply has been given
    return session.reply
