"""The live parts of the page on which fights are simulated: what to ask, and the answer."""

from markupsafe import Markup

from tablelaw.analysis.simulation.encounter import TARGETING, fighters, sides_of, unnumbered
from tablelaw.analysis.simulation.summary import MEASURES
from tablelaw.analysis.simulation.tuning import RISKS
from tablelaw.analysis.tactics.assumptions import is_lethal
from tablelaw.analysis.tactics.style import Melee
from tablelaw.rules.catalog import RULESETS, in_ruleset
from tablelaw.rules.core.steps import RANKS
from tablelaw.views.projection import Viewer
from tablelaw.web.drawing.rendering import render
from tablelaw.web.drawing.rulebook import title
from tablelaw.web.drawing.screens import frame
from tablelaw.web.live.hub import Screen
from tablelaw.web.live.simulation import MAX_FIGHTS, MAX_SECONDS, Trial, mark_of
from tablelaw.web.live.snapshot import Snapshot


def simulation(now: Snapshot, viewer: Viewer) -> Screen:
    run = now.simulation
    stale = bool(run.result) and run.of_table != mark_of(now.state)
    result = render("result", run=run, report=Markup(run.report.get("page", "")), stale=stale, seconds=MAX_SECONDS)
    return frame(now, viewer) | {"trial": _form(now), "result": result}


def _form(now: Snapshot) -> str:
    world, rules = now.state.world, now.state.rules
    present, stock = fighters(world), in_ruleset(rules.game)
    sides = list(dict.fromkeys([*sides_of(present), *["foes"] * bool(world.encounters)]))
    foes = [unnumbered(who.name) for who in present if who.side != sides[0]]
    foes += [group.sheet.name for each in world.encounters.values() for group in each.groups]
    return render(
        "trial",
        running=now.simulation.running,
        fighting=bool(world.fight),
        present=present,
        sides=sides,
        foes=list(dict.fromkeys(foes)),
        encounters=[each.name for each in world.encounters.values()],
        rulesets={name: each.about for name, each in RULESETS.items() if each.game == rules.game},
        house={name: title(name) for name in rules.active if name not in stock},
        settings={key: title(key.replace(".", ": ")) for key in sorted(rules.settings)},
        risks={name: words for name, words in RISKS.items() if name != "death" or is_lethal(rules)},
        ranked=bool(rules[RANKS]),
        ways={"targeting": TARGETING, "measures": MEASURES},
        usual=Trial(),
        melee=Melee(),
        most=MAX_FIGHTS,
    )
