"""How many of a foe, or which rank of it, gives the party a chosen risk."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tablelaw.analysis.simulation.encounter import (
    MAX_FIGHTERS,
    Tactics,
    after,
    encounter_of,
    ids_of,
    kind_of,
    of_the_day,
    overrule_like,
    overrules,
    sides_of,
    unnumbered,
)
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.summary import about
from tablelaw.analysis.simulation.trials import Search, Trial
from tablelaw.analysis.tactics.assumptions import is_lethal
from tablelaw.campaign.storage.state import State
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.core.creatures.fiat import Review
from tablelaw.rules.core.creatures.roster import Add
from tablelaw.rules.core.steps import RANKS
from tablelaw.rules.core.time.turns import FightEnd
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import listed, pick

RISKS = {"defeat": "that the party loses", "drop": "that a PC drops", "death": "that a PC dies"}
VARIED = ("count", "rank", "both")
_OBJECTIONS = {"minion": "a foe above the party's level is no minion", "lost": "the party loses most such fights"}


def tune(
    state: State, risk: float, runner: Runner, tactics: Tactics, of: str = "drop", foe: str = "", vary: str = "count"
) -> dict[str, Any]:
    """The foe and all that are like it are replaced by fresh ones. Everyone else stays as they are."""
    of, vary = pick(of, RISKS, "risk"), pick(vary, VARIED, "thing to vary called")
    if not 0 < risk < 1:
        raise Refusal("The risk must be more than 0% and less than 100%.")
    if of == "death" and not is_lethal(state.rules):
        raise Refusal("Under these rules nobody dies unless the GM says so.", "Give drop or defeat for {--of}.")
    if vary != "count" and not state.rules[RANKS]:
        raise Refusal("These rules have no ranks.", "Switch on the rule ranks with {rules on}.")
    present = of_the_day(state.world, tactics.day)
    model = _model(present, foe)
    place = {key: number for number, leg in enumerate(tactics.day) for key in leg.ids}
    varied = {
        who.id for who in present if (_likeness(who), place.get(who.id)) == (_likeness(model), place.get(model.id))
    }
    others = {who.id for who in present} - varied
    ended = after(state, FightEnd()) if state.world.fight else state
    rest = {key: who for key, who in ended.world.creatures.items() if key in others}
    base = State(replace(ended.world, creatures=rest), state.rules)
    sheet = replace(model.sheet, name=unnumbered(model.name), side=model.side)
    unaware = ids_of(state, tactics.unaware)
    surprised = MAX_FIGHTERS if varied.issubset(unaware) else len(varied.intersection(unaware))  # of the copies
    ranks = [sheet.rank] if vary == "count" else [None, *state.rules[RANKS]]
    beside = [key for key in rest if not place or place.get(key) in (None, place[model.id])]
    trials: list[Trial] = []
    for rank in ranks:
        search = Search(len(varied)) if vary == "rank" else Search(1, max(1, MAX_FIGHTERS - len(beside)))
        for count in search:
            if runner.stopped:
                break
            tried = _with_copies(base, model, replace(sheet, rank=rank), count)
            copies = [key for key in tried.world.creatures if key not in rest]
            caught = (*(key for key in unaware if key in rest), *copies[:surprised])
            day = [
                replace(leg, ids=(*(key for key in leg.ids if key in rest), *copies * (model.id in leg.ids)))
                for leg in tactics.day
            ]
            trial = Trial(encounter_of(tried, replace(tactics, unaware=caught, day=tuple(day))), count, rank, of, risk)
            trial.fight(runner)
            if trial.results.fights:
                trials.append(trial)
                search.too_many = trial.found[of].value > risk
    runner.require(trials)
    trials.sort(key=lambda trial: (ranks.index(trial.rank), trial.count))
    outclassed = model.stats["level"] > max(who.stats["level"] for who in present if who.side == sides_of(present)[0])

    def objection(trial: Trial) -> str | None:
        demoted = trial.rank == "minion" != sheet.rank and outclassed
        lost = of != "defeat" and trial.found["defeat"].value > max(risk, 0.5)
        return _OBJECTIONS["minion"] if demoted else _OBJECTIONS["lost"] if lost else None

    best = _nearest(trials, runner, objection)
    found = best.found[of]._asdict()
    following = next((each for each in trials if (each.rank, each.count) == (best.rank, best.count + 1)), None)
    report: dict[str, Any] = about(best.encounter, runner) | {
        "foe": sheet.name,
        "of": of,
        "risk": risk,
        "count": best.count,
        "rank": best.rank,
        "found": found,
        "trials": [trial.data() | {"objection": objection(trial)} for trial in trials],
        "reached": not objection(best) and _is_near(found, risk),
        "one_more": following and following.change_from(best)._asdict(),
    }
    if len(tactics.day) > 1:
        report["assumptions"].append(
            f"The risk is the whole day's, and only {tactics.day[place[model.id]].name} varies."
        )
    report["assumptions"].append(
        f"The foes that are counted are fresh copies of {model.name}, with no damage, conditions or other effects."
        + " A figure that the GM has set keeps its difference from the rules' own." * bool(overrules(model))
    )
    if 0 < surprised < MAX_FIGHTERS:
        report["assumptions"].append(f"Surprise catches no more than {surprised} of the copies.")
    if namesakes := [rest[key].name for key in beside if unnumbered(rest[key].name) == sheet.name]:
        report["assumptions"].append(f"Not counted, and in every fight as well: {listed(namesakes)}.")
    return report


def _is_near(found: dict[str, float], risk: float) -> bool:
    """Within its interval, or off by no more than half the way to 0% or to 100%."""
    return found["low"] <= risk <= found["high"] or abs(found["value"] - risk) <= min(risk, 1 - risk) / 2


def _nearest(trials: list[Trial], runner: Runner, objection: Callable[[Trial], object]) -> Trial:
    """The answer gets all the fights, and each rival goes on until it is plainly farther off.

    If there is an objection to every one, the answer is the easiest.
    """
    while True:
        sensible = [each for each in trials if not objection(each)]
        best = min(sensible, key=_distance) if sensible else max(trials, key=_ease)
        margin = _distance(best)[0]
        rivals = [each for each in trials if not (objection(each) or each.beyond(margin) or _outdone(each, trials))]
        unfinished = next((each for each in (best, *rivals) if each.results.fights < runner.fights), None)
        if unfinished is None or runner.stopped:
            return best
        unfinished.fight(runner, 1 if unfinished is best else margin)


def _ease(trial: Trial) -> tuple[float, float]:
    return -trial.found["defeat"].value, trial.found["health"].value


def _outdone(trial: Trial, trials: list[Trial]) -> bool:
    """Whether another number of the same rank lies between it and the risk."""
    over = trial.found[trial.of].value > trial.risk
    alike = [each for each in trials if each.rank == trial.rank and (each.found[each.of].value > each.risk) == over]
    return any(each.count < trial.count if over else each.count > trial.count for each in alike)


def _distance(trial: Trial) -> tuple[float, float]:
    """Of fights that are equally too safe the hardest is nearest, and of those equally too risky the easiest."""
    excess, health = trial.found[trial.of].value - trial.risk, trial.found["health"].value
    return abs(excess), -health if excess > 0 else health


def _likeness(who: Creature) -> object:
    return kind_of(who), who.side


def _with_copies(base: State, model: Creature, sheet: Sheet, count: int) -> State:
    state = after(base, Add((sheet,), count))
    for who in state.world.creatures.values():
        if who.id not in base.world.creatures:
            overrule_like(who, model)
    return after(state, Review())


def _model(present: list[Creature], typed: str) -> Creature:
    foes = [who for who in present if who.side != sides_of(present)[0]]
    if not foes:
        raise Refusal("There is no foe to vary.", "Add one to the campaign, or name its sheet with {--add}.")
    if typed[-1:].isdigit():
        return World({who.id: who for who in foes}).find(typed)
    names = list(dict.fromkeys(unnumbered(who.name) for who in foes))
    if not typed and len(names) > 1:
        raise Refusal(f"The foe to vary could be {listed(names, 'or')}.", "Say which with {--foe}.")
    name, alike = pick(typed, names, "foe") if typed else names[0], Counter(map(_likeness, foes))
    # A shared name means the commonest of those who bear it, and not their chief.
    return max((who for who in foes if unnumbered(who.name) == name), key=lambda who: alike[_likeness(who)])
