"""What a creature can set off with `use`, the gift of its sin, and what its points can buy."""

from collections.abc import Iterator

from tablelaw.engine.state.creature import Creature
from tablelaw.rules.abilities.costs import is_on, wants
from tablelaw.rules.abilities.limited import usables_of
from tablelaw.rules.abilities.triggers import Cue
from tablelaw.rules.abilities.using import is_chosen, usable_cues
from tablelaw.rules.cinematic.character import sins
from tablelaw.rules.core.spending import SPEND, Wares
from tablelaw.rules.d20.attack.options import options_of
from tablelaw.rules.d20.magic.spellbook import look_up
from tablelaw.text import counted
from tablelaw.views.repertoire.asking import Asking
from tablelaw.views.repertoire.deeds import ANY_NUMBER, Deed, action_words, capital, joined, plain_choices, uses_left
from tablelaw.views.repertoire.magic import aimed

_READY, _NARRATED, _TRIGGERED = "Powers", "For the GM to narrate", "Those that work by themselves"


def powers(asking: Asking) -> list[Deed]:
    found = [*_gifts(asking), *_usable(asking)]
    return sorted(found, key=lambda deed: (deed.rare, deed.group == _TRIGGERED, deed.group != _READY))


def _usable(asking: Asking) -> Iterator[Deed]:
    who, known = asking.who, usable_cues(asking.who)
    for name, usable in usables_of(asking.table, who).items():
        cue, left = known.get(name), uses_left(who, usable.pool)
        if cue and (is_chosen(cue.ability) or name not in options_of(who)):
            yield from _of_a_power(asking, cue, left)
        elif not (cue or _is_offered_elsewhere(asking, name)):
            why = "No uses are left" if usable.pool and who[usable.pool] < 1 else ""
            fields, asks = {"ability": name}, ("targets",)
            yield Deed(capital(name), "use", fields, _READY, left=left, why=why, asks=asks, most=ANY_NUMBER)


def _names_of_its_gift(who: Creature) -> tuple[str, ...]:
    gift = sins.gift(who.stats) if who.stats.rules.has(sins.rule.name) else None
    return ("sin", who.sheet.sin.name, gift[0], *sins.unlocked(who)) if gift and who.sheet.sin else ()


def _is_offered_elsewhere(asking: Asking, name: str) -> bool:
    """Among its spells, or as its gift."""
    who = asking.who
    if name in _names_of_its_gift(who):
        return True
    if not asking.rules.has("cast"):
        return False
    listed = [spell for each in who.sheet.spell_lists for spell in each.spells]
    return bool(look_up(who.stats, name)) or any(name == " ".join((*each.metamagic, each.name)) for each in listed)


def _of_a_power(asking: Asking, cue: Cue, left: str) -> Iterator[Deed]:
    who, name, ability = asking.who, cue.name, cue.ability
    if is_on(who, name):
        yield Deed(f"End {name}", "use", {"ability": name, "off": True}, _READY, left=left, extras=())
        if not ability.choices:
            return
    scene, wanted, cost = cue.scene(asking.table, who, who), ability.targets, ability.cost
    action, chosen = scene.text(cost.action), is_chosen(ability)
    # What depends on the target is known only once there is one.
    unmet = [each for each in ability.if_ if chosen and "target" not in each and not scene.holds((each,))]
    whys = [f"{who.name} {reason}" for reason in wants(scene, name, cost)] + [
        f"It needs: {each.partition(' or not ')[0].replace('.', ' ')}" for each in unmet
    ]
    counted = wanted.bolts or wanted.count
    one = ability.played == "full" and chosen and not wanted.shape and wanted.who != "allies"
    group = _TRIGGERED if not chosen else _READY if ability.do or left else _NARRATED
    shape = scene.text(wanted.shape)
    area = f"{scene.number(wanted.size)}-foot {shape}" if shape and wanted.size != "" else shape
    alone = wanted.who in ("self", "mark")
    yield Deed(
        capital(name),
        "use",
        {"ability": name},
        group,
        rare=group != _READY,
        detail=joined(action_words(action), area, "your mark" * (wanted.who == "mark")),
        text=ability.text,
        left=left,
        why=whys[0] if whys else asking.lacks(action) if not cost.on_self else asking.lacks(cost.on_self),
        asks=(*["at"] * bool(ability.choices), *["targets"] * (not alone), *["square"] * bool(wanted.shape)),
        extras=("action",),
        choices={"at": plain_choices(ability.choices)},
        several=("at",) if "picks" in ability.values and scene.number("{picks}") > 1 else (),
        most=(scene.number(counted) if counted != "" else int(one)) or ANY_NUMBER,
        aim="allies" if wanted.who in ("allies", "any") else "foes",
        dice=("damage", "save") if ability.do and not alone else (),
    )


def _gifts(asking: Asking) -> Iterator[Deed]:
    who = asking.who
    gift = sins.gift(who.stats) if asking.rules.has(sins.rule.name) else None
    if gift is None or who.sheet.sin is None or gift[1].abilities:  # those are among its powers
        return
    pool = sins.POOL if who.stats[sins.POOL] else ""
    deed = Deed(capital(gift[0]), "sin", {}, _READY, detail=f"the gift of {who.sheet.sin.name}", extras=())
    deed = deed._replace(left=uses_left(who, pool), why="Today's use is spent" if pool and who[pool] < 1 else "")
    for name in sins.unlocked(who):
        cast = deed._replace(title=capital(name), fields={"spell": name}, why=deed.why or asking.lacks("swift"))
        yield aimed(cast, sins.spells_given(who.stats)[name], {"cl": who.stats["level"]})
    if gift[0] in sins.DECLARED:
        yield deed


def purchases(asking: Asking) -> Iterator[Deed]:
    who, wares = asking.who, Wares(asking.who, [])
    SPEND.run(asking.table, who, wares)
    unlimited = [
        name for name, each in usables_of(asking.table, who).items() if not (each.pool and who.stats[each.pool])
    ]
    for each in wares.purchases:
        if (each.gm_only and not asking.gm) or each.use in (*_names_of_its_gift(who)[1:], *unlimited):
            continue
        point, pool = each.point.replace("-", " "), each.pool or each.point
        title = capital(each.says.removeprefix("to ").removeprefix("on "))
        unfit = "" if each.gm_only else asking.objection_to(each.apply)
        yield Deed(
            f"{title}: {each.use}" if each.gm_only and each.use else title,
            "spend",
            {"point": each.point} | ({} if each.open_ended else {"use": each.use}),
            "Of no use just now" if unfit else f"{capital(point)}: {max(0, who[pool])} left",
            rare=bool(unfit),
            detail=f"costs {counted(each.cost, f'{point} point')}",
            why=f"{who.name} has {max(0, who[pool])}" if who[pool] < each.cost else unfit,
            asks=("use",) * each.open_ended,
            extras=(),
            choices={"use": []},
        )
