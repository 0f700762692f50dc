"""What a report of simulated fights says."""

from collections.abc import Container
from typing import Any

from tablelaw.analysis.simulation.comparison import FEWEST
from tablelaw.analysis.simulation.encounter import unnumbered
from tablelaw.analysis.simulation.summary import MEASURES
from tablelaw.analysis.simulation.tuning import RISKS
from tablelaw.text import counted, listed
from tablelaw.views.reports.charts import Bar, Bars, Grid, Histogram, Part, Report, percent
from tablelaw.views.reports.files import ENDS, HEADINGS
from tablelaw.views.reports.odds import share_bar

Data = dict[str, Any]
SETTLED = 0.99  # a side that wins this often could gain little by what was left out
THREATS = 6  # that are drawn
NAMED = 4  # of what was left out, beside the headline


def simulation_report(data: Data) -> Report:
    """From `analysis.simulation.simulate`."""
    measures, party, fights = data["measures"], data["party"], data["fights"]
    unit = _unit(data)
    lethal = data["lethal"] or any(who["die"] for who in data["creatures"])
    bars = [
        share_bar(f"the {side} win", share, *data["win_interval"][side], tone="good" if side == party else "bad")
        for side, share in data["win"].items()
    ]
    if stalemates := data["stalemates"]:
        bars.append(Bar("nobody wins", stalemates / fights, f"{percent(stalemates / fights)} ({stalemates:,})"))
    bars += [share_bar(MEASURES[name], **measures[name]) for name in ("drop", "death")[: 1 + lethal]]
    creatures = sorted(data["creatures"], key=lambda who: list(data["win"]).index(who["side"]))
    fates = [
        [
            who["name"],
            *map(percent, (who["drop"], *[who["die"]] * lethal, who["health"])),
            _mean(who["spent"]),
            _mean(who["actions"]),
        ]
        for who in creatures
    ]
    parts: list[Part] = [
        Bars("Outcomes, with 95% intervals", bars),
        *_day(data["day"]),
        Grid(
            f"Each creature, in a mean {unit}",
            ["", "drops", *["dies"] * lethal, "health left", "spends", "does"],
            fates,
            (0, 3 + lethal, 4 + lethal),
        ),
        *_threats(data["threats"]),
        Histogram(f"Length of the {unit}", "rounds", {"": {int(n): share for n, share in data["rounds"].items()}}),
    ]
    lead = (
        f"The {party} win {'every fight ' * (unit == 'day')}{percent(data['win'][party])} of the time, and a "
        f"{unit} takes {measures['rounds']['value']:.1f} rounds on average. A PC drops in "
        f"{percent(measures['drop']['value'])} of {unit}s"
        + f", and one dies in {percent(measures['death']['value'])}" * lethal
        + "."
    )
    for worst in data["threats"][:1]:
        lead += f" The most harm comes from {worst['foe']}'s {worst['power']}: {worst['share']:.0%} of the whole."
    unsettled = {unnumbered(who["name"]) for who in creatures if data["win"][who["side"]] < SETTLED}
    lead += _caveat(data, unsettled)
    notable = listed(f"the {title} is number {number}" for title, number in data["notable"].items())
    notes = [f"Of the {unit}s, {notable}.", *_notes(data)]
    tip = f"To read a {unit}, add --seed {data['seed']} --replay NUMBER."
    notes += ["The fights go on from the one under way. Paused actions are left out."] * data["under_way"]
    rows = [HEADINGS["simulation"]]
    rows += [[side, "win", share, *data["win_interval"][side]] for side, share in data["win"].items()]
    rows += [["party", name, *map(each.get, ENDS)] for name, each in measures.items()]
    rows += [["all", name, data[name], "", ""] for name in ("fights", "stalemates", "seed")]
    for who in creatures:
        rows += [[who["name"], name, who[name], *who[f"{name}_interval"]] for name in ("drop", "die")]
        rows.append([who["name"], "health", who["health"], "", ""])
        rows += [
            [who["name"], f"{key}: {what}", n, "", ""] for key in ("spent", "actions") for what, n in who[key].items()
        ]
    rows += [[each["foe"], f"damage: {each['power']}", each["damage"], "", ""] for each in data["threats"]]
    for leg in data["day"] if unit == "day" else ():
        rows += [[leg["name"], name, value, "", ""] for name, value in leg.items() if name != "name" and leg["reached"]]
    return Report(f"{_fights(fights, unit)} under {data['rules']}", lead, parts, notes, rows, (tip,))


def _unit(data: Data) -> str:
    return "day" if len(data["encounters"]) > 1 else "fight"


def _day(legs: list[Data]) -> list[Part]:
    rows = [
        [leg["name"], *map(percent, (leg["reached"], leg["win"], leg["drop"], leg["health"])), f"{leg['rounds']:.1f}"]
        if leg["reached"]
        else [leg["name"], percent(0), "", "", "", ""]
        for leg in legs
    ]
    headings = ["", "reached", *[MEASURES[name] for name in ("win", "drop", "health", "rounds")]]
    return [Grid("Each fight, on the days that reach it", headings, rows)] if len(legs) > 1 else []


def _threats(threats: list[Data]) -> list[Part]:
    bars = [
        Bar(f"{each['foe']}: {each['power']}", each["share"], f"{each['damage']:.1f} ({each['share']:.0%})", tone="bad")
        for each in threats[:THREATS]
    ]
    return [Bars("The health that the party loses, by its cause", bars)] if len(bars) > 1 else []


def comparison_report(data: Data) -> Report:
    """From `analysis.comparison.compare`."""
    (baseline, *others), by = data["variants"], data["by"]
    idle = [each for each in others if each["same"]] if len(others) > 2 else []
    shown, columns = [each for each in others if each not in idle], _columns(by, data)
    table = [[baseline["name"], *[_figure(baseline, name) for name in columns]]]
    for variant in shown:
        figures = ["~" * variant["changes"][name]["noise"] + _figure(variant, name) for name in columns]
        table.append([variant["name"], *figures])
    parts: list[Part] = [Grid("All figures (~ is within noise of the first row)", ["", *columns.values()], table)]
    if len(others) <= 2:
        parts.insert(0, _side_by_side(data["variants"], columns))
    elif shown:
        unit = "" if by == "rounds" else ", in percentage points"
        title = f"Change in '{MEASURES[by]}' from {baseline['name']}{unit}"
        parts.insert(0, Bars(title, [_change(variant, by) for variant in shown], signed=True))
    rows = [HEADINGS["comparison"]]
    for variant in data["variants"]:
        for name, each in variant["measures"].items():
            rows.append([variant["name"], variant["fights"], name, *each.values(), *variant["changes"][name].values()])
    notes = [f"No figure changed at all: {', '.join(each['name'] for each in idle)}."] if idle else []
    notes += [f"Not tried: {', '.join(data['untried'])}."] if data["untried"] else []
    if any(each["fights"] < FEWEST for each in others):
        notes.append(f"With fewer than {FEWEST} fights, every difference counts as noise.")
    notes += ["A difference is within noise if its 95% interval takes in zero. More fights narrow it.", *_notes(data)]
    title = f"{baseline['name']} against {others[0]['name'] if len(others) == 1 else counted(len(others), 'variant')}"
    fought = _fought(data, [(each["name"], each["fights"]) for each in data["variants"]])
    return Report(title, f"{fought} {_verdict(baseline, others, by, columns)}", parts, notes, rows)


def _change(variant: Data, by: str) -> Bar:
    value, low, high, noise = variant["changes"][by].values()
    better = (value > 0) == (by in ("win", "health"))
    tone = "faint" if noise else "" if by == "rounds" else "good" if better else "bad"
    text = f"{value:+z.2f}" if by == "rounds" else f"{100 * value:+z.1f}"
    return Bar(variant["name"], value, text + ", within noise" * noise, (low, high), tone)


def _side_by_side(variants: list[Data], columns: dict[str, str]) -> Bars:
    bars = [
        share_bar(f"{MEASURES[name]}: {variant['name']}", **variant["measures"][name], tone=tone)
        for name in columns
        if name != "rounds"
        for variant, tone in zip(variants, ("", "second", "third"), strict=False)
    ]
    return Bars("Outcomes, with 95% intervals", bars)


def _verdict(baseline: Data, others: list[Data], by: str, columns: dict[str, str]) -> str:
    if len(others) != 1:
        real = [each["name"] for each in others if not each["changes"][by]["noise"]]
        most = f", and the greatest change is {real[0]}" if real else ""
        return f"In {len(real)} of {len(others)}, '{MEASURES[by]}' moves beyond the noise{most}."
    moved = [name for name in columns if not others[0]["changes"][name]["noise"]]
    real = [f"{MEASURES[name]} {_figure(baseline, name)} → {_figure(others[0], name)}" for name in moved]
    return f"Beyond the noise: {'; '.join(real)}." if real else "No difference stands out from the noise."


def tuning_report(data: Data) -> Report:
    """From `analysis.tuning.tune`."""
    of, risk, found, trials = data["of"], data["risk"], data["found"], data["trials"]

    def name(trial: Data) -> str:
        return f"{trial['count']} x {data['foe']}" + (f" ({trial['rank']})" if trial["rank"] else "")

    bars = [share_bar(name(t), **t["measures"][of], tone="" if name(t) == name(data) else "faint") for t in trials]
    table = [[name(trial), *[_figure(trial, each) for each in _columns(of, data)]] for trial in trials]
    lead = f"The nearest is {name(data)}, with a risk of {percent(found['value'])}."
    if not (data["reached"] or data["stopped"]):
        lead = f"Nothing sensible reaches that risk. {lead}"
        objections = {trial["objection"]: 0 for trial in trials if trial["objection"]}
        lead += f" Some were passed over: {listed(objections)}." * bool(objections)
    if more := data["one_more"]:
        change, low, high = (f"{100 * more[end]:+z.0f}" for end in ("value", "low", "high"))
        lead += f" One more changes that by {change} points ({low} to {high})."
    values = [trial["measures"][of]["value"] for trial in trials]
    if not (found["low"] <= risk <= found["high"] or min(values) <= risk <= max(values)):
        lead += f" All that were tried are {'riskier' if min(values) > risk else 'safer'} than you asked for."
    lead += " The search was stopped early." * data["stopped"] + _caveat(data, data["left_out"])
    parts: list[Part] = [
        Bars(f"The risk {RISKS[of]}, with 95% intervals", bars, mark=risk),
        Grid("All figures", ["", *_columns(of, data).values()], table),
    ]
    rows = [HEADINGS["tuning"]]
    for trial in trials:
        what = [data["foe"], trial["count"], trial["rank"] or "", trial["fights"]]
        rows += [[*what, measure, *each.values()] for measure, each in trial["measures"].items()]
    fought = _fought(data, [(name(trial), trial["fights"]) for trial in trials])
    return Report(f"A {100 * risk:g}% risk {RISKS[of]}", lead, parts, [fought, *_notes(data)], rows)


def _fights(number: int, unit: str) -> str:
    return f"{number:,} {unit}{'s' * (number != 1)}"


def _fought(data: Data, counts: list[tuple[str, int]]) -> str:
    least, most = min(fights for _, fights in counts), max(fights for _, fights in counts)
    if least < most and not data["stopped"]:
        return f"Up to {_fights(most, _unit(data))} each, and as few as {least:,} for one that was settled."
    short = "".join(f", but only {fights:,} for {name}" for name, fights in counts if fights < most)
    return f"{_fights(most, _unit(data))} each{short}."


def _columns(asked: str, data: Data) -> dict[str, str]:
    """But for stalemates, defeat only mirrors the wins, so it is shown when it is asked for."""
    unsaid = {"defeat", *["death"] * (not data["lethal"])} - {asked}
    return {name: heading for name, heading in MEASURES.items() if name not in unsaid}


def _caveat(data: Data, names: Container[str]) -> str:
    """What these creatures have that is not played at all."""
    whole = [(name, each) for name, all_of in data["left_out"].items() if name in names for each in all_of]
    idle = [f"{name}'s {each}" for name, each in whole if not each.startswith("part of ")]
    more = [f"{len(idle) - NAMED} more"] * (len(idle) > NAMED)
    return f" That leaves out {listed([*idle[:NAMED], *more])}, which could change it." if idle else ""


def _figure(row: Data, name: str) -> str:
    value = row["measures"][name]["value"]
    return f"{value:.1f}" if name == "rounds" else percent(value)


def _mean(amounts: dict[str, float]) -> str:
    ranked = sorted(amounts.items(), key=lambda item: -item[1])
    return ", ".join(f"{what} x{amount:.1f}" for what, amount in ranked if amount >= 0.05)


def _notes(data: Data) -> list[str]:
    left_out = [f"Left out for {name}: {', '.join(abilities)}." for name, abilities in data["left_out"].items()]
    stopped = ["It was stopped early, and these are the figures so far."] * data["stopped"]
    fought = [f"The party fights the encounter {', then '.join(data['encounters'])}."] if data["encounters"] else []
    return [*stopped, *fought, *left_out, *data["assumptions"], f"The seed is {data['seed']}."]
