"""What a creature has that could matter in a fight, and that a simulated fight does not play."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from msgspec.structs import asdict

from tablelaw.analysis.tactics.bouts import ACTOR, FOE, NEXT, Bout, Paired
from tablelaw.analysis.tactics.moves import plan_of
from tablelaw.analysis.tactics.playbook import Playbook
from tablelaw.engine.abilities import Ability
from tablelaw.engine.figures import figures
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.stats import Stats
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.powers import ABILITIES, parts_of, powers
from tablelaw.rules.core.harm import ENERGY
from tablelaw.rules.core.immunities import plain_word
from tablelaw.rules.d20.magic.commands import Cast
from tablelaw.rules.d20.magic.repertoire.lists import listings
from tablelaw.rules.d20.magic.spellbook import look_up
from tablelaw.sheets.lines.phrases import split, unbracketed
from tablelaw.sheets.sheet import Sheet
from tablelaw.text import slug
from tablelaw.toml_text import shipped

# The lines of a stat block that matter in a fight, and that a sheet keeps only as notes.
_NOTED = re.compile(r"(?:(aura|weakness)(?:e?s)?|melee|ranged|multiattack|attacks)\b[ :.-]*(.*)", re.IGNORECASE)
_FIGURES = re.compile(r"\s[+-]?\d.*")
_FILLERS = frozenset(["vulnerable", "vulnerability", "vulnerabilities", "to", "and", "or", "damage"])


def left_out(book: Playbook, kind: str) -> list[str]:
    who = book.rested[kind]
    sheet, own = who.sheet, powers(who.stats)
    made = {slug(text) for move in book.others(kind) for text in (move.name, *map(str, move.words.values()))}
    stated = (*sheet.feats, *sheet.teamwork_feats, *sheet.rank_feats, sheet.history_feat, *sheet.special)
    made |= {slug(move.name) for move in book.attacks(kind)}
    stems, known = {_stem(each): each for each in stated if each}, [_words(name) for name in own]
    unplayed = {stem: text for stem, text in stems.items() if _words(stem) not in known}
    unplayed |= {name: stems.get(name, name) for name, each in own.items() if _is_idle(each) and slug(name) not in made}
    unplayed |= {
        stem: name for stem, name in _noted(who) if not any(each <= _words(f"{stem} {name}") for each in known if each)
    }
    for stem, text in stems.items():
        kinds = [_stem(each) for each in split(text.partition("(")[2].removesuffix(")"))]
        if _is_peaceable(stem):  # and so is what it lists
            unplayed = {name: each for name, each in unplayed.items() if name not in kinds}
        elif kinds and all(each in own for each in kinds):  # a heading, whose entries are judged one by one
            unplayed.pop(stem, None)
    applied = {word[:5] for each in sheet.spell_lists for spell in each.spells for word in spell.metamagic}
    unplayed = {stem: text for stem, text in unplayed.items() if not (stem.endswith(" spell") and stem[:5] in applied)}
    asked = _asked_about(book, kind) if unplayed else set()
    found = [
        text for stem, text in unplayed.items() if not (stem in asked or _is_peaceable(stem) or _is_weakness(who, stem))
    ]
    found += _riders(who)
    counted = [name for name in (*sheet.daily, *sheet.uses) if name not in own and name not in sheet.rerolls]
    gifts = [sheet.sin.gift] if sheet.sin and book.rules.has("sins") else []
    spells = [*sheet.spells, *(each.title for each in listings(who.stats) if book.rules.has("cast")), *counted, *gifts]
    plans = {name: plan_of(book.table(), Cast(kind, name)) if book.rules.has("cast") else None for name in spells}
    found += [name for name in spells if not plans[name] and slug(name) not in made and _is_for_fights(who, name)]
    for item, names in (("wand", sheet.wands), ("potion", sheet.potions)):
        found += [f"{item} of {name}" for name in names if slug(name) not in made and _is_for_fights(who, name)]
    partly = [name for name, each in own.items() if each.played == "partly" and not _is_peaceable(name)]
    cast = [name for name, plan in plans.items() if plan and plan.spell.played == "partly"]
    found += [f"part of {name}" for name in (*partly, *[name for name in cast if _is_for_fights(who, name)])]
    return list(dict.fromkeys(found))


def _stem(text: str) -> str:
    """Without the figures that follow a name, as in `sneak attack +3d6` or `wild shape 1/day`."""
    return _FIGURES.sub("", text.partition("(")[0]).strip().lower()


def _words(name: str) -> frozenset[str]:
    """The same for `mercies` and `mercy`, or for `courage aura` and `aura of courage`."""
    words = [re.sub("ies$", "y", word).removesuffix("s") for word in slug(name).split("-")]
    return frozenset(words) - {"of", ""}


def _is_idle(ability: Ability) -> bool:
    """It is only text, or it waits for a charge, which nobody makes without a map."""
    return ability.played == "text" or any("charge" in part.if_ for part in parts_of(ability))


@cache
def _peaceable() -> list[str]:
    groups = shipped("peaceable")
    return [f"-{slug(name)}-" for names in groups.values() for name in names]


def _is_peaceable(name: str) -> bool:
    return any(each in f"-{slug(name)}-" for each in _peaceable())


def _is_for_fights(who: Creature, name: str) -> bool:
    """Not a spell that takes minutes to cast, that only finds things out, or that is an unplayed cantrip."""
    spell = look_up(who.stats, name) if who.stats.rules.has("cast") else None
    if spell is None or _is_peaceable(name):
        return not _is_peaceable(name)
    return spell.time in ("", "1r") and spell.school != "divination" and spell.usual_level > 0


def _asked_about(book: Playbook, kind: str) -> set[str]:
    """What these rules look for on its sheet, as they bind their hooks, work out its figures and play a round."""
    asked: set[str] = set()

    class Watched(Sheet, frozen=True):
        def has(self, ability: str) -> bool:
            asked.add(ability)
            return super().has(ability)

    who, foe = book.rested[kind].copy(), book.sturdiest_foe(kind)
    who.sheet = Watched(**asdict(who.sheet))
    who.stats = Stats(book.rules, who.sheet, who.pc).under(who.effects)  # its own, and not those of a like sheet
    for rule in book.rules.active.values():
        for _, hook in rule.hooks:
            if hook.when:
                hook.when(who.stats)
    list(figures(who))
    bout = Bout.among({ACTOR: who, FOE: book.rested[foe]}, book.rules, 0, book.pools)
    for trial in range(4):
        table = Paired(bout.world.copy(), book.rules, trial)
        table.world.creatures[ACTOR].tally |= {pool: 1 - who.stats[pool] for pool in bout.pools[ACTOR]}
        for key, other, moves in ((ACTOR, FOE, book.attacks(kind)), (FOE, ACTOR, book.attacks(foe))):
            with suppress(Refusal):
                for move in moves[:1]:
                    table.perform(move.command(key, (other,)))
            table.perform(NEXT)
    return asked


def _riders(who: Creature) -> Iterator[str]:
    """What follows `plus` on an attack line, unless it is a power, which is judged as one."""
    own, book = powers(who.stats), who.stats.rules[ABILITIES]
    carriers = {slug(name) for each in own.values() for part in parts_of(each) for name in part.weapons}
    for attack in (*who.sheet.melee, *who.sheet.ranged):
        if slug(attack.name) not in carriers:
            yield from (
                each
                for each in attack.riders
                if _stem(each) not in own and (word := each.split()[0].lower()) not in book and word != "range"
            )


def _applied(who: Creature) -> set[str]:
    return {kind for kind in who.sheet.vulnerable if plain_word(kind) in ENERGY and who.stats.rules.has("resistance")}


def _is_weakness(who: Creature, text: str) -> bool:
    """Whether it only names vulnerabilities that the rules apply."""
    return set(re.findall(r"\w+", text)) - _FILLERS <= {*" ".join(_applied(who)).split()}


def _noted(who: Creature) -> Iterator[tuple[str, str]]:
    """Auras, unread attacks, and weaknesses that the rules do not apply: each in bare words, and as it is listed."""
    unmentioned = set(who.sheet.vulnerable) - _applied(who)
    for match in filter(None, map(_NOTED.match, who.sheet.notes)):
        kind = (match[1] or "attack").lower()
        for entry in split(match[2]):
            stem = unbracketed(entry).lower().strip(" .")
            words = set(re.findall(r"\w+", stem)) - _FILLERS
            if kind == "weakness":
                unmentioned = {each for each in unmentioned if each not in stem}
            if words and not (kind == "weakness" and _is_weakness(who, stem)):
                # "Aura fire" is no match for an ability that merely speaks of fire.
                name = stem if kind in stem or "vulnerab" in stem else f"{stem} ({kind})"
                yield (f"{stem} {kind}" if len(words) == 1 and name != stem else stem), name
    for kind in sorted(unmentioned):
        yield (f"vulnerable to {kind}",) * 2
