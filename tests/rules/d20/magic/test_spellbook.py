import random
from collections import Counter
from pathlib import Path

import pytest
from msgspec import json
from support import creature

from tablelaw.engine.state.effects import Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assembled
from tablelaw.rules.d20.magic.commands import Cast, castable
from tablelaw.rules.d20.magic.spellbook import SPELLS, check_spell, scaled
from tablelaw.views.log import log_view


@pytest.mark.parametrize(
    ("text", "level", "worked_out"),
    [
        ("{cl, max 10}d6", 12, "10d6"),
        ("1d8+{CL,max 5}", 3, "1d8+3"),
        ("+{1 + cl/3, min 2, max 5} luck ac", 1, "+2 luck ac"),
        ("{(cl + 1)/4}", 7, "2"),
        ("{cl – 1}", 7, "6"),
    ],
)
def test_formulas(text, level, worked_out):
    assert scaled(text, {"cl": level}) == worked_out


def state_of(game):
    return game._campaign.state()


class Seeded(Table):
    dice = random.Random(1)

    def roll(self, dice, label, who):
        return dice.sample(self.dice.random)


class Forced(Seeded):
    def forbid(self, reason, rule):
        pass


@pytest.mark.parametrize(("ruleset", "names"), [("cinematic", "nyra raider tusker"), ("shadowfinder", "kest scuttler")])
def test_every_shipped_spell_is_sound_and_leaves_creatures_that_can_be_stored(new_game, ruleset, names):
    state = state_of(new_game(ruleset, names))
    for name, spell in state.rules[SPELLS].items():
        check_spell(state.rules, name, spell)
        world = state.world.copy()
        caster, *foes = world.creatures.values()
        foe = foes[-1 if spell.weapon == "natural" else 0]
        targets = () if spell.summons else (caster.id if spell.targets == "self" else foe.id,)
        at = spell.choices[0] if spell.choices else ""
        Forced(world, state.rules).perform(Cast(caster.id, name, targets, at=at, free=True, caster_level=9))
        for who in world.creatures.values():
            assert len(json.decode(json.encode(who.effects), type=tuple[Effect, ...])) == len(who.effects), name


def test_the_manual_says_how_many_spells_are_played(new_game):
    played = Counter(spell.played for spell in state_of(new_game("cinematic")).rules[SPELLS].values())
    said = f"{played.total():,} spells that are listed, {played['full']} are played in full and {played['partly']} in"
    assert said in (Path(__file__).parents[4] / "docs/magic.md").read_text("utf-8")


def test_naming_a_casters_spells_parses_none(new_game):
    assembled.cache_clear()
    (nyra,) = state_of(new_game("pf1", "nyra")).world.creatures.values()
    assert {"fireball", "wish"} <= set(castable(nyra))
    assert "bless" not in castable(nyra)
    assert not nyra.stats.rules[SPELLS]._read


def test_a_rules_file_adds_and_replaces_spells(new_game, tmp_path):
    file = tmp_path / "house.toml"
    good = """
        extends = "pf1"
        [spells."Frost Nova"]
        levels = { wizard = 2 }
        targets = "area"
        damage = "{cl/2, max 4}d8"
        type = "Cold"
        save = "fort"
        on_save = "partial"
        conditions = ["entangled"]
        duration = "{mod}r"
        [spells.fireball]
        damage = "7"
    """
    file.write_text(good)
    game = new_game(file, "nyra tusker")
    game.play("cast nyra frost tusker --dice save=5 --dice damage=1,1,1,1", "cast nyra fireball tusker", "wait 3r")
    assert (game["tusker"]["hp"], game["tusker"]["conditions"]) == (57, ["frost nova", "entangled"])
    for right, wrong in (("{cl/2, max 4}", "{cl/2, most 4}"), ("entangled", "tangled"), ("Cold", "ice"), ("}r", "}x")):
        file.write_text(good.replace(right, wrong))
        with pytest.raises(Refusal, match=r"(?i)frost nova"):
            new_game(file)
        (tmp_path / "game-1").rename(tmp_path / f"refused-{len(wrong)}")


def test_players_learn_nothing_of_a_foes_magic_or_a_hidden_target(new_game):
    def seen(*secrets):
        game = new_game("cinematic", "nyra gate-warder")
        game.add(creature("raider"), "--hidden")
        game.play(
            *secrets, "drink warder barkskin", "cast warder fireball nyra raider --dice damage=total:20 --dice save=1,1"
        )
        game.play("cast nyra slow warder --dice check=1")
        return str(log_view(game._campaign, "player-eleven"))

    told = seen("set warder sr=21")
    assert "casts fireball on Nyra." in told
    assert "Raider" not in told
    assert told == seen("set warder sr=25 caster_level=9 abilities.cha=20 potions.barkskin=3")


def test_a_player_casts_for_their_own_character(new_game):
    game = new_game("cinematic", "tam tusker")
    outcome = game._campaign.submit(Cast("tam", "fireball", wand=True, preview=True), player="player-six")
    assert "Use Magic Device DC 20" in outcome.notes[0]


@pytest.mark.parametrize(
    ("level", "strength", "will", "rounds", "tired"),
    [(11, 16, 6, 24, True), (17, 16, 8, 36, False), (20, 18, 10, 42, False)],
)
def test_greater_rages(new_game, level, strength, will, rounds, tired):
    game = new_game("pf1")
    game.add(f'name = "Ulf"\nclasses = {{ barbarian = {level} }}\nfeats = ["Extra Rage"]')
    game.play("use ulf rage")
    ulf = game["ulf"]
    assert (ulf["abilities"]["str"], ulf["saves"]["will"], ulf["rounds"]["rage_max"]) == (strength, will, rounds + 6)
    game.play("use ulf rage --off")
    assert ("fatigued" in game["ulf"]["conditions"]) == tired


@pytest.mark.parametrize(
    ("sheet", "saved", "failed"),
    [
        ("classes = { monk = 9 }", 0, 5),
        ('classes = { rogue = 9 }\narmor = "breastplate"', 5, 10),
        ('classes = { ranger = 9 }\narmor = "breastplate"', 0, 10),
        ('classes = { expert = 9 }\nspecial = ["evasion"]', 0, 10),
        ('classes = { expert = 9 }\nimmune = ["magic"]', 0, 0),
    ],
)
def test_who_escapes_a_fireball(new_game, sheet, saved, failed):
    game = new_game("pf1", "nyra")
    game.add(f'name = "Quick"\nhp = 50\n{sheet}')
    for die, left in ((20, 50 - saved), (1, 50 - saved - failed)):
        game.play(f"cast nyra fireball quick --dice save={die} --dice damage=total:10")
        assert game["quick"]["hp"] == left


def test_a_toggle_with_a_bad_modifier_is_refused_when_added(new_game):
    with pytest.raises(Refusal, match="In Bo's hum"):
        new_game("pf1").add('name = "Bo"\nclasses = { bard = 1 }\ntoggles = { hum = { modifiers = ["+1 charm"] } }')
