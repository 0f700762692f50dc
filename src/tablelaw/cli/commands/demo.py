import shlex
import shutil
import sys
from pathlib import Path

import click

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage.demo_file import make_room, mark_as_demo
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.cli.tour import Tour
from tablelaw.rules.catalog import RULESETS, preset
from tablelaw.web.settings import DEFAULT_PORT

GROUP = "Set up"


@click.command("demo", epilog=example("demo shadowfinder"))
@click.argument("system", required=False)
@click.option("--rules", default="cinematic", help=f"The same as SYSTEM: one of {', '.join(RULESETS)}.")
@click.option("--serve", is_flag=True, help="Open the sample in the web table.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, help="For --serve.")
@replies
def command(session: Session, system: str | None, rules: str, serve: bool, port: int) -> Reply:
    """Play a sample fight in demo.tablelaw, and leave the next one there for you."""
    config, path = preset(system or rules), Path(session.path or "demo.tablelaw")
    if aside := make_room(path):
        click.echo(f"The demo that you played on is now {aside}.", err=True)
    with Campaign.create(path, config) as campaign:
        mark_as_demo(campaign)  # even if it is cut short, it is the demo
        tour = Tour(campaign, aloud=not (session.quiet or session.as_json or serve))
        tour.play()
        mark_as_demo(campaign)
        hero, foe = (tour.standing(side)[0].id for side in ("heroes", "foes"))
    if serve:
        return Reply({"file": str(path), "rules": config.base}, lambda: _serve(path, port))
    program = "tablelaw" if shutil.which("tablelaw") else shlex.quote(sys.argv[0])
    program += "" if list(Path().glob("*.tablelaw")) == [path] else f" -c {shlex.quote(str(path))}"
    steps = ("show", f"odds attack {hero} {foe}", f"attack {hero} {foe}", "post --format paizo", "serve", "--help")
    text = f"\nA second fight is waiting in {path}, and it is the heroes' turn. Try:\n"
    return Reply({"file": str(path), "rules": config.base}, text + "\n".join(f"  {program} {each}" for each in steps))


def _serve(path: Path, port: int) -> None:
    from tablelaw.web.server import serve

    serve(path, "127.0.0.1", port)
