"""Whatever is switched on and off, a whole fight can be played, or the mix is refused by a rule's name."""

import random
import re
from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace
from support import creature

from tablelaw.campaign.play.referee import Referee
from tablelaw.campaign.records import Draw, Entry
from tablelaw.campaign.storage.state import State, flatten, inflate
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.reading.words import read_command
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS, assemble, dependents, in_ruleset, known_rules, switched
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.core.steps import VITALITY
from tablelaw.rules.shipped import in_folder
from tablelaw.sheets.reading import read_sheets
from tablelaw.views.projection import ANYONE, table_view

CASTS = {"pf1": "ayla pim brute", "sf1": "quill quill quill", "ratings": "brann dorn edda"}
MOST_TURNS = 60


@cache
def sheets(game):
    return [read_sheets(creature(name).read_text("utf-8"))[0].sheet for name in CASTS[game].split()]


class Fight:
    """Played by a referee with no file. Its dice favor 1s and 20s, where the rarer rules are."""

    def __init__(self, rules, seed):
        self.state, self.random = State(World(), rules), random.Random(seed)
        for number, sheet in enumerate(sheets(rules.game)):
            self.submit(Add((replace(sheet, name=f"{sheet.name} {'abc'[number]}"),)))
            self.creatures()[-1].side = "foes" if number == 2 else "heroes"

    def creatures(self):
        return list(self.state.world.creatures.values())

    def draw(self, label, who, sides):
        face = self.random.choice([1, sides, *(self.random.randint(1, sides) for _ in range(3))])
        return Draw(label, who.id, sides, face, "test")

    def submit(self, command):
        referee = Referee(self.state, Entry(1, 0, command.key), self.draw)
        referee.run(command)
        while questions := self.state.questions():
            referee.answer(questions[0], self.random.choice(questions[0].choices).name)
        assert not [event.text for event in referee.entry.events if "no longer possible" in event.text]

    def run(self, line):
        """A rule may forbid a move. Any other refusal means that something is missing."""
        known, words = commands_of(self.state.rules), line.split()
        if words[0] not in known and " ".join(words[:2]) not in known:
            return
        before = self.state.world.copy()
        try:
            self.submit(read_command(known, words))
        except Refusal as refusal:
            self.state.world, self.state.paused = before, []
            if not re.search(r"\(rule: |needs the rule|is (already )?dead|no attack on the sheet", str(refusal)):
                raise

    def standing(self):
        """With no rule for dying, it is left to the GM what 0 HP means."""
        return [who for who in self.creatures() if not who.has("down") and self.state.rules[VITALITY](who) > 0]

    def play(self):
        self.run("fight start")
        for turn in range(MOST_TURNS):
            if len({who.side for who in self.standing()}) < 2:
                break
            for key in self.state.world.whose_turn():
                self.act(key, turn)
            self.run("fight next")
        else:
            pytest.fail("Nobody falls.")
        self.run("fight end")
        self.run(f"heal {self.creatures()[0].id} 1d8")
        self.run("rest")
        state = inflate(flatten(self.state))
        left = 3 - len(state.world.parted()[1])
        assert len(table_view(state, None)["creatures"]) == len(table_view(state, ANYONE)["creatures"]) == left

    def act(self, key, turn):
        side = self.state.world.creatures[key].side
        if foes := [who.id for who in self.standing() if who.side != side]:
            foe = self.random.choice(foes)
            flags = self.random.choice(["", "", "--full", "--charge", "--flanking", "--nonlethal"])
            self.run(f"attack {key} {foe} {flags if self.state.rules.game != 'ratings' else ''}")
            self.run(f"damage {foe} {turn * 10}")  # so that a fight with no attacks ends too


def tried(base, on, off, seed):
    """Whether the mix works. If not, the refusal names a rule: the one switched, if it was one."""
    try:
        rules = assemble(switched(Config(base), on, off))
    except Refusal as refusal:
        assert set(re.findall(r"[\w-]+", str(refusal))) & ({*on, *off} if len([*on, *off]) == 1 else {*known_rules()})
        return False
    try:
        Fight(rules, seed).play()
    except BaseException as error:
        error.add_note(f"{base} with {on}, without {off}, seed {seed}")
        raise
    return True


def random_mix(base, seed):
    chance = random.Random(seed)
    usual = sorted(in_ruleset(base).keys() - in_folder("core").keys())
    others = sorted(known_rules().keys() - in_ruleset(base).keys())
    off = chance.sample(usual, chance.randint(0, min(6, len(usual))))
    on = chance.sample(others, chance.choice([0, 1, 1, 2]))
    if seed % 4 == 0:
        return on, off
    for name in on:  # it grows as it goes
        on += [need for need in known_rules()[name].needs if need in others and need not in on]
    return on, [*off, *dependents(in_ruleset(base), off)]


@pytest.mark.parametrize("base", RULESETS)
def test_each_rule_off_alone(base):
    worked = {name: tried(base, [], [name], seed) for seed, name in enumerate(in_ruleset(base))}
    assert any(worked.values())
    assert not any(worked[name] for name in in_folder("core"))


@pytest.mark.parametrize("base", ["cinematic", "shadowfinder", "ratings"])
def test_each_rule_of_another_game_on_alone(base):
    others = sorted(known_rules().keys() - in_ruleset(base).keys())
    assert {tried(base, [name], [], seed) for seed, name in enumerate(others)} == {True, False}


@pytest.mark.parametrize("base", RULESETS)
def test_random_mixes(base):
    worked = Counter(tried(base, *random_mix(base, seed), seed) for seed in range(16))
    assert worked[True] >= 2
