import click

from tablelaw.campaign.switches import RulesOff, RulesOn, RulesSet
from tablelaw.cli.play import built
from tablelaw.cli.session import Reply, Session, example, replies

GROUP = "Set up"


@replies
def _list(session: Session) -> Reply:
    rules = session.campaign.rules()
    return Reply({"rules": list(rules.active)}, "\n".join(f"{r.name}: {r.summary}" for r in rules.active.values()))


command = click.Group(
    "rules",
    [click.command("list")(_list), built(RulesOn), built(RulesOff), built(RulesSet)],
    help="List, switch and set the campaign's rules.",
    epilog=example("rules off fumbles"),
)
