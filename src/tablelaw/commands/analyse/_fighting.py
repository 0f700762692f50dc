"""What `simulate`, `compare` and `tune` share: who fights, and by what tactics."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import replace

from tablelaw.analysis.simulation.encounter import (
    AFRESH,
    Leg,
    Tactics,
    afresh,
    after,
    day_of,
    gathered,
    ids_of,
    require_every_rule,
)
from tablelaw.analysis.simulation.runner import MAX_SEED
from tablelaw.analysis.tactics.style import Melee
from tablelaw.campaign.storage.state import State
from tablelaw.commands.analyse._reporting import Analysis
from tablelaw.commands.fields import Typed, Within
from tablelaw.commands.files import LocalFile, Source
from tablelaw.commands.results import Findings
from tablelaw.commands.session import Session
from tablelaw.commands.sources import NAME_OR_FILE, exists, readings_in, rules_in
from tablelaw.engine.commands import Word
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.roster import Add, Remove
from tablelaw.text import pick

_USUAL_RULES = {"pf1": "cinematic", "sf1": "shadowfinder", "ratings": "ratings"}
_RANKS, _SIDES = ("minion", "elite", "boss"), ("heroes", "foes")
_SUFFIX = re.compile(r"(..+):([A-Za-z0-9]{1,9})")
_SHEETS = (
    "Files, folders or names in the bestiary, with which no campaign is needed. Each may end in a count, a rank or a"
    " side: goblin.txt:6, ogre.txt:boss, wolf.txt:2:heroes. With none, the campaign's creatures fight."
)


class Fought(Findings):
    found: dict[str, Any]

    def figures(self) -> dict[str, Any]:
        return self.found


class Fighting(Analysis, frozen=True, kw_only=True):
    lengthy = True

    sheets: Annotated[tuple[Source, ...], Word(_SHEETS, positional=True)] = ()
    rules: Annotated[Source | None, Word("Fight under these rules, and not the campaign's."), NAME_OR_FILE] = None
    add: Annotated[tuple[Source, ...], Word("This joins the campaign's creatures."), Typed("SHEET")] = ()
    encounters: Annotated[
        tuple[str, ...],
        Word("Fight this prepared encounter. Several make a day of fights.", flag="encounter", names="encounter"),
    ] = ()
    without: Annotated[tuple[str, ...], Word("Leave this one out.", names="creature")] = ()
    unaware: Annotated[tuple[str, ...], Word("This creature or side is surprised.", names="creature")] = ()
    fights: Annotated[int, Word("How many; 1000 unless given.")] = 1000
    seed: Annotated[int | None, Word("The same seed gives the same fights."), Within(0, MAX_SEED)] = None
    jobs: Annotated[int, Word("Use this many cores; all, unless given, if the work is long."), Typed(local=True)] = 0
    targeting: Annotated[tuple[str, ...], Word("focus, spread or random."), Typed("[SIDE=]WAY")] = ()
    spending: Annotated[str, Word("pass, hoard, careful or freely."), Typed("TACTIC")] = "careful"
    style: Annotated[
        tuple[str, ...], Word("best, or harm: the most harmful attack.", flag="tactics"), Typed("[SIDE=]WAY")
    ] = ()
    engaged: Annotated[int, Word("How many can strike one foe in melee; 4 unless given.")] = Melee().engaged
    flanking: Annotated[int, Word("The percent of attacks that flank where two engage a foe; 50 unless given.")] = (
        Melee().flanking
    )
    area: Annotated[int, Word("How many an area catches; 3 unless given.")] = Melee().area
    rounds: Annotated[int, Word("A longer fight is a stalemate.")] = Tactics().rounds

    def setting_out(self, session: Session) -> tuple[State, Tactics]:
        if self.encounters and self.sheets:
            raise Refusal("A prepared encounter is fought by its campaign's party.", "Bring others in with {--add}.")
        state, day = self._state(session), tuple[Leg, ...]()
        if self.encounters:
            state, day = day_of(state, self.encounters)
        melee = Melee(self.engaged, self.flanking, self.area)
        return state, Tactics(self.targeting, self.spending, self.rounds, self.unaware, self.style, melee, day)

    def _state(self, session: Session) -> State:
        """Under other rules than its own, a campaign's creatures start afresh."""
        config = rules_in(self.rules) if self.rules else None
        named_here = [each for source in self.sheets for each in _arrivals(session, source)]
        added = [each for source in self.add for each in _arrivals(session, source)]
        if named_here:
            state = gathered(config or Config(_USUAL_RULES[named_here[0].sheets[0].game]), named_here)
        else:
            state = afresh(session.campaign.state(), config) if config else session.campaign.state()
        require_every_rule(state)
        return after(state, Remove(ids_of(state, self.without)), *added)

    def note_fresh_start(self, found: dict[str, Any]) -> None:
        """Say in a report what starting afresh has dropped."""
        if self.rules and not self.sheets:
            found["assumptions"].append(AFRESH)


def _arrivals(session: Session, source: Source) -> Iterator[Add]:
    count, changes = 1, {}
    while not exists(source) and (match := _SUFFIX.fullmatch(source.name)):
        source, word = replace(source, name=match[1]), match[2]
        if word.isdigit():
            count = int(word)
        else:
            word = pick(word, (*_RANKS, *_SIDES), "rank or side called")
            changes["rank" if word in _RANKS else "side"] = word
    for file in _in_folder(Path(source.name)) if exists(source) and Path(source.name).is_dir() else [source]:
        for reading in readings_in(session, file):
            yield Add((replace(reading.sheet, **changes),), count)


def _in_folder(folder: Path) -> list[Source]:
    files = [file for file in sorted(folder.iterdir()) if file.suffix.lower() in (".toml", ".txt", ".json")]
    if not files:
        raise Refusal(f"There are no sheets in {folder}.")
    return [LocalFile(str(file)) for file in files]
