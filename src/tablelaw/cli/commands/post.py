import click

from tablelaw.cli.play import NUMBER
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.text import pick
from tablelaw.views.posts.markup import FORMATS
from tablelaw.views.posts.post import mark_posted, write_post

GROUP = "Record"


@click.command("post", epilog=example("post --format paizo"))
@click.option("--format", "typed", metavar="FORMAT", help=f"{', '.join(FORMATS)}; otherwise the one last used.")
@click.option("--again", type=NUMBER, is_flag=False, flag_value=0, help="Print the last post again, or post N.")
@click.option("--peek", is_flag=True, help="Only look: the next post will cover all this too.")
@click.option("--signed", is_flag=True, help="Add the commitment to the dice and the log's mark, for `verify`.")
@replies
def command(session: Session, typed: str | None, again: int | None, peek: bool, signed: bool) -> Reply:
    """Write the forum post: what the players saw since the last one, how things stand, and who is up."""
    campaign = session.campaign
    usual = campaign.preference("format")
    name = pick(typed or usual or "text", FORMATS, "format")
    post = write_post(campaign, name, again, peek=True, signed=signed)

    def count_it() -> None:
        mark_posted(campaign.store, post)
        if typed and name != usual:
            campaign.prefer("format", name)

    total = len(post.parts)
    marked = [f"----- message {number} of {total} -----\n{part}" for number, part in enumerate(post.parts, 1)]
    data = {"post": post.number, "format": name, "parts": post.parts, "text": "\n\n".join(post.parts)}
    text = "\n".join(marked) if total > 1 else post.parts[0] or "There is nothing to post yet."
    return Reply(data, text, once_given=count_it if again is None and not peek else None)
