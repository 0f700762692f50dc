"""The demo's fight. It types real commands, as a GM would."""

from contextlib import suppress

from tablelaw import samples
from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.catalog import Catalog
from tablelaw.commands.reading.words import read_line, split
from tablelaw.commands.request import Result
from tablelaw.commands.session import Session
from tablelaw.engine.state.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.core.map import MapLoad
from tablelaw.rules.core.time.turns import acting
from tablelaw.text import read_file

MOST_ROUNDS = 30
_TAKEN = ("parry", "luck", "resolve")  # the choices that the sample players take when asked
# The first round's moves that are not plain attacks. Players roll on their forum, and the GM enters the dice.
_OPENING = {
    ("cinematic", "brenna"): "attack brenna bog-reaver --power-attack --dice attack=14",
    (
        "cinematic",
        "corvin",
    ): "attack corvin cutthroat --dice attack=2 --dice reroll=13 --dice damage=1 --dice extra=1,1",
    ("cinematic", "maud"): "cast maud bless brenna corvin maud",
    ("cinematic", "bog-reaver"): "use bog-reaver marsh-gas brenna maud --dice save.brenna=3 --dice save.maud=15",
    ("shadowfinder", "jory"): "attack jory tunnel-hound --dice attack=3 --dice reroll=6",
    ("ratings", "garrod"): "attack garrod toll-taker --stack best",
    ("ratings", "ysolde"): "boost ysolde winter garrod.hammer linnet.bow",
}
_ASKED = {("corvin", "luck"), ("jory", "resolve")}  # the others leave orders not to be asked about their rolls


class Tour:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.scenes: list[tuple[str, Result | None]] = []

    def standing(self, side: str) -> list[Creature]:
        everyone = self.campaign.state().world.creatures.values()
        return [who for who in everyone if who.side == side and not who.has("down")]

    def play(self) -> None:
        rules = self.campaign.rules()
        everyone = Add(tuple(sorted(samples.creatures(rules.game), key=lambda sheet: not sheet.player)))
        self.campaign.submit(everyone)
        for who in self.standing("heroes"):
            for decision in rules.decisions.values():
                if decision.on_die and (who.id, decision.name) not in _ASKED:
                    self._type(f"order {who.id} {decision.name} never", aloud=False)
        self._type("post", aloud=False)
        self._say(f"A sample party meets its foes, under the {rules.config.base} rules.")
        self._type("fight start --first heroes")
        self._round(first=True)
        self._type("show")
        self._say("This is the round as the players may see it, ready to paste into the forum.")
        self._type("post --format paizo")
        rounds = 1
        while rounds < MOST_ROUNDS and self.standing("foes") and self.standing("heroes"):
            self._round(first=False)
            rounds += 1
        self._say(f"The fight goes on for {rounds} rounds in all; `tablelaw log --all` has every blow.")
        self._type("fight end")
        with suppress(Refusal):  # not every game has XP
            self._type("award --decline", aloud=False)
        self._type(f"remove {' '.join(self.campaign.state().world.creatures)}", aloud=False)
        self._type("post", aloud=False)
        for sheet in everyone.sheets:  # with more foes, where the first fight was an easy one
            self.campaign.submit(Add((sheet,), 1 if sheet.player or rules.game != "pf1" else 3))
        self._lay_out_the_map()
        self._type("fight start --first heroes", aloud=False)

    def _lay_out_the_map(self) -> None:
        self.campaign.submit(MapLoad(tuple(read_file(samples.MAP).split())))
        self._type("map mask L2:O3", aloud=False)
        for side, squares in samples.SQUARES.items():
            for who, square in zip(self.standing(side), squares, strict=False):
                self._type(f"place {who.id} {square}", aloud=False)
        self._say("The next fight is on a map, which `tablelaw map` draws.")

    def _round(self, first: bool) -> None:
        began, base = self.campaign.state().world.clock, self.campaign.rules().config.base
        while (world := self.campaign.state().world).clock == began:
            for who in acting(world):
                if targets := self.standing("foes" if who.pc else "heroes"):
                    plain = f"attack {who.id} {targets[-1 if who.pc else 0].id}"
                    with suppress(Refusal):  # a fumble may have left it unable to attack
                        self._type(_OPENING.get((base, who.id), plain) if first else plain, aloud=first)
            self._type("fight next", aloud=first)

    def _say(self, remark: str) -> None:
        self.scenes.append((remark, None))

    def _type(self, words: str, aloud: bool = True) -> None:
        """Then answer each question that it leaves."""
        session = Session(self.campaign)
        result = read_line(Catalog(session), split(words)).request.run(session)
        result.delivered(session)
        if aloud:
            self.scenes.append((words, result))
        if questions := self.campaign.state().questions():
            choice = next((each.name for each in questions[0].choices if each.name in _TAKEN), None)
            self._type(f"answer {questions[0].who} {choice}" if choice else "proceed", aloud)
