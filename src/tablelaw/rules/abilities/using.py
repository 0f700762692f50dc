"""`use` sets off a power, or something that an effect allows. One with a trigger of its own is set off once."""

from functools import partial

from tablelaw.engine.abilities import Ability
from tablelaw.engine.narration import secret, veil
from tablelaw.engine.rulesets.phases import Phase
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import CONDITIONS, Effect
from tablelaw.engine.table import Table
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.costs import act, is_on, paid_from, pay, wants
from tablelaw.rules.abilities.language.tags import Facts
from tablelaw.rules.abilities.lasting import end
from tablelaw.rules.abilities.limited import USABLE, Usable, Usables, Use, rule
from tablelaw.rules.abilities.outcomes import unleash
from tablelaw.rules.abilities.scene import Scene
from tablelaw.rules.abilities.triggers import Cue, GiveAway, count_a_use, cues, heard, in_area, remind
from tablelaw.rules.core.creatures.naming import targets
from tablelaw.rules.core.time.actions import because
from tablelaw.rules.map.ground import Area, ground
from tablelaw.text import counted, listed, pick, slug


def is_chosen(ability: Ability) -> bool:
    """Whether it waits to be used, and has no trigger."""
    return not ability.on or "use" in ability.on


def usable_cues(who: Creature) -> dict[str, Cue]:
    """Of a power's parts, one that waits to be used comes before the first that has a trigger."""
    found: dict[str, Cue] = {}
    for cue in cues(who):
        ability = cue.ability
        acts = ability.do or ability.played != "full" or ability.cost.uses != ""
        if acts and (is_chosen(ability) or (cue.effect is None and cue.name not in found)):
            found[cue.name] = cue
    return found


rule.names("ability")(usable_cues)


@rule.on(USABLE, order=Phase.EARLY)
def offer_powers(table: Table, usables: Usables) -> None:
    who = usables.who
    for name, cue in usable_cues(who).items():
        usables.found[name] = Usable(paid_from(who, name, cue.ability.cost), partial(use_power, cue))


def use_power(cue: Cue, table: Table, who: Creature, use: Use) -> None:
    name, ability = cue.name, cue.ability
    if use.off or (is_on(who, name) and not ability.choices):
        _switch_off(table, who, name)
        return
    scene = cue.scene(table, who, who)
    scene.origin.values.update(_choice(who, cue, use.at, scene.number("{picks}") if "picks" in ability.values else 1))
    found = _aimed_at(scene, cue, use)
    aimed = found or []
    scene.target = aimed[0] if aimed else who
    _check(scene, cue, found)
    hostile = any(each.side != who.side for each in aimed)
    usual = (ability.cost.on_self if aimed == [who] else "") or ability.cost.action
    act(table, who, use.kind("free") if use.action else scene.text(usual), openly=hostile)
    _announce(scene, cue, aimed)
    pay(scene, name, ability.cost)
    remind(scene, name, ability)
    if ability.do and aimed:
        unleash(scene, ability, aimed)
    count_a_use(scene)
    if hostile and "attacks" in heard(who.stats):
        table.then(GiveAway(who.id))


def _switch_off(table: Table, who: Creature, name: str) -> None:
    book = table.rules[CONDITIONS]

    def its_own(effect: Effect) -> bool:
        return (
            effect.origin is not None
            and effect.origin.name == name
            and (effect.name == name or effect.name not in book)
        )

    if not any(map(its_own, who.effects)):
        raise Refusal(f"{who.name}'s {name} is not on.")
    end(table, who, its_own)


def _choice(who: Creature, cue: Cue, typed: str, most: int) -> Facts:
    choices = cue.ability.choices
    if choices and not typed and "at" not in cue.ability.values:
        raise Refusal(f"{who.name}'s {cue.name} needs --at {listed(choices, 'or')}.")
    if typed and not choices:
        raise Refusal(f"{who.name}'s {cue.name} has no choice for --at.")
    words = [word for word in typed.split(",") if word.strip()]
    picked = list(
        dict.fromkeys(pick(word, choices, f"choice of {cue.name} called") for word in words or [typed] * bool(typed))
    )
    if len(picked) > most:
        raise Refusal(f"{who.name}'s {cue.name} takes {counted(most, 'choice')} for --at.")
    return {"at": ", ".join(picked), **{f"at.{slug(each)}": True for each in picked}} if picked else {}


def _aimed_at(scene: Scene, cue: Cue, use: Use) -> list[Creature] | None:
    """None if nobody is named and no map says. An area may be empty."""
    table, who, wanted = scene.table, scene.who, cue.ability.targets
    named = targets(table, use.targets)
    if wanted.who in ("self", "mark"):
        only = scene.creature(wanted.who)
        if only is None or set(named) - {only}:
            raise Refusal(f"{who.name}'s {cue.name} takes no {'other ' * (wanted.who == 'mark')}target.")
        return [only]
    if use.square:
        return list(dict.fromkeys([*(in_area(scene, cue.ability, use.square) or ()), *named]))
    if named:
        if who.square and wanted.shape:
            size, feet = (scene.number(each) if each else 0 for each in (wanted.size, wanted.range))
            ground(table, who).require_within(who, named, Area(cue.name, scene.text(wanted.shape), size, feet))
        elif who.square and wanted.range:
            ground(table, who).require_range(who, named, scene.number(wanted.range), cue.name)
            splashes = any(("bomb" in each or "flask" in each) and not each.get("iterative") for each in cue.ability.do)
            named += ground(table, who).splashed(who, named[0]) if splashes and len(named) == 1 else []
        return named
    return [who] if wanted.who == "any" and not wanted.shape else in_area(scene, cue.ability)


def _check(scene: Scene, cue: Cue, aimed: list[Creature] | None) -> None:
    table, who, name, ability = scene.table, scene.who, cue.name, cue.ability
    wanted = ability.targets
    one = ability.played == "full" and is_chosen(ability) and not wanted.shape and wanted.who != "allies"
    most = scene.number(wanted.bolts or wanted.count) if wanted.bolts or wanted.count != "" else int(one)
    if ability.do and aimed is None:
        table.forbid(f"Name {'those in the area of' if wanted.shape else 'a target for'} {name}", rule.name)
    if most and len(set(aimed or ())) > most:
        table.forbid(f"{who.name}'s {name} has {counted(most, 'target')}", rule.name)
    if is_chosen(ability):
        if who.has("no-actions"):
            table.forbid(f"{who.name} is {because(who, 'no-actions')}", rule.name)
        for clause in [clause for clause in ability.if_ if not scene.holds((clause,))]:
            table.forbid(f"{who.name}'s {name} needs: {clause}", rule.name)
    elif who.has("dead") and {"dies", "dropped"}.isdisjoint(ability.on):
        table.forbid(f"{who.name} is dead", rule.name)
    for reason in wants(scene, name, ability.cost):
        table.forbid(f"{who.name} {reason}", rule.name)


def _announce(scene: Scene, cue: Cue, aimed: list[Creature]) -> None:
    table, who, cost = scene.table, scene.who, cue.ability.cost
    if not table.listening:
        return

    def on(some: list[Creature]) -> str:
        return f" on {listed(each.name for each in some)}" if some and some != [who] else ""

    aimed, pool = list(dict.fromkeys(aimed)), paid_from(who, cue.name, cost)
    at = f" ({scene.origin.values['at']})" if scene.origin.values.get("at") else ""
    price = 0 if is_on(who, cue.name) else scene.number(cost.points)
    left = veil(who, f" ({max(0, who[pool] - price)} left)") if pool else ""
    news = f"{who.name} uses {cue.name}{at}{secret(on(aimed), on([e for e in aimed if not e.hidden]))}"
    table.tell(f"{news}{left}.", who, brief=f"{news}.")
