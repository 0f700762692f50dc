import re
from collections.abc import Iterator, Sequence
from typing import Any

import click

from tablelaw.campaign.pasted import Plan, plan, play, points_of, rehearse
from tablelaw.campaign.pasted_post import Placed, PostRead, read_post, skill_in
from tablelaw.campaign.play.answers import Answer
from tablelaw.campaign.storage.state import State
from tablelaw.cli.play import play_options, reply_to
from tablelaw.cli.retyped import PASSES_FLAGS_ON, confirmed, named_command, read_command, written
from tablelaw.cli.session import Reply, Session, example, replies
from tablelaw.engine.commands import Command
from tablelaw.engine.creature import Creature
from tablelaw.errors import Refusal
from tablelaw.text import listed, read_file, slug
from tablelaw.views.forms import candidates, commands_of

GROUP = "Fight"
_FLAGS = {
    "--flanking": r"flank",
    "--charge": r"charg",
    "--power-attack": r"power-att|\bpa\b",
    "--nonlethal": "non-?lethal",
}
_ROLLS = ("attack", "save", "check", "parry")  # each begins a command of its own


@click.command("paste", context_settings=PASSES_FLAGS_ON, epilog=example("paste post.txt ayla brute --flanking"))
@click.argument("file", type=click.Path(allow_dash=True))
@click.argument("words", nargs=-1, required=True, type=click.UNPROCESSED, metavar="NAME [TARGET]... [FLAGS] | COMMAND")
@click.option("--yes", is_flag=True, help="Play it. Otherwise this only shows how its dice are matched.")
@play_options
@replies
def command(
    session: Session,
    file: str,
    words: Sequence[str],
    yes: bool,
    dice: Sequence[str],
    orders: Sequence[str],
    force: bool,
) -> Reply:
    """Play a turn from a player's forum post, in FILE or on standard input (-), with the dice that it shows.

    Name the poster, and the attack, save or check is read from the post; or give the whole command.
    A bonus that is not the sheet's is flagged. Points that the post does not spend are passed.
    """
    campaign = session.campaign
    state = campaign.state()
    known = commands_of(state.rules)
    kind, rest = named_command(known, words)
    given = read_command(known, words) if kind else None
    who = state.world.find(getattr(given, "name", "") if given else rest[0])
    skills = [slug(name) for name in candidates(state, "skill", who, ())]
    bare = _main_roll(given) if given and _main_roll(given) in _ROLLS else "attack"
    post = read_post(read_file(file), points_of(state), skills, bare)
    chosen = given or read_command(known, _words(state, who, post, rest[1:], skills))
    planned = plan(state, chosen, who, post, _rolls_for(_main_roll(chosen), post, slug(getattr(chosen, "skill", ""))))
    view = _view(planned, post)
    if not yes:
        view["notes"] = rehearse(campaign, planned, dice, orders, force)
        preview = "\n".join([*_lines(view), *(f"! {note}" for note in view["notes"])])
        if not confirmed(session, preview):
            return Reply(view, f"{preview}\nThis is a preview, and nothing has changed. Add --yes to play it.")
    outcome = play(campaign, planned, dice, orders, force)
    outcome.notes += post.flags
    outcome.notes += [f"Not used: {_roll(each)}" for each in view["matched"] if not each["dice"]]
    reply = reply_to(session, outcome)
    return reply._replace(data=view | reply.data | {"applied": True})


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


def _view(planned: Plan, post: PostRead) -> dict[str, Any]:
    return {
        "applied": False,
        "command": written(planned.command),
        "matched": [
            {
                "label": roll.label,
                "expression": roll.expression,
                "faces": roll.faces,
                "total": roll.total,
                "dice": [each.partition("=")[0] for each in dice],
            }
            for roll, dice in planned.matches
        ],
        "spends": [each._asdict() for each in planned.spends],
        "flags": post.flags,
    }


def _roll(matched: dict[str, Any]) -> str:
    faces = f" ({', '.join(map(str, matched['faces']))})" if matched["faces"] else ""
    return f"{matched['label'] or 'unlabelled'}: {matched['expression']}{faces} = {matched['total']}"


def _lines(view: dict[str, Any]) -> Iterator[str]:
    yield f"Read as: {view['command']}"
    uses = [listed(each["dice"]) or "not used" for each in view["matched"]]
    yield from (
        f"  {use:{max(map(len, uses))}}  {_roll(each)}" for use, each in zip(uses, view["matched"], strict=True)
    )
    spends = [f"{each['point']} on {each['label']} {each['blow'] or ''}".strip() for each in view["spends"]]
    yield f"Spends: {listed(spends) or 'none'}. Standing orders hold, and all else is passed."
    yield from (f"! {flag}" for flag in view["flags"])
