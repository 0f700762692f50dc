"""How things stand, in a line for each creature and a line for whose move it is."""

from tablelaw.campaign.storage.state import State
from tablelaw.engine.figures import Figure, figures
from tablelaw.engine.state.creature import Creature
from tablelaw.rules.core.story.news import worth_naming
from tablelaw.rules.core.time.turns import done_with_turn, owed
from tablelaw.text import listed
from tablelaw.views.posts.questions import choice_line
from tablelaw.views.projection import ANYONE, Viewer, conditions, health, is_open, questions_view, visible, whereabouts


def written(figure: Figure) -> str:
    """A figure's value, without its label."""
    if figure.words:
        return figure.words
    if isinstance(figure.value, list):
        return ", ".join(map(str, figure.value))
    if figure.value is None:
        return "—"
    value = f"{figure.value:+}" if figure.signed else str(figure.value)
    return value if figure.maximum is None else f"{value}/{figure.maximum}"


def in_brief(who: Creature, bars: bool = True) -> list[str]:
    chosen = [each for each in figures(who) if each.label and (bars if each.bar else each.brief)]
    return [f"{each.label} {written(each)}" for each in chosen]


def condition_list(state: State, who: Creature, viewer: Viewer) -> list[str]:
    """With the rounds left, where the viewer may know them."""
    names = worth_naming(who, conditions(who, viewer))
    left = {
        each.name: each.ends.round - state.world.clock for each in who.effects if each.ends and each.ends.edge != "turn"
    }
    timed = left if is_open(who, viewer) else {}
    return [f"{name} ({_short(timed[name])})" if timed.get(name, 0) > 0 else name for name in names]


def _short(rounds: int) -> str:
    return f"{rounds}r" if rounds < 30 else f"{rounds // 10}m" if rounds < 1800 else f"{rounds // 600}h"


def status_line(state: State, who: Creature, viewer: Viewer) -> str:
    if who.has("dead"):
        return "dead"
    figures_or_words = ", ".join(in_brief(who)) if is_open(who, viewer) else ""
    parts = [figures_or_words or health(who), ", ".join(condition_list(state, who, viewer))]
    return "; ".join(filter(None, [*parts, place_of(state, who, viewer)]))


def place_of(state: State, who: Creature, viewer: Viewer) -> str:
    place = whereabouts(state, who, viewer)
    return f"at {place['square']}" + f", {place['height']} feet up" * bool(place["height"]) if place["square"] else ""


def in_order(state: State, viewer: Viewer) -> list[Creature]:
    """By turn in a fight, with bystanders last; and otherwise by side."""
    seen, fight = visible(state, viewer), state.world.fight
    places, sides = fight.members if fight else [], [who.side for who in seen]
    return sorted(
        seen, key=lambda who: (places.index(who.id) if who.id in places else len(places), sides.index(who.side))
    )


def round_name(state: State) -> str:
    world = state.world
    return "" if world.fight is None else f"Round {world.round}" if world.round else "Surprise round"


def whose_move(state: State, viewer: Viewer) -> list[str]:
    """Who is up, and who owes an answer."""
    lines = []
    if state.world.fight:
        seen, waited_for, finished = in_order(state, viewer), owed(state.world), done_with_turn(state.world)
        up = listed(who.name for who in seen if who in waited_for)
        done = listed(who.name for who in seen if who.id in finished and is_open(who, viewer))
        said = [f"Up: {up or 'the GM'}."] * bool(up or not done) + [f"Done: {done}."] * bool(done)
        lines.append(" ".join([f"{round_name(state)}.", *said]))
    for question in questions_view(state, state.questions(), viewer):
        lines.append(f"Waiting for {question['who']}: {question['prompt']}")
        lines += [f"· {choice_line(option)}" for option in question["options"]]
    return lines


def what_is_owed(state: State) -> list[str]:
    """A line for each player who has a question to answer or a turn to take; or else one for the GM."""
    debts: dict[str, list[str]] = {}
    questions = questions_view(state, state.questions(), ANYONE)
    for question in [each for each in questions if each["player"]]:
        choices = listed([*question["choices"][1:], *question["choices"][:1]], "or")
        debts.setdefault(question["player"], []).append(f"{question['prompt'] or ''} ({choices})".strip())
    when = f"in {'the ' * (not state.world.round)}{round_name(state).lower()}"
    up = [who for who in in_order(state, ANYONE) if who in owed(state.world)]
    for player in dict.fromkeys(who.player for who in up if who.player):
        names = [who.name for who in up if who.player == player]
        debts.setdefault(player, []).append(f"{listed(names)} {'are' if names[1:] else 'is'} up {when}.")
    lines = [f"{player}: {' '.join(each)}" for player, each in debts.items()]
    if any(not each["player"] for each in questions):
        return [*lines, "The GM has a ruling to make."]
    return lines or [f"The GM is up {when}."] * bool(state.world.fight)
