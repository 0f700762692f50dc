"""Whom a post's blows are aimed at."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablelaw.commands.reading.post.meaning.foes import choices, foes_in, meant, taunted
from tablelaw.commands.reading.post.meaning.rolls import Die
from tablelaw.commands.reading.post.meaning.second_thoughts import afterwords
from tablelaw.commands.reading.post.meaning.sharing import REST, shared_out
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.mentions import ARMS, MOVES, STRIKES, Mention
from tablelaw.commands.reading.post.text.wording import SPILLS, Clause, has
from tablelaw.text import listed

_STANDS = r"still (?:up|stand\w*|alive|there)|surviv\w*|is (?:up|alive)|lives|standing"
_OPENERS = ("if", "unless", "should", "when", "once", "until", "after")
_OTHERWISE = r"^(?:or )?(?:otherwise|else|if not)"
_TRIGGERS = (
    r"comes?|approach\w*|moves?|steps?|tries|casts|flees|runs|refuses|surrenders?|attacks (?:me|us)|gets (?:close|near)"
    r"|appears?|opens?|provok\w*"
)
_DROPS = (
    r"drop\w*|down|dies?|died|dead|falls?|fell|fallen|kill\w*|slain|finish\w*|out|gone|toast|enough"
    rf"|{_STANDS}|{SPILLS}"
)
_OTHER = r"(?:the other|another|the next)"
_UNNAMED = (
    rf"(?:{STRIKES}|takes|picks|flanks|go\w* (?:for|after)) (?:at |on )?(?:the )?"
    r"(?:wh\w+ever|nearest|closest|other(?: one| guy|$)|another one|someone)"
)
_SAME_FOE = (
    r"thing|beast|creature|brute|monster|bug|man|woman|fellow|bastard|same|head|face|neck|throat|chest|ribs|gap|back"
    r"|belly|arm|legs?|knees?|ankle|eyes?|last|first|ready|run"
)
_STRANGER = rf"(?:(?:{STRIKES}) at|attacks|stabs|charges) the (?!(?:\w+ )?(?:{_SAME_FOE}|{ARMS})\b)\w+"
_NO_BLOW = rf"{MOVES}|feint\w*|cast\w*|know\w*|kn|intimidat\w*|demorali\w*"
_SET_ON = r"^(?:on|at|after|against)(?: the)?$"


class Aim(NamedTuple):
    blows: list[str]  # each one's target
    then: list[str]  # who is next, if a target drops
    why: str
    lines: list[tuple[Reading, str]]
    untold: Reading | None = None  # a line that sends the rest on to someone, without saying whom


def aim_blows(reader: Reader, blows: list[Die], since: int, until: int) -> Aim:
    """By each roll's label, then by what is said of each blow, then by the prose that leads up to the roll."""
    who, first = blows[0].who, blows[0].posted
    if reader.targets:
        return Aim([reader.targets[0]] * len(blows), reader.targets[1:], "the GM named the target", [])
    prose = [each for each in reader.post.prose if each.mood == "plain"]
    own = [each for each in prose if reader.subjects[each] == who or _is_foe(reader, reader.subjects[each])]
    then, lines, untold = _fallbacks(reader, blows)
    _require_no_trigger(reader, blows, own)
    if changed := _changed(reader, blows):
        name = reader.who(changed.ids[0]).name
        lines += [(reader.line(each), f"the target is {name}") for each in afterwords(reader, first.place)]
        return Aim([changed.ids[0]] * len(blows), [], f"line {changed.clause.line} changes it to {name}", lines)
    shared = shared_out(reader, blows, own)
    near = [each for each in own if since < each.place < until]
    bidden = _orders_to(reader, who)
    aimed: list[str] = []
    why = ""
    for number, blow in enumerate(blows):
        start = blows[number - 1].posted.place if number else since
        before = [each for each in own if start < each.place < blow.posted.place]
        scopes = [[each for each in blow.posted.parts if each.mood == "plain"]]
        if number not in shared:
            scopes += [before] if number else [before, near, own, bidden, reader.plain(), _first_choice(reader)]
        found: list[Mention] = []
        for index, scope in enumerate(scopes):
            found = [each for each in foes_in(reader, scope) if each.role != "passed"]
            found = _by_its_weapon(reader, blow, _own_share(reader, who, found))
            if index and number:
                found = _the_other(reader, blow, scope, aimed[-1]) or _switched(reader, blow, found, aimed[-1])
            elif index == 1 and not any(each.role == "aimed" and len(each.ids) == 1 for each in found):
                continue
            if found:
                break
        found = found or ([shared[number]] if number in shared else [] if number else _struck_back(reader, own))
        found = found or ([] if number else _just_studied(reader, blow) or taunted(reader))
        found = found or ([] if number else _joined_in(reader, blow, prose))
        friends = [each for each in reader.mentions([*own, *scopes[0]]) if each.role == "aimed"]
        if not (found or aimed) and friends and not blow.posted.corrected:
            cause = f"It seems to be aimed at {reader.who(friends[0].ids[0]).name}, who is no foe."
            raise choices(reader, blow.posted.line, blow.posted.label, reader.standing(foes=True), cause)
        ids = _the_same(reader, own, meant(found) or aimed[-1:] or reader.standing(foes=True))
        if len(ids) > 1:
            cause = "It could be aimed at {}." if found else "The post does not say whether it is aimed at {}."
            raise choices(reader, blow.posted.line, blow.posted.label, ids, cause)
        if not ids:
            raise Unclear(first.line, "There is no foe for it to be aimed at.")
        aimed.append(ids[0])
        name = reader.who(ids[0]).name
        told = [each for each in found if ids[0] in each.ids]
        why = why or (f"line {told[0].clause.line} names {name}" if told else "no other foe can be meant")
        lines += [(reader.line(each.clause), f"the target is {name}") for each in told]
    _require_none_left_out(reader, blows, own, [*aimed, *then])
    _require_standing(reader, blows, aimed, then)
    return Aim(aimed, [key for key in then if key != aimed[0]], why, lines, untold)


def _orders_to(reader: Reader, who: str) -> list[Clause]:
    """`"Burr, take Blue!"` is what the companion does."""
    called = [each.clause for each in reader.called_to() if each.ids == (who,)]
    return called if who != reader.poster else []


def _own_share(reader: Reader, who: str, found: list[Mention]) -> list[Mention]:
    """In `sets Burr on Red and goes for Blue`, Red is the companion's and Blue is not."""
    set_on = {
        each: other.ids[0]
        for each in found
        for other in reader.mentions([each.clause])
        if other.ids[0] in reader.party[1:] and has(each.clause.words[other.end : each.start], _SET_ON)
    }
    return [each for each in found if set_on.get(each) == who] or [e for e in found if e not in set_on] or found


def _by_its_weapon(reader: Reader, blow: Die, found: list[Mention]) -> list[Mention]:
    """`The sphere onto Blue. Sling at Red.` A foe who is named straight after the blow's weapon is its target."""
    kit = reader.kits[blow.who]
    weapons = set(kit.weapons_in(blow.words))
    armed = [
        each
        for each in found
        if each.role == "aimed" and weapons.intersection(kit.weapons_in(each.clause.words[: each.start][-3:]))
    ]
    return armed if armed and not any(each.struck for each in found if each not in armed) else found


def _the_same(reader: Reader, own: list[Clause], ids: list[str]) -> list[str]:
    """`The same cultist`, under a post that struck only one."""
    same = any(each.has(rf"same (?:target|one|guy|foe|{'|'.join(reader.names.nouns)})") for each in own)
    before = list(set(reader.struck_before))
    return before if same and len(before) == 1 and before[0] in ids else ids


def _require_none_left_out(reader: Reader, blows: list[Die], own: list[Clause], chosen: list[str]) -> None:
    """Words that aim at someone whom no blow goes to show that the post was not understood."""
    if any(blow.posted.corrected or foes_in(reader, blow.posted.parts) for blow in blows):
        return
    found = _own_share(reader, blows[0].who, [each for each in foes_in(reader, own) if each.role == "aimed"])
    doing = [each for each in reader.post.prose if each.mood != "speech" and reader.subjects[each] == blows[0].who]
    left = [
        key
        for each in found
        if blows[1:] and each.clause in doing and not (set(each.ids) & set(chosen) or each.clause.has(_NO_BLOW))
        for key in each.ids
    ]
    vague = [each for each in doing if not any(len(foe.ids) == 1 for foe in foes_in(reader, [each]))]
    unnamed = any(each.has(_UNNAMED) and not (blows[1:] and each.mood == "if") for each in vague)
    stranger = any(each.has(_STRANGER) and each.mood == "plain" for each in doing) and not found
    if (unnamed and not any(e.struck and e.clause in doing for e in found) and len(set(chosen)) == 1) or stranger:
        left = reader.standing(foes=True)
    if (ids := list(dict.fromkeys([*chosen, *left])))[1:] and left:
        raise choices(reader, blows[-1].posted.line, blows[-1].posted.label, ids, "It could be aimed at {}.")


def _the_other(reader: Reader, blow: Die, said: list[Clause], last: str) -> list[Mention]:
    """`Then he turns on the other cultist` is never the one that the last blow went to."""
    for clause in said:
        named = foes_in(reader, [clause])
        other = next((each for each in named if has(clause.words[: each.start], f"{_OTHER}$")), None)
        if not other and not named and clause.has(rf"(?:at|on|for|to|{STRIKES}) {_OTHER}(?:$| one| guy| foe| enemy)"):
            other = Mention(tuple(reader.standing(foes=True)), clause, 0, 0)
        if other and (ids := [key for key in other.ids if key != last]):
            if ids[1:]:
                raise choices(reader, blow.posted.line, blow.posted.label, ids, "It could be aimed at {}.")
            return [other._replace(ids=(ids[0],), role="aimed")]
    return []


def _switched(reader: Reader, blow: Die, found: list[Mention], last: str) -> list[Mention]:
    """Of the foes named between two blows, those that the second turns to. One who is only named leaves a doubt."""
    turned = [each for each in found if each.role == "aimed" or each.clause.has(r"turns?|switch\w*|gets|next|too")]
    others = [key for each in found if last not in each.ids and not each.role for key in each.ids]
    if others and not turned:
        raise choices(reader, blow.posted.line, blow.posted.label, [last, *others], "It could be aimed at {}.")
    return turned


def _struck_back(reader: Reader, prose: list[Clause]) -> list[Mention]:
    """`Ducks Red's swing and stabs him`, where no other foe is named."""
    found = foes_in(reader, prose)
    back = rf"(?:{STRIKES}) (?:at )?(?:him|her|it|back)(?: |$)(?!\w*(?:{ARMS}))"
    return (
        [found[0]._replace(role="aimed")]
        if len({each.ids for each in found}) == 1 and any(re.search(back, " ".join(each.words)) for each in prose)
        else []
    )


def _joined_in(reader: Reader, blow: Die, prose: list[Clause]) -> list[Mention]:
    """A flank, in a post whose only foe is the one that a friend is fighting."""
    found = foes_in(reader, reader.post.prose)
    flanks = blow.has(r"flank\w*") and len({each.ids for each in found}) == 1
    return [each for each in found if flanks and each.clause in prose and each.role != "passed"]


def _just_studied(reader: Reader, blow: Die) -> list[Mention]:
    """`Shoots it`, after a check whose label has the only foe that the post names."""
    labels = [part for each in reader.post.rolls if each.place < blow.posted.place for part in each.parts]
    found = foes_in(reader, [*labels, *reader.post.prose])
    back = any(each.has(rf"(?:{STRIKES}) (?:at )?(?:him|it|her$)") for each in reader.plain(blow.who))
    return foes_in(reader, labels) if back and len({each.ids for each in found}) == 1 else []


def _changed(reader: Reader, blows: list[Die]) -> Mention | None:
    """`Oops, I meant Blue.`"""
    said = [each for each in afterwords(reader, blows[0].posted.place) if each.mood == "plain"]
    found = [each for each in foes_in(reader, said) if each.role != "passed" and reader.subjects[each.clause] != ""]
    found = [each for each in found if each.role == "aimed" or each.clause.has("meant|instead|be|been|make|to")]
    ids = meant(found)
    if ids and (ids[1:] or (blows[1:] and any(each.has(rf"{REST}|second|2nd|third") for each in said))):
        raise choices(reader, reader.line(found[0].clause), "I meant it", ids, "It may change the target to {}.")
    return next((each._replace(ids=(ids[0],)) for each in found if ids[0] in each.ids), None)


def _iffy(clauses: Sequence[Clause]) -> list[list[Clause]]:
    """The conditional sentences, each with any `Otherwise...` that follows it."""
    found: list[list[Clause]] = []
    for clause in [each for each in clauses if each.mood == "if"]:
        goes_on = found and (found[-1][-1].sentence == clause.sentence or clause.has(_OTHERWISE))
        found[-1].append(clause) if goes_on else found.append([clause])
    return found


def _first_choice(reader: Reader) -> list[Clause]:
    """`If Red is still up, I attack him; otherwise Blue` is aimed at Red, as is `If Red is down, Blue; or else Red`."""
    for sentence in _iffy(reader.post.prose):
        turn = next((at for at, each in enumerate(sentence) if at and each.has(_OTHERWISE)), len(sentence))
        up = sentence[0].has(_STANDS) != sentence[0].has("not|no longer")
        branch = sentence[:turn] if up else sentence[turn:]
        doubted = [each for each in foes_in(reader, sentence[:1]) if _is_the_condition(each)]
        alone = doubted and all(each.ids == doubted[0].ids for each in foes_in(reader, branch))
        if alone and branch and sentence[0].has(_DROPS):
            return [sentence[0]._replace(words=sentence[0].words[: doubted[0].end])]
    return []


def _require_no_trigger(reader: Reader, blows: list[Die], own: list[Clause]) -> None:
    """`If he comes in reach, I swing`: whether it happens at all is not the post's to say."""
    outright = any(each.has(STRIKES) for each in own) or any(each.role == "aimed" for each in foes_in(reader, own))
    for sentence in _iffy([*blows[0].posted.parts, *([] if outright else reader.post.prose)]):
        afterward = sentence[0].has(r"if (?:that|this|it) (?:drops|kills|finishes)")
        if any(each.has(_TRIGGERS) for each in sentence) and not afterward and not blows[0].posted.corrected:
            raise blows[0].unclear("Whether it happens hangs on something that only the GM can judge.", "attack")


def _is_foe(reader: Reader, key: str) -> bool:
    return bool(key) and reader.is_foe(key)


def _require_standing(reader: Reader, blows: list[Die], aimed: list[str], then: list[str]) -> None:
    others = reader.standing(foes=True)
    for number, blow in enumerate(blows):
        if reader.who(aimed[number]).has("down") and others and not blow.posted.corrected:
            if not (standing := [key for key in then if key in others]):
                cause = f"{reader.who(aimed[number]).name} is down already. It could be aimed at {{}}."
                raise choices(reader, blow.posted.line, blow.posted.label, [*others, aimed[number]], cause)
            aimed[number] = standing[0]


def _fallbacks(reader: Reader, blows: list[Die]) -> tuple[list[str], list[tuple[Reading, str]], Reading | None]:
    """`If he drops, the rest go to Blue.` Any other condition on a blow's target is the GM's to settle."""
    then, lines, untold = list[str](), [], None
    for sentence in _iffy([*reader.post.prose, *(part for blow in blows for part in blow.posted.parts)]):
        words, line = tuple(word for each in sentence for word in each.words), reader.line(sentence[0])
        found = [each for each in foes_in(reader, sentence) if not _is_the_condition(each)]
        if found and has(words, _DROPS):
            for each in found:
                ids = [key for key in each.ids if len(each.ids) == 1 or not each.clause.has("other")] or each.ids
                if len(ids) > 1 and not (each.clause.has("other") and len(ids) == 2):
                    untold, ids = line, []
                then += ids
            lines.append((line, f"if a target drops, on to {listed(reader.who(e.ids[-1]).name for e in found)}"))
        elif any(each.role == "aimed" for each in found) and not has(
            words, "aoo|opportunity|provok\\w*|next (?:round|turn)"
        ):
            raise Unclear(line, "Whom the blows go to hangs on something that only the GM can judge.")
        elif (
            has(words, _DROPS) and has(words, r"next|nearest|closest|another|other|who\w*ever|switch\w*") and blows[1:]
        ):
            others = reader.standing(foes=True)
            untold = line if len(others) > 2 else untold
            then += others * (len(others) <= 2)
    return list(dict.fromkeys(then)), lines, untold


def _is_the_condition(mention: Mention) -> bool:
    words = mention.clause.words
    opens = next(
        (at for at, word in enumerate(words) if word in _OPENERS),
        len(words),
    )
    ended = (
        has(words[opens : mention.start], _DROPS)
        and mention.role == "aimed"
        and not has(words[mention.start - 1 : mention.start], _DROPS)
    )
    return opens < mention.start and not ended and not has(words[opens : mention.start], rf"(?:{_DROPS}) \w+ .*")
