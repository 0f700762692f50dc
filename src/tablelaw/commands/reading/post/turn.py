"""The command that a post amounts to, and which of its rolls belong to that."""

import re
from collections.abc import Sequence

from tablelaw.campaign.play.answers import Answer
from tablelaw.campaign.storage.state import State
from tablelaw.commands.catalog import commands_of
from tablelaw.commands.fields import candidates
from tablelaw.commands.reading.post.plan import Plan, plan, points_of
from tablelaw.commands.reading.post.rolls import Placed, PostRead, read_post, skill_in
from tablelaw.commands.reading.words import named_command, read_command
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.text import slug

_FLAGS = {
    "--flanking": r"flank",
    "--charge": r"charg",
    "--power-attack": r"power-att|\bpa\b",
    "--nonlethal": "non-?lethal",
}
_ROLLS = ("attack", "save", "check", "parry")  # each begins a command of its own


def read_turn(state: State, text: str, words: Sequence[str]) -> Plan:
    """`words` name the poster, and any targets and flags; or they are the whole command."""
    known = commands_of(state.rules)
    kind, rest = named_command(known, words)
    given = read_command(known, words) if kind else None
    who = state.world.find(getattr(given, "name", "") if given else rest[0])
    skills = [slug(name) for name in candidates(state, "skill", who, ())]
    bare = _main_roll(given) if given and _main_roll(given) in _ROLLS else "attack"
    post = read_post(text, points_of(state), skills, bare)
    chosen = given or read_command(known, _words(state, who, post, rest[1:], skills))
    return plan(state, chosen, who, post, _rolls_for(_main_roll(chosen), post, slug(getattr(chosen, "skill", ""))))


def _main_roll(command: Command) -> str:
    return {Answer.key: "parry", "maneuver": "attack"}.get(command.key, command.key)


def _words(state: State, who: Creature, post: PostRead, given: list[str], skills: list[str]) -> list[str]:
    """The command that the post amounts to. What the GM gives comes last, so that it stands."""
    attacks = [each for each in post.rolls if each.label == "attack"]
    if not attacks:
        for each in post.rolls:
            if each.label == "check" and (skill := skill_in(each.roll, skills)):
                return ["check", who.id, skill, *given]
            if each.label == "save" and (save := re.search(r"(?i)\b(fort|ref|will)", each.roll.label)):
                return ["save", who.id, save[1], *given]
            if each.label == "parry":
                return ["answer", who.id, "parry", *given]
        raise Refusal("The post has no attack, save or check that is named. Give the command: paste FILE COMMAND...")
    labels = slug(" ".join(each.roll.label for each in attacks))
    weapons = [name for name in candidates(state, "weapon", who, ()) if slug(name) in labels]
    flags = [flag for flag, pattern in _FLAGS.items() if re.search(pattern, labels)]
    flags += ["--with", min(weapons, key=lambda name: (labels.index(slug(name)), -len(name)))] if weapons else []
    flags += ["--full"] * (len(attacks) > 1)
    targets = [] if given and not given[0].startswith("-") else _targets(state, who, labels, post.text, len(attacks))
    return ["attack", who.id, *targets, *flags, *given]


def _targets(state: State, who: Creature, labels: str, text: str, blows: int) -> list[str]:
    foes = [w for w in state.world.creatures.values() if w.side != who.side and not (w.hidden or w.has("down"))]
    for words in (f"-{labels}-", f"-{slug(text)}-"):
        places = {each.id: at for each in foes if (at := words.find(f"-{slug(each.name)}-")) >= 0}
        if 0 < len(places) <= blows:
            return sorted(places, key=places.__getitem__)
    if len(foes) != 1:
        raise Refusal(f"The post does not say plainly whom {who.name} attacks. Name the target after {who.id}.")
    return [foes[0].id]


def _rolls_for(main: str, post: PostRead, skill: str) -> list[Placed]:
    """Each d20 that begins a command brings along the rolls that follow it."""
    groups: list[list[Placed]] = []
    for each in post.rolls:
        if each.label in _ROLLS or not groups:
            groups.append([])
        groups[-1].append(each)
    if main not in _ROLLS:
        return [each for each in post.rolls if each.label not in _ROLLS[1:]]
    fitting = [group for group in groups if group[0].label == main]
    if main == "attack":
        return [each for group in fitting for each in group]
    named = [group for group in fitting if skill and slug(group[0].roll.label).startswith(skill)]
    if not fitting:
        raise Refusal(f"The post has no roll that is labelled as a {main}.")
    return (named or fitting)[0]
