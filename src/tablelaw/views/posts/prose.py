"""One creature's part of a turn in a sentence or two, made from the beats of its lines."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from msgspec.structs import replace

from tablelaw.engine.beats import Beat
from tablelaw.text import listed

_FATES = ("fate", "hurt", "healing", "state", "fall")
_PLURALS = {"is": "are", "has": "have"}
_LONGEST_CHAIN = 3  # clauses in a sentence


@dataclass(eq=False)
class _Clause:
    """What some creatures do or suffer. With nobody for a subject, it is a whole sentence."""

    kind: str
    names: list[str]
    words: str = ""
    blows: list[Beat] = field(default_factory=list)
    flourishes: list[str] = field(default_factory=list)


def sentences(beats: Iterable[Beat]) -> str:
    """Each beat has its `words`."""
    told: list[str] = []
    for names, run in groupby(_shared(_gathered(_with_causes(beats))), lambda clause: clause.names):
        just_named = len(names) > 1 and told and told[-1].endswith(f" on {listed(names)}.")
        told += _sentences("They" if just_named else together(names), len(names), [each.words for each in run])
    return " ".join(told)


def _with_causes(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Damage and healing say what they are from, unless that was named already."""
    cause, said = "", ""
    for beat in beats:
        if beat.kind == "cause":
            cause = "" if beat.words.lower() in said else beat.words
            continue
        said = "" if beat.kind in ("hit", "miss") else said
        if cause and beat.kind in ("hurt", "healing") and cause not in beat.words:
            amount, colon, working = beat.words.removeprefix(beat.who).removesuffix(".").partition(": ")
            beat = replace(beat, words=f"{beat.who}{amount} from {cause}{colon}{working}.")
        told, _, against = beat.words.removesuffix(".").partition(" save against ")
        if beat.kind == "fate" and against and against.lower() in said:
            beat = replace(beat, words=f"{told} save.")
        if beat.kind not in _FATES:
            said += beat.words.lower()
        if beat.kind != "fate":  # a save may come between
            cause = ""
        yield beat


def _gathered(beats: Iterable[Beat]) -> list[_Clause]:
    """A run of blows at one target is one clause, and so is the damage that they do."""
    clauses: list[_Clause] = []
    assault, wounds = None, dict[str, _Clause]()
    for beat in beats:
        words = beat.words.removeprefix(f"{beat.who} ").removesuffix(".") if beat.who else beat.words
        clause = _Clause(beat.kind, [beat.who] if beat.who else [], words)
        if beat.kind in ("hit", "miss"):
            if assault is None or _aim(assault.blows[0]) != _aim(beat):
                clauses.append(assault := clause)
                wounds = {}
            assault.blows.append(beat)
        elif beat.kind == "flourish":
            if assault:
                assault.flourishes.append(beat.words)
            else:  # the blow was told before a pause
                clauses.append(_Clause("news", [], f"It is {beat.words}."))
        elif beat.kind == "hurt" and (earlier := wounds.get(beat.who)):
            earlier.words += f"{';' if ':' in earlier.words else ','} then {words.partition(' ')[2]}"
        elif assault and (twin := _twin_since(assault, clause, clauses)):
            if not words.startswith("is "):  # it is counted, but a state is not come into twice
                clauses.insert(clauses.index(twin), clause)
        else:
            clauses = [each for each in clauses if not _outdates(clause, each)]
            clauses.append(clause)
            if beat.kind == "hurt":
                wounds[beat.who] = clause
            elif beat.kind == "news" and beat.who == beat.actor:
                assault, wounds = None, {}
    for before, clause in zip([None, *clauses], clauses, strict=False):
        if clause.blows:
            clause.words = _blows(clause, before.words if before and before.names == clause.names else "")
    return [_counted(*alike) for _, alike in groupby(clauses, lambda each: (each.names, each.words))]


def _twin_since(assault: _Clause, clause: _Clause, clauses: list[_Clause]) -> _Clause | None:
    """What an earlier blow of the run already brought about."""
    since = clauses[clauses.index(assault) :] if clause.kind in ("fate", "state") and clause.names else []
    return next((each for each in since if (each.names, each.words) == (clause.names, clause.words)), None)


def _counted(clause: _Clause, *again: _Clause) -> _Clause:
    clause.words += f" {_times(len(again) + 1)}" if again and clause.names else ""
    return clause


def _aim(blow: Beat) -> tuple[str, str, str]:
    return blow.who, blow.target, blow.manner


def _outdates(new: _Clause, old: _Clause) -> bool:
    if new.names != old.names:
        return False
    if new.kind == old.kind == "total":
        return new.words.partition(" on ")[2] == old.words.partition(" on ")[2]
    return new.kind == "fall" and old.kind in ("state", "fall")


def _blows(clause: _Clause, before: str) -> str:
    """`hits Ayla twice with the claws and misses with the bite`. What the clause `before` names is not repeated."""
    first, said = clause.blows[0], list[str]()
    target = "" if before.endswith(f" on {first.target}") else first.target
    weapons = dict.fromkeys(blow.words for blow in clause.blows)
    for kind, stopped in sorted(dict.fromkeys((blow.kind, blow.stopped) for blow in clause.blows)):
        alike = Counter(blow.words for blow in clause.blows if (blow.kind, blow.stopped) == (kind, stopped))
        if stopped == "parried":
            each = listed(name + f" ({_times(count)})" * (count > 1) for name, count in alike.items())
            told = (
                f"is parried {_times(alike.total()) or 'once'}" if said and len(weapons) == 1 else f"has {each} parried"
            )
            said.append(told if said else f"{told} by {first.target}")
            continue
        words = ["hits" if kind == "hit" else "misses", target * (not said)]
        if len(weapons) > 1:
            words.append(listed(f"{_times(count)} with {name}".strip() for name, count in alike.items()))
        else:
            words.append(_times(alike.total()) or "once" * bool(said))
            words.append(f"with {first.words}" * (not said and first.words not in before))
        remarks = Counter(clause.flourishes if kind == "hit" else [stopped] * bool(stopped))
        words.append(f"({', '.join(f'{each} {_times(n)}'.strip() for each, n in remarks.items())})" * bool(remarks))
        said.append(" ".join(filter(None, words)))
    manner = {"charge": "charges and {}", "opportunity": "takes an attack of opportunity and {}"}
    return manner.get(first.manner, "{}").format(_chained(said))


def _times(count: int) -> str:
    return "" if count == 1 else "twice" if count == 2 else f"{count} times"


def _shared(clauses: list[_Clause]) -> list[_Clause]:
    """A fate that several meet is told once, wherever that keeps each one's own story in order."""
    told: list[_Clause] = []
    for clause in clauses:
        twin = _twin(clause, told)
        between = told[told.index(twin) + 1 :] if twin else []
        named = {name for each in between for name in each.names}
        if twin and named.isdisjoint(clause.names):
            twin.names += clause.names
            continue
        if twin and named.isdisjoint(twin.names):
            told.remove(twin)
            clause.names = twin.names + clause.names
        told.append(clause)
    return told


def _twin(clause: _Clause, told: list[_Clause]) -> _Clause | None:
    """The same fate of others, since the last blow or deed."""
    for each in reversed(told) if clause.kind in _FATES and clause.names else ():
        if each.kind not in _FATES and each.names:
            break
        if each.words == clause.words and clause.names[0] not in each.names:
            return each
    return None


def _sentences(subject: str, count: int, clauses: list[str]) -> Iterator[str]:
    if not count:
        yield from clauses
        return
    chain: list[str] = []
    for place, words in enumerate(clauses, 1):
        chain.append(_plural(words) if count > 1 else words)
        if place == len(clauses) or len(chain) == _LONGEST_CHAIN or ":" in words or ". " in words:
            yield f"{subject} {_chained(chain)}."
            chain = []


def _chained(clauses: list[str]) -> str:
    if clauses[1:] and any(" and " in each or ", " in each for each in clauses):
        return f"{', '.join(each.replace(', and ', ', ') for each in clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


def _plural(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return _PLURALS.get(verb, verb.removesuffix("s")) + space + rest


def together(names: list[str]) -> str:
    """`Goblin 1, 2 and 4`, where they differ only in their numbers."""
    stems = [name.rpartition(" ") for name in names]
    if names and all(number.isdecimal() and stem and stem == stems[0][0] for stem, _, number in stems):
        return f"{stems[0][0]} {listed(number for _, _, number in stems)}"
    return listed(names)
