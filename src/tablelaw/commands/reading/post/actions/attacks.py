"""The attack or the maneuver that some posted d20s are: of all that the creature could make, the one that fits."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from tablelaw.commands.reading.post.fitting.blows import Fit, Swung, fit, sort_blows
from tablelaw.commands.reading.post.fitting.bonuses import hold_against
from tablelaw.commands.reading.post.fitting.trial import Wanted, wanted_by
from tablelaw.commands.reading.post.meaning.circumstances import has_cover, require_no_late_bonus
from tablelaw.commands.reading.post.meaning.kit import named
from tablelaw.commands.reading.post.meaning.points import Stated, allowances, enter_d20
from tablelaw.commands.reading.post.meaning.rolls import ATTACK, Die
from tablelaw.commands.reading.post.meaning.second_thoughts import forgotten
from tablelaw.commands.reading.post.meaning.targets import aim_blows
from tablelaw.commands.reading.post.reader import Act, Reader, Rider
from tablelaw.commands.reading.post.readings import AS_POSTED, Unclear
from tablelaw.commands.reading.post.text.mentions import STRIKES
from tablelaw.commands.reading.post.text.wording import Clause, find, stem, words_of
from tablelaw.commands.reading.words import with_flags
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.d20.attack.weapons import by_name
from tablelaw.sheets.lines.weapons import made_weapons
from tablelaw.text import counted, listed

_FLAGS = {
    "--flanking": r"flank\w*",
    "--charge": r"charg(?:e|es|ed|ing)",
    "--nonlethal": r"non ?lethal\w*|subdual",
    "--defensive": r"(?:fight\w* )?defensively|fight\w* def\w*",
    "--higher": r"high(?:er)? ground",
}
_HINTS = {"--flanking": r"sneak|sa|opposite|behind", "--charge": r"rush\w*|runs?|barrel\w*"}
# Penalties that count only where the post speaks of them and its figures show them: the words, and the flags.
_PENALTIES = {
    "--into melee": (r"into (?:the )?(?:melee|combat)", ("--bonus=-4", "--for=shooting into melee")),
    "--long range": (r"range|increment", ("--increments=2",)),
}
_VERBS = {"grab": "grapple", "tackl": "grapple", "shov": "bullrush"}  # by their stems
_ANY_WEAPON = ("blade", "steel", "weapon")
_NEVER = 10_000


class Way(NamedTuple):
    """One way to read the rolls."""

    cost: int  # 0 if every bonus and die is as the rules have them
    command: Command
    weapon: str
    using: frozenset[str]  # options and flags
    fits: list[Fit]
    wanted: list[Wanted]


class Attacking:
    def __init__(self, reader: Reader, heads: list[Die], trick: Die | None, spends: list[Stated], span: range) -> None:
        self.reader, self.heads, self.trick, self.spends, self.span = reader, heads, trick, spends, span
        self.who, self.kit = heads[0].who, reader.kits[heads[0].who]
        self.maneuver = heads[0].purpose == "maneuver"
        self.labels = [part for head in heads for die in (head, *head.more) for part in die.posted.parts]
        self.refusal: Refusal | None = None
        self.forgot = frozenset[str]()  # options that the post says its dice leave out
        self.blows_struck: set[int] = set()

    def act(self) -> Act:
        reader, first = self.reader, self.heads[0]
        self.kind = self._kind() if self.maneuver else ""
        self._require_own_weapon()
        self.aim = aim_blows(reader, self.heads, self.span.start, self.span.stop)
        self.cover = reader.takes(self._key, "cover") and has_cover(reader, self.aim.blows)
        require_no_late_bonus(reader, self.heads)
        said, possible = self._said()
        ways: list[Way] = []
        for size in range(4):
            for changed in combinations(sorted(possible), size):
                ways += self._ways(frozenset(said.symmetric_difference(changed)), exact=size > 0)
            if any(each.cost == 0 for each in ways) or (size == 2 and len(possible) > 8):
                break
        if not ways:
            raise self._no_way()
        best = [each for each in ways if each.cost == min(way.cost for way in ways)]
        if best[0].cost and self.refusal and len(self.heads) == 1:  # the attack that was meant may be the refused one
            raise first.unclear(self.refusal.cause)
        return self._entered(self._one_of(best), said, first)

    def _kind(self) -> str:
        kinds = [name for name in self.kit.names("maneuver") if name not in ("damage", "move")]
        told = [tuple(_VERBS.get(stem(w), w) for w in each.words) for each in self.reader.plain(self.who)]
        said = [name for words in told for name in named(words, kinds)]
        if not self.heads[0].detail and len(set(said)) != 1:
            raise self.heads[0].unclear("It does not say which maneuver it is.", *(said or kinds))
        return self.heads[0].detail or said[0]

    def _require_own_weapon(self) -> None:
        """A weapon that the creature lacks is never taken for one that it has."""
        kit, known = self.kit, made_weapons()
        told = [
            each
            for each in self.reader.plain(self.who)
            if not any(kit.weapons_in(e.words) for e in self.reader.plain())
        ]
        for head in self.heads:
            if kit.weapons_in(head.words) or self.maneuver:
                continue
            held = [
                tuple(word for word in each.words[at + 1 : at + 3] if word not in _ANY_WEAPON)
                for each in told
                for at, w in enumerate(each.words)
                if w in ("his", "her", "my")
            ]
            for words in (head.words, *(held if not head.posted.corrected else ())):
                if lacked := [name for name in known if find(words, words_of(name)) is not None]:
                    raise head.unclear(
                        f"{self.reader.who(self.who).name} has no {lacked[0]} on the sheet.", *kit.weapons
                    )

    def _said(self) -> tuple[set[str], set[str]]:
        """The options and circumstances that the post states, and those that its figures may yet show or rule out."""
        reader, options = self.reader, self.kit.options
        flags = {flag: words for flag, words in _FLAGS.items() if reader.takes(self._key, flag[2:])}

        def among(clauses: list[Clause], clipped: bool = False) -> set[str]:
            found = {name for each in clauses for name in named(each.words, options, clipped)}
            return found | {flag for flag, words in flags.items() if any(each.has(words) for each in clauses)}

        labels = [each for each in self.labels if each.mood == "plain"]
        firm = among(labels) | ({self.trick.detail} if self.trick else set())
        self.forgot = frozenset(among(forgotten(reader)) - firm)
        said = firm | among(labels, clipped=True) | among(reader.plain(self.who))
        anywhere = [*self.labels, *reader.post.prose]
        hinted = {flag for flag, words in _HINTS.items() if flag in flags and any(each.has(words) for each in anywhere)}
        if reader.takes(self._key, "increments"):
            hinted |= {name for name, (words, _) in _PENALTIES.items() if any(each.has(words) for each in anywhere)}
        denied = among([each for each in anywhere if each.mood == "denied"])
        return said, ({*options, *said, *among(anywhere), *hinted} - firm) - (denied - said)

    @property
    def _key(self) -> str:
        return "maneuver" if self.maneuver else "attack"

    def _weapons(self) -> list[str]:
        """Those that a label names, or else all, with any that the prose names first."""
        labelled = [name for head in self.heads for name in self.kit.weapons_in(head.words)]
        told = [name for each in self.reader.plain(self.who) for name in self.kit.weapons_in(each.words)]
        if self.maneuver:
            return labelled[:1] or [""]
        return list(dict.fromkeys(labelled or [*told, *self.kit.weapons])) or [""]

    def _command(self, weapon: str, using: frozenset[str], full: bool, targets: list[str], on: list[str]) -> Command:
        options = sorted(each for each in using if not each.startswith("--"))
        words = [self._key, self.who, *targets, *[self.kind] * self.maneuver, *["--with", weapon] * bool(weapon)]
        words += [
            *["--full"] * full,
            *(flag for each in sorted(using.difference(options)) for flag in _PENALTIES.get(each, ("", (each,)))[1]),
            *["--cover"] * self.cover,
            *(word for each in on for word in ("--on", each)),
        ]
        return self.reader.command(*words, *["--using", ",".join(options)] * bool(options), flags=self.reader.flags)

    def _ways(self, using: frozenset[str], exact: bool) -> Iterator[Way]:
        aim, count = self.aim, len(self.heads)
        in_turn = list(dict.fromkeys([*aim.blows, *aim.then]))
        shapes = [(False, aim.blows[:1])] if count == 1 else [(True, in_turn), (False, in_turn[:count])]
        if count == 1 and not self.maneuver and (self.reader.who(self.who).sheet.game == "sf1" or "manyshot" in using):
            shapes.append((True, aim.blows))
        for weapon in self._weapons():
            for full, targets in shapes:
                command = self._command(weapon, using, full, targets, [])
                try:
                    wanted = wanted_by(self.reader.state, command, self.who)
                except Refusal as refusal:
                    self.refusal = self.refusal or (None if exact else refusal)
                    continue
                way = self._fitted(command, weapon, using, wanted)
                if way and not (exact and way.cost):
                    yield way
                    break

    def _fitted(self, command: Command, weapon: str, using: frozenset[str], wanted: list[Wanted]) -> Way | None:
        attacks = [each for each in wanted if each.label == "attack"]
        onward = len(attacks) > len(self.heads) and not getattr(command, "full", False)  # as a cleave that missed
        if len(attacks) != len(self.heads) and not onward:
            self.blows_struck.add(len(attacks))
            return None
        threat = min(each.weapon.threat if each.weapon else 20 for each in attacks)
        blows = sort_blows(self.reader, self.heads, threat)
        in_order = [fit(swung, attack, wanted) for swung, attack in zip(blows, attacks, strict=False)]
        by_fit: list[Fit] = []
        for swung in blows:
            free = [each for each in attacks if all(each is not taken.attack for taken in by_fit)]
            by_fit.append(min((fit(swung, attack, wanted) for attack in free), key=self._cost))
        fits = min(in_order, by_fit, key=lambda each: sum(map(self._cost, each)))
        cost = sum(map(self._cost, fits))
        return Way(cost, command, weapon, using, fits, wanted) if cost < _NEVER else None

    def _cost(self, fitted: Fit) -> int:
        die, weapon = fitted.swung.die, fitted.attack.weapon
        armory = by_name(self.reader.who(self.who).stats)
        called = {armory[name].name for name in self.kit.weapons_in(die.words)}
        if weapon and not self.maneuver:
            if called and weapon.name not in called:
                return _NEVER
            if die.has("melee" if weapon.ranged else "ranged|thrown|throw") and not die.has("into melee"):
                return _NEVER // 10
        off = min(abs(die.bonus - fitted.attack.bonus - more) for more in allowances(self.spends, die))
        spare = [each for each in fitted.spare if not _is_hedged(each)]
        return off + abs(fitted.damage_bonus[0] - fitted.damage_bonus[1]) + 20 * len(spare)

    def _one_of(self, best: list[Way]) -> Way:
        """Ways that would play alike are one. A weapon that the prose names goes before others."""
        told = {name for each in self.reader.plain(self.who) for name in self.kit.weapons_in(each.words)}
        best = [each for each in best if each.weapon in told] or best
        best = [each for each in best if not each.using.isdisjoint(_PENALTIES)] or best
        fewest = min(sum(fitted.lacking for fitted in each.fits) for each in best)
        best = [each for each in best if sum(fitted.lacking for fitted in each.fits) == fewest]
        kinds = {
            (tuple(each.attack.weapon and each.attack.weapon.name for each in way.fits), way.using): way
            for way in best[::-1]
        }
        if len(kinds) > 1:
            ways = [
                ", ".join([each.weapon, *(word.strip("-") for word in sorted(each.using))]) for each in kinds.values()
            ]
            raise self.heads[0].unclear("Its figures fit more than one attack.", *ways[::-1])
        return best[0]

    def _no_way(self) -> Refusal:
        name, last = self.reader.who(self.who).name, self.heads[-1]
        if self.blows_struck:
            made = listed(map(str, sorted(self.blows_struck)), "or")
            return last.unclear(
                f"The post has {counted(len(self.heads), 'attack roll')}, where {name} would make {made}."
            )
        return self.heads[0].unclear(str(self.refusal or f"It fits no attack of {name}'s."), *self.kit.weapons)

    def _entered(self, way: Way, said: set[str], first: Die) -> Act:
        reader, aim = self.reader, self.aim
        self._require_an_attack(way)
        act = Act(self._as_ruled(way), self.who, first.posted.line, untold=aim.untold, aimed=aim.blows)
        unnamed = [each.strip("-") for each in sorted(way.using - said)]
        for fitted, target in zip(way.fits, aim.blows, strict=True):
            weapon, die = fitted.attack.weapon, fitted.swung.die
            what = self.kind or f"attack {fitted.attack.blow} with the {weapon.name if weapon else 'weapon'}"
            why = ["by its label" if self.kit.weapons_in(die.words) or self.kind else "by its bonus and dice", aim.why]
            why += [f"its figures need {listed(unnamed)}"] * bool(unnamed)
            others = [
                f"{die.posted.label} on {reader.who(key).name}" for key in reader.standing(foes=True) if key != target
            ]
            others += [name for name in self.kit.weapons if not weapon or weapon.name not in name]
            act.explain(die.posted.line, f"{what}, at {reader.who(target).name}", "; ".join(why), others)
            enter_blow(reader, act, fitted, self.spends, len(way.fits) > 1, bool(reader.flags))
        if self.trick:
            enter_d20(reader, act, self.trick, self.spends, "check", 0, "", 0)
            act.explain(self.trick.posted.line, f"the check for {self.trick.detail}", "by its label")
        for line, words in aim.lines:
            if line.kind != "roll":
                act.explain(line, words)
        for clause in reader.plain(self.who):
            used = [
                *named(clause.words, way.using),
                *(flag[2:] for flag in _FLAGS if flag in way.using and clause.has(_FLAGS[flag])),
            ]
            if used and reader.line(clause).kind != "roll":
                act.explain(reader.line(clause), listed(dict.fromkeys(each.strip("-") for each in used)))
        return act

    def _require_an_attack(self, way: Way) -> None:
        """A d20 that nothing marks as an attack may be anything."""
        first = self.heads[0]
        marked = self.maneuver or first.more or first.has(ATTACK) or self.kit.weapons_in(first.words) or self.heads[1:]
        told = (
            any(each.has(STRIKES) for each in self.reader.plain(self.who)) or self.reader.targets or self.reader.flags
        )
        if not marked and not way.using and (way.cost or not told):
            raise first.unclear("It does not say what it is for.", "attack", "will save", "perception")

    def _as_ruled(self, way: Way) -> Command:
        """With each blow's own target, and any bonus that the GM lets stand as posted."""
        aim, command = self.aim, way.command
        full = getattr(command, "full", False)
        if self.forgot - way.using or (full and len(set(aim.blows)) > 1):
            on = [
                f"{each.attack.blow}={key}"
                for each, key in zip(way.fits, aim.blows, strict=True)
                if key != aim.blows[0] and full
            ]
            command = self._command(way.weapon, way.using | self.forgot, full, [aim.blows[0], *aim.then * full], on)
        for fitted in way.fits:
            if fitted.swung.die.posted.ruling == AS_POSTED:
                command = with_flags(command, [f"--bonus={fitted.swung.die.bonus - fitted.attack.bonus}"])
            if any(each.posted.ruling == AS_POSTED for each in fitted.swung.damage):
                command = with_flags(command, [f"--damage-bonus={fitted.damage_bonus[0] - fitted.damage_bonus[1]}"])
        return command


def _is_hedged(die: Die) -> bool:
    return any(each.mood == "if" for each in die.posted.parts) or "?" in die.posted.label


def enter_blow(reader: Reader, act: Act, fitted: Fit, spends: list[Stated], numbered: bool, settled: bool) -> None:
    swung, blow, name = fitted.swung, fitted.attack.blow, reader.who(act.who).name
    die, suffix = swung.die, f".{blow}" if numbered else ""
    more = getattr(act.command, "bonus", 0) if _is_ruled(reader) else 0
    over = die.bonus - fitted.attack.bonus - more
    enter_d20(reader, act, die, spends, "attack", blow, suffix, over)
    if over not in allowances(spends, die):
        hold_against(act, name, die, "attack" + suffix, die.bonus, die.bonus - over, settled)
    if swung.confirm:
        act.enter(swung.confirm.posted, "confirm" + suffix, swung.confirm.faces[:1])
        act.explain(swung.confirm.posted.line, f"confirms line {die.posted.line.at}, if that threatens", "by its label")
    _enter_damage(act, fitted, suffix)
    posted, wanted = fitted.damage_bonus
    if swung.damage and not fitted.spare:
        wanted += getattr(act.command, "damage_bonus", 0) if _is_ruled(reader) else 0
        hold_against(act, name, swung.damage[0], "damage" + suffix, posted, wanted, settled)
    for rider in [each for each in die.more if each.purpose == "rider"]:
        act.riders.append(Rider(rider.detail, blow, rider.faces[0]))
        act.entered[rider.posted.line.at] = ["attack"]
        act.explain(rider.posted.line, f"the {rider.detail} that a hit sets off", "the weapon carries it")


def _is_ruled(reader: Reader) -> bool:
    return any(each.ruling == AS_POSTED for each in reader.post.rolls)


def _enter_damage(act: Act, fitted: Fit, suffix: str) -> None:
    swung: Swung = fitted.swung
    whose = "the first of these blows that hits" if swung.shared else f"line {swung.die.posted.line.at}"
    for die, label, faces in fitted.faces:
        act.enter(die.posted, label + ("" if swung.shared else suffix), faces)
        kind = (
            "critical damage"
            if die in swung.critical
            else "extra dice"
            if act.entered[die.posted.line.at][0].startswith("extra")
            else label.replace("extra", "damage")
        )
        act.explain(die.posted.line, f"{kind} for {whose}", "by its dice and place")
    for die in fitted.spare:
        if not _is_hedged(die):
            weapon = fitted.attack.weapon
            needs = f"{weapon.dice.text} for the {weapon.name}" if weapon and weapon.dice else "no damage"
            raise Unclear(
                die.posted.line,
                f"The rules roll {needs} here, and have no use for all of {die.posted.roll.expression}.",
            )
        act.explain(die.posted.line, "not used", "the rules do not add these dice here")
