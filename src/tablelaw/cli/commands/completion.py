import click
from click.shell_completion import get_completion_class

from tablelaw.cli.root import root
from tablelaw.cli.session import Reply, Session, example, replies

GROUP = "Set up"


@click.command("completion", epilog=example("completion bash >> ~/.bashrc"))
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@replies
def command(session: Session, shell: str) -> Reply:
    """Print the script that lets a shell complete commands, creatures, weapons and skills."""
    completer = get_completion_class(shell)
    script = completer(root, {}, "tablelaw", "_TABLELAW_COMPLETE").source() if completer else ""
    return Reply({"script": script}, script)
