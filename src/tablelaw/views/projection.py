"""The one projection of a campaign that every output is made from. Whatever it leaves out stays secret.

A viewer is None for the GM, a player's name, or ANYONE for what all players may know.
"""

from typing import Any

from msgspec.structs import asdict

from tablelaw.campaign.campaign import Outcome
from tablelaw.campaign.play.answers import asked_of, player_of
from tablelaw.campaign.records import Entry, Question, Shown
from tablelaw.campaign.storage.state import State
from tablelaw.engine.figures import figures
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.steps import VITALITY
from tablelaw.rules.core.story.news import noticed
from tablelaw.rules.core.time.durations import write_span
from tablelaw.rules.core.time.turns import acting, owed
from tablelaw.rules.map.squares import is_masked, name_of

Viewer = str | None
ANYONE = ""
_HEALTH = ((1, "unhurt"), (0.75, "scratched"), (0.5, "hurt"), (0.25, "badly hurt"))


def visible(state: State, viewer: Viewer) -> list[Creature]:
    return [who for who in state.world.creatures.values() if viewer is None or not who.hidden]


def is_open(who: Creature, viewer: Viewer) -> bool:
    """Whether the viewer may know its statistics."""
    return viewer is None or who.player is not None


def health(who: Creature) -> str:
    if who.has("down"):
        return "dead" if who.has("dead") else "down"
    share = who.stats.rules[VITALITY](who)
    return next((word for least, word in _HEALTH if share >= least), "barely standing")


def conditions(who: Creature, viewer: Viewer) -> list[str]:
    return [name for name in who.stats.conditions if viewer is None or noticed(who, name)]


def whereabouts(state: State, who: Creature, viewer: Viewer) -> dict[str, Any]:
    """To a player, one who is behind a mask is off the map."""
    grid = state.world.grid
    if grid is None or who.square is None or (viewer is not None and is_masked(grid, who)):
        return {"square": None, "height": 0}
    return {"square": name_of(who.square), "height": who.height}


def creature_view(state: State, who: Creature, viewer: Viewer) -> dict[str, Any]:
    view: dict[str, Any] = {"name": who.name, "side": who.side, "looks": health(who)}
    view |= {"conditions": conditions(who, viewer), **whereabouts(state, who, viewer)}
    if not is_open(who, viewer):
        return view
    owner = next((each for each in visible(state, viewer) if each.id == who.owner), None) if who.owner else None
    view |= {"id": who.id, "player": who.player, "owner": owner and owner.name, "hidden": who.hidden}
    for figure in figures(who):
        *outer, key = figure.key.split(".", 1)
        place = view.setdefault(outer[0], {}) if outer else view
        place[key] = figure.value
        if figure.maximum is not None:
            place[f"{key}_max"] = figure.maximum
    view["effects"] = [
        {
            "name": effect.name,
            "modifiers": [str(modifier) for modifier in effect.modifiers],
            "rounds": effect.ends and max(0, effect.ends.round - state.world.clock),
        }
        for effect in who.effects
        if not effect.quiet
    ]
    decisions = [each for each in state.rules.decisions_of(who).values() if viewer is None or not each.rulings]
    view["orders"] = {each.name: str(who.orders.get(each.name) or each.usual(who.pc)) for each in decisions}
    return view


def questions_view(
    state: State, questions: list[Question], viewer: Viewer, relayed: bool = False
) -> list[dict[str, Any]]:
    """Players see one another's questions. Of the GM's they see only those that hold up one of their own.

    A question that is `relayed` to its player has that player's advice on a die, since the GM's gives the outcome away.
    """
    views = []
    for question in questions:
        who, player = state.world.creatures.get(question.who), player_of(state, question)
        if viewer is not None and (who is None or who.player is None):
            continue
        shown = viewer is None or player is not None
        advised = player if relayed and viewer is None and question.on_a_die else viewer
        choices, advice = (question.choices, _advice(state, question, advised)) if shown else ((), {})
        views.append(
            {
                "id": question.id if shown else None,
                "who": asked_of(state, question),
                "player": player,
                "prompt": (question.prompt.text if viewer is None else question.prompt.public)
                if shown
                else "A ruling.",
                "choices": [choice.name for choice in choices],
                "options": [asdict(choice) | {"advice": advice.get(choice.name)} for choice in choices],
                "default": question.default if shown else None,
                "asked": question.asked,
            }
        )
    return views


def _advice(state: State, question: Question, viewer: Viewer) -> dict[str, str]:
    from tablelaw.analysis.exact.advice import advise  # only a question pays for the exact odds

    return advise(state, question, viewer)


def table_view(state: State, viewer: Viewer) -> dict[str, Any]:
    world, seen = state.world, {who.id: who for who in visible(state, viewer)}
    turns = (
        [[seen[key].name for key in turn.members if key in seen] for turn in world.fight.turns] if world.fight else []
    )
    return {
        "rules": state.rules.config.title or state.rules.config.base,
        "clock": world.clock,
        "time": write_span(world.clock),
        "round": world.round if world.fight else None,
        "order": [names for names in turns if names],
        "turn": [seen[key].name for key in world.whose_turn() if key in seen],
        "acting": [who.name for who in acting(world) if who.id in seen],
        "owed": [who.name for who in owed(world) if who.id in seen],
        "waiting": questions_view(state, state.questions(), viewer),
        "creatures": [creature_view(state, who, viewer) for who in seen.values()],
        "purse": world.tally.get("purse", 0),
    }


def story(entry: Entry, viewer: Viewer) -> list[str]:
    return [text for event in entry.events if (text := event.text if viewer is None else event.public)]


def rolls_view(rolls: list[Shown], viewer: Viewer) -> list[dict[str, Any]]:
    return [
        {
            "label": roll.label,
            "who": roll.who,
            "faces": roll.faces if viewer is None or roll.seen == "all" else None,
            "total": roll.total,
            "success": roll.success,
        }
        for roll in rolls
        if viewer is None or roll.seen != "nothing"
    ]


def outcome_view(outcome: Outcome, viewer: Viewer) -> dict[str, Any]:
    view = {
        "events": story(outcome.entry, viewer),
        "rolls": rolls_view(outcome.entry.rolls, viewer),
        "waiting": questions_view(outcome.state, outcome.waiting, viewer, relayed=True),
        "notes": outcome.notes,
    }
    return view | ({"entry": outcome.entry.id or None, **outcome.reported} if viewer is None else {})
