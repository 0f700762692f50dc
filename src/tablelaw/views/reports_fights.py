"""What a report of simulated fights says."""

from typing import Any

from tablelaw.analysis.simulation import MEASURES
from tablelaw.analysis.tuning import RISKS
from tablelaw.text import counted, listed
from tablelaw.views.charts import Bar, Bars, Grid, Histogram, Part, Report, percent
from tablelaw.views.reports import share_bar

Data = dict[str, Any]
_SHOWN = ("win", "drop", "death", "health", "rounds")
_ENDS = ("value", "low", "high")


def simulation_report(data: Data) -> Report:
    """From `analysis.simulation.simulate`."""
    measures, party, fights = data["measures"], data["party"], data["fights"]
    bars = [
        share_bar(f"the {side} win", share, *data["win_interval"][side], tone="good" if side == party else "bad")
        for side, share in data["win"].items()
    ]
    if stalemates := data["stalemates"]:
        bars.append(Bar("nobody wins", stalemates / fights, f"{percent(stalemates / fights)} ({stalemates:,})"))
    bars += [share_bar(MEASURES[name], **measures[name]) for name in ("drop", "death")]
    creatures = sorted(data["creatures"], key=lambda who: list(data["win"]).index(who["side"]))
    fates = [
        [
            who["name"],
            *map(percent, (who["drop"], who["die"], who["health"])),
            _mean(who["spent"]),
            _mean(who["actions"]),
        ]
        for who in creatures
    ]
    parts: list[Part] = [
        Bars("Outcomes, with 95% intervals", bars),
        Grid(
            "Each creature, in a mean fight", ["", "drops", "dies", "health left", "spends", "does"], fates, (0, 4, 5)
        ),
        Histogram("Length of the fight", "rounds", {"": {int(n): share for n, share in data["rounds"].items()}}),
    ]
    lead = (
        f"The {party} win {percent(data['win'][party])} of the time, and a fight takes "
        f"{measures['rounds']['value']:.1f} rounds on average. A PC drops in {percent(measures['drop']['value'])} of "
        f"fights, and one dies in {percent(measures['death']['value'])}."
    )
    notable = listed(f"the {title} is number {number}" for title, number in data["notable"].items())
    notes = [f"Of the fights, {notable}. To read one, add --seed {data['seed']} --replay NUMBER.", *_notes(data)]
    notes += ["The fights go on from the one under way. Paused actions are left out."] * data["under_way"]
    rows: list[list[object]] = [["subject", "figure", *_ENDS]]
    rows += [[side, "win", share, *data["win_interval"][side]] for side, share in data["win"].items()]
    rows += [["party", name, *map(each.get, _ENDS)] for name, each in measures.items()]
    rows += [["all", name, data[name], "", ""] for name in ("fights", "stalemates", "seed")]
    for who in creatures:
        rows += [[who["name"], name, who[name], *who[f"{name}_interval"]] for name in ("drop", "die")]
        rows.append([who["name"], "health", who["health"], "", ""])
        rows += [
            [who["name"], f"{key}: {what}", n, "", ""] for key in ("spent", "actions") for what, n in who[key].items()
        ]
    return Report(f"{fights:,} fight{'s' * (fights > 1)} under {data['rules']}", lead, parts, notes, rows)


def comparison_report(data: Data) -> Report:
    """From `analysis.comparison.compare`."""
    (baseline, *others), by = data["variants"], data["by"]
    bars = []
    for variant in others:
        change = variant["changes"][by]
        better = (change["value"] > 0) == (by in ("win", "health"))
        tone = "faint" if change["noise"] else "" if by == "rounds" else "good" if better else "bad"
        text = _change(by, change["value"]) + (", within noise" if change["noise"] else "")
        bars.append(Bar(variant["name"], change["value"], text, (change["low"], change["high"]), tone))
    table = [[baseline["name"], *[_figure(name, baseline["measures"][name]["value"]) for name in _SHOWN]]]
    for variant in others:
        marks = {name: "~" * change["noise"] for name, change in variant["changes"].items()}
        table.append([variant["name"], *[marks[n] + _figure(n, variant["measures"][n]["value"]) for n in _SHOWN]])
    unit = "" if by == "rounds" else ", in percentage points"
    parts: list[Part] = [Bars(f"Change in '{MEASURES[by]}' from {baseline['name']}{unit}", bars, signed=True)]
    if len(others) < 3:
        parts = [_side_by_side(data["variants"])]
    parts.append(
        Grid("All figures (~ is within noise of the first row)", ["", *map(MEASURES.__getitem__, _SHOWN)], table)
    )
    rows: list[list[object]] = [["rules", "fights", "measure", *_ENDS, "change", "change_low", "change_high", "noise"]]
    for variant in data["variants"]:
        for name, each in variant["measures"].items():
            rows.append([variant["name"], variant["fights"], name, *each.values(), *variant["changes"][name].values()])
    title = f"{baseline['name']} against {others[0]['name'] if len(others) == 1 else counted(len(others), 'variant')}"
    notes = ["A difference is within noise if its 95% interval takes in zero. More --fights narrow it.", *_notes(data)]
    return Report(title, f"{baseline['fights']:,} fights each. {_verdict(others, by)}", parts, notes, rows)


def _side_by_side(variants: list[Data]) -> Bars:
    tones = ("", "second", "third")
    bars = [
        share_bar(f"{MEASURES[name]}: {variant['name']}", **variant["measures"][name], tone=tone)
        for name in _SHOWN[:-1]
        for variant, tone in zip(variants, tones, strict=False)
    ]
    return Bars("Outcomes, with 95% intervals", bars)


def _verdict(others: list[Data], by: str) -> str:
    if len(others) == 1:
        changes = others[0]["changes"]
        real = [f"{MEASURES[n]} {_change(n, changes[n]['value'])}" for n in _SHOWN if not changes[n]["noise"]]
        if real:
            return f"With {others[0]['name']}, in rounds and percentage points: {', '.join(real)}.".replace(
                "With without", "Without"
            )
    elif real := [each["name"] for each in others if not each["changes"][by]["noise"]]:
        return f"{len(real)} of {len(others)} move '{MEASURES[by]}' beyond the noise. The most: {real[0]}."
    return (
        "No difference stands out from the noise."
        if len(others) < 2
        else f"None moves '{MEASURES[by]}' beyond the noise."
    )


def tuning_report(data: Data) -> Report:
    """From `analysis.tuning.tune`."""
    of, risk, found, trials = data["of"], data["risk"], data["found"], data["trials"]

    def name(trial: Data) -> str:
        return f"{trial['count']} x {data['foe']}" + (f" ({trial['rank']})" if trial["rank"] else "")

    bars = [share_bar(name(t), **t["measures"][of], tone="" if name(t) == name(data) else "faint") for t in trials]
    table = [[name(trial), *[_figure(n, trial["measures"][n]["value"]) for n in _SHOWN]] for trial in trials]
    lead = f"The nearest is {name(data)}, with a risk of {percent(found['value'])}."
    if not found["low"] <= risk <= found["high"]:
        values = [trial["measures"][of]["value"] for trial in trials]
        if min(values) > risk or max(values) < risk:
            lead += f" All that were tried are {'riskier' if min(values) > risk else 'safer'} than you asked for."
    parts: list[Part] = [
        Bars(f"The risk {RISKS[of]}, with 95% intervals", bars, mark=risk),
        Grid("All figures", ["", *map(MEASURES.__getitem__, _SHOWN)], table),
    ]
    rows: list[list[object]] = [["foe", "count", "rank", "fights", "measure", *_ENDS]]
    for trial in trials:
        what = [data["foe"], trial["count"], trial["rank"] or "", trial["fights"]]
        rows += [[*what, measure, *each.values()] for measure, each in trial["measures"].items()]
    return Report(f"A {100 * risk:g}% risk {RISKS[of]}", lead, parts, _notes(data), rows)


def _figure(measure: str, value: float) -> str:
    return f"{value:.1f}" if measure == "rounds" else percent(value)


def _change(measure: str, value: float) -> str:
    return f"{value:+.2f}" if measure == "rounds" else f"{100 * value:+.1f}"


def _mean(amounts: dict[str, float]) -> str:
    ranked = sorted(amounts.items(), key=lambda item: -item[1])
    return ", ".join(f"{amount:.1f} {what}" for what, amount in ranked if amount >= 0.05)


def _notes(data: Data) -> list[str]:
    left_out = [f"Left out for {name}: {', '.join(abilities)}." for name, abilities in data["left_out"].items()]
    stopped = ["It was stopped early, and these are the figures so far."] * data["stopped"]
    return [*stopped, *left_out, *data["assumptions"], f"The seed is {data['seed']}."]
