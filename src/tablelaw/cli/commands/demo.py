import shlex
import shutil
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from tablelaw import samples
from tablelaw.campaign.backups import folder_of
from tablelaw.campaign.campaign import Campaign
from tablelaw.cli.root import dispatch
from tablelaw.cli.session import Reply, Session, colourful, example, replies
from tablelaw.engine.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS, preset
from tablelaw.rules.core.roster import Add
from tablelaw.rules.core.turns import acting
from tablelaw.sheets.sheet import Sheet

GROUP = "Set up"
MOST_ROUNDS = 30
_SHOWN_OFF = ("parry", "resolve")  # the choices that the demo takes, and the rest it passes


@click.command("demo", epilog=example("demo shadowfinder"))
@click.argument("system", required=False)
@click.option("--rules", default="cinematic", help=f"The same as SYSTEM: one of {', '.join(RULESETS)}.")
@click.option("--serve", is_flag=True, help="Open the sample in the web table.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="For --serve.")
@replies
def command(session: Session, system: str | None, rules: str, serve: bool, port: int) -> Reply:
    """Play a sample fight in demo.tablelaw, and leave the next one there for you."""
    config, path = preset(system or rules), Path(session.path or "demo.tablelaw")
    _make_room(path)
    with Campaign.create(path, config) as campaign:
        Demo(campaign, aloud=not (session.quiet or session.as_json or serve)).play()
        campaign.prefer("demo", str(campaign.store.latest()))
        hero, foe = (_standing(campaign, side)[0].id for side in ("heroes", "foes"))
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


def _make_room(path: Path) -> None:
    """An untouched demo is replaced. One that has been played on is put aside."""
    if not path.exists():
        return
    with Campaign.open(path) as old:
        left_at, latest = old.preference("demo"), old.store.latest()
    if left_at is None:
        raise Refusal(f"{path} is a campaign of your own. Run the demo in another folder.")
    if left_at == str(latest):
        path.unlink()
        shutil.rmtree(folder_of(path), ignore_errors=True)
        return
    aside = next(each for number in count(1) if not (each := Path(f"{path}.{number}")).exists())
    path.rename(aside)
    click.echo(f"The demo that you played on is now {aside}.", err=True)


def _standing(campaign: Campaign, side: str) -> list[Creature]:
    return [who for who in campaign.state().world.creatures.values() if who.side == side and not who.has("down")]


class Demo:
    """Types real commands, as a GM would."""

    def __init__(self, campaign: Campaign, aloud: bool) -> None:
        self.campaign, self.aloud = campaign, aloud

    def say(self, text: str) -> None:
        if self.aloud:
            click.secho(f"\n# {text}", fg="green", color=colourful())

    def type(self, words: str, aloud: bool = True) -> None:
        """Then answer each question that it leaves."""
        if aloud := aloud and self.aloud:
            click.secho(f"\n$ tablelaw {words}", bold=True, color=colourful())
        session = Session(self.campaign, quiet=not aloud)
        session.asks = False
        dispatch(session, shlex.split(words))
        if questions := self.campaign.state().questions():
            choice = next((each.name for each in questions[0].choices if each.name in _SHOWN_OFF), None)
            self.type(f"answer {questions[0].who} {choice}" if choice else "proceed", aloud and bool(choice))

    def play(self) -> None:
        sheets = samples.creatures(self.campaign.rules().game)
        party, foes = [each for each in sheets if each.player], [each for each in sheets if not each.player]
        self.campaign.submit(Add((*party, *foes)))
        for who in _standing(self.campaign, "heroes"):
            for point in self.campaign.rules().decisions.keys() & {"destiny", "action", "hero", "luck"}:
                self.type(f"order {who.id} {point} never", aloud=False)
        self.say(f"A sample party meets its foes, under the {self.campaign.rules().config.base} rules.")
        self.type("post", aloud=False)
        self.type("fight start --first heroes")
        self.round(aloud=True)
        self.type("show")
        self.say("This is the round as the players may see it, ready to paste into the forum.")
        self.type("post --format paizo")
        rounds = 1
        while rounds < MOST_ROUNDS and _standing(self.campaign, "foes") and _standing(self.campaign, "heroes"):
            self.round(aloud=False)
            rounds += 1
        self.say(f"The fight goes on for {rounds} rounds in all; `tablelaw log --all` has every blow.")
        self.type("fight end")
        self.next_fight(party, foes)

    def round(self, aloud: bool) -> None:
        began = self.campaign.state().world.clock
        while self.campaign.state().world.clock == began:
            for who in acting(self.campaign.state().world):
                targets = _standing(self.campaign, "foes" if who.side == "heroes" else "heroes")
                if targets:
                    with suppress(Refusal):  # a fumble may have left it unable to attack
                        self.type(f"attack {who.id} {targets[-1 if who.pc else 0].id}{self.dice(who, aloud)}", aloud)
            self.type("fight next", aloud)

    def dice(self, who: Creature, first_round: bool) -> str:
        """Players roll on their forum, and the GM enters what they got."""
        d20_game = self.campaign.rules().labels.get("attack") == 20
        return f" --dice attack={8 + len(who.id)}" if first_round and who.pc and d20_game else ""

    def next_fight(self, party: list[Sheet], foes: list[Sheet]) -> None:
        """The same two sides, as good as new."""
        self.type(f"remove {' '.join(self.campaign.state().world.creatures)}", aloud=False)
        self.type("post", aloud=False)
        self.campaign.submit(Add((*party, *foes)))
        self.type("fight start --first heroes", aloud=False)
