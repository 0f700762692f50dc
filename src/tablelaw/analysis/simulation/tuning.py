"""How many of a foe, or which rank of it, gives the party a chosen risk."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tablelaw.analysis.simulation.encounter import (
    MAX_FIGHTERS,
    Tactics,
    after,
    encounter_of,
    fighters,
    ids_of,
    kind_of,
    overrule_like,
    overrules,
    sides_of,
    unnumbered,
)
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.analysis.simulation.summary import about, measures
from tablelaw.analysis.tactics.assumptions import is_lethal
from tablelaw.campaign.storage.state import State
from tablelaw.engine.creature import Creature
from tablelaw.engine.world import World
from tablelaw.errors import Refusal
from tablelaw.rules.core.fiat import Review
from tablelaw.rules.core.roster import Add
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
    present = fighters(state.world)
    model = _model(present, foe)
    others = {who.id for who in present if _likeness(who) != _likeness(model)}
    ended = after(state, FightEnd()) if state.world.fight else state
    rest = {key: who for key, who in ended.world.creatures.items() if key in others}
    base = State(replace(ended.world, creatures=rest), state.rules)
    sheet = replace(model.sheet, name=unnumbered(model.name), side=model.side)
    unaware, varied = ids_of(state, tactics.unaware), {who.id for who in present} - others
    surprised = MAX_FIGHTERS if varied.issubset(unaware) else len(varied.intersection(unaware))  # of the copies
    ranks = [sheet.rank] if vary == "count" else [None, *state.rules[RANKS]]
    trials: list[dict[str, Any]] = []
    for rank in ranks:
        search = _Search(len(varied)) if vary == "rank" else _Search(1, max(1, MAX_FIGHTERS - len(rest)))
        for count in search:
            if runner.stopped:
                break
            tried = _with_copies(base, model, replace(sheet, rank=rank), count)
            copies = [key for key in tried.world.creatures if key not in rest]
            caught = (*(key for key in unaware if key in rest), *copies[:surprised])
            encounter = encounter_of(tried, replace(tactics, unaware=caught))
            runner.planned = runner.done + runner.fights
            if (results := runner.run(encounter)).fights:
                found = {name: each._asdict() for name, each in measures(results, encounter.party).items()}
                trials.append({"count": count, "rank": rank, "fights": results.fights, "measures": found})
                search.too_many = found[of]["value"] > risk
    runner.require(trials)
    trials.sort(key=lambda trial: (ranks.index(trial["rank"]), trial["count"]))
    outclassed = model.stats["level"] > max(who.stats["level"] for who in present if who.side == sides_of(present)[0])
    for trial in trials:
        demoted = trial["rank"] == "minion" != sheet.rank and outclassed
        lost = of != "defeat" and trial["measures"]["defeat"]["value"] > max(risk, 0.5)
        trial["objection"] = _OBJECTIONS["minion"] if demoted else _OBJECTIONS["lost"] if lost else None
    best = min(trials, key=lambda trial: (bool(trial["objection"]), _distance(trial["measures"], of, risk)))
    wanted = {"foe": sheet.name, "of": of, "risk": risk, "count": best["count"], "rank": best["rank"]}
    report: dict[str, Any] = about(encounter, runner) | wanted | {"found": best["measures"][of], "trials": trials}
    report["reached"] = not best["objection"] and _is_near(best["measures"][of], risk)
    report["assumptions"].append(
        f"The foes that are counted are fresh copies of {model.name}, with no damage, conditions or other effects."
        + " A figure that the GM has set keeps its difference from the rules' own." * bool(overrules(model))
    )
    if 0 < surprised < MAX_FIGHTERS:
        report["assumptions"].append(f"Surprise catches no more than {surprised} of the copies.")
    if namesakes := [who.name for who in rest.values() if unnumbered(who.name) == sheet.name]:
        report["assumptions"].append(f"Not counted, and in every fight as well: {listed(namesakes)}.")
    return report


def _is_near(found: dict[str, float], risk: float) -> bool:
    """Within its interval, or off by no more than half the way to 0% or to 100%."""
    return found["low"] <= risk <= found["high"] or abs(found["value"] - risk) <= min(risk, 1 - risk) / 2


def _distance(found: dict[str, dict[str, float]], of: str, risk: float) -> tuple[float, float]:
    """Of fights that are equally too safe the hardest is nearest, and of those equally too risky the easiest."""
    excess, health = found[of]["value"] - risk, found["health"]["value"]
    return abs(excess), -health if excess > 0 else health


def _likeness(who: Creature) -> object:
    return kind_of(who), who.side


def _with_copies(base: State, model: Creature, sheet: Sheet, count: int) -> State:
    state = after(base, Add((sheet,), count))
    for who in state.world.creatures.values():
        if who.id not in base.world.creatures:
            overrule_like(who, model)
    return after(state, Review())


class _Search:
    """Doubles the count until it is too many, and then halves the gap. Set `too_many` after each."""

    def __init__(self, least: int, most: int = 0) -> None:
        self.least, self.most, self.too_many = least, most or least, False

    def __iter__(self) -> Iterator[int]:
        low, high, count = self.least - 1, self.most + 1, self.least
        while high - low > 1:
            yield count
            low, high = (low, count) if self.too_many else (count, high)
            count = (low + high) // 2 if high <= self.most else min(2 * count, self.most)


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
