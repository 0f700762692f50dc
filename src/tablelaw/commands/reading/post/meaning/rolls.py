"""What each roll of a post is for, and which others belong to it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from tablelaw.commands.reading.post.meaning.kit import named
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.thread import Posted
from tablelaw.commands.reading.post.text.wording import Words, find, has, ordinal
from tablelaw.dice import parse
from tablelaw.dice.pasted import made_by
from tablelaw.errors import Refusal

ATTACK = r"att\w*|atk|hit|swing|strike|shot|iterative|melee|ranged|hand|offhand|mh|oh|stab|slash|thrust|blow|arrow"
DAMAGE = r"dam\w*|dmg|dg"
HEALING = r"heal\w*|cur(?:e|es|ing)"
TOUCH = r"touch|rta|mta|rays?"
SAVES = {"fort": "fort|fortitude", "ref": "ref|refl|reflex", "will": "will"}
REROLL = r"reroll\w*|re roll\w*|luck(?: points?)?$|^luck"
_OF_A_D20 = {
    "reroll": REROLL,
    "confirm": r"conf\w*|crit\w*|threat|cc",
    "concentration": r"conc|concentrat\w*|(?:cast\w* )defensive\w*|defensive cast\w*",
    "resistance": r"sr|spell (?:resistance|pen\w*)|caster level|cl check",
    "parry": r"parry\w*",
    "init": r"init\w*",
    "stabilize": r"stabili[sz]\w*",
    "aoo": r"aoo|opportunity",
    "aid": r"aid\w*",
}
_MANEUVERS = {"grab": "grapple", "bullrush": "bull rush", "shove": "bull rush", "maintain": "grapple"}
# The rolls that follow another, and those that go before the one that they serve.
_AFTER = ("confirm", "reroll", "action", "miss", "rider", "amount", "resistance")
BEFORE = ("concentration", "trick")


class Pool(NamedTuple):
    sides: int
    faces: list[int]


class Die(Struct, eq=False):
    """A posted roll, with what it is for."""

    posted: Posted
    purpose: str  # "attack", "save", "skill", "maneuver", "amount"...
    who: str
    pools: list[Pool]
    detail: str = ""  # which save, skill or maneuver
    more: list["Die"] = []  # those that belong to it

    @property
    def words(self) -> Words:
        return self.posted.words

    @property
    def faces(self) -> list[int]:
        return [face for pool in self.pools for face in pool.faces]

    @property
    def bonus(self) -> int:
        return self.posted.roll.bonus

    def has(self, pattern: str) -> bool:
        return has(self.words, pattern)

    def unclear(self, cause: str, *alternatives: str) -> Unclear:
        return Unclear(self.posted.line, cause, alternatives)


def read_dice(reader: Reader) -> list[Die]:
    dice: list[Die] = []
    for posted in reader.post.rolls:
        die = Die(posted, "amount", _roller(reader, posted, dice), list(_pools(reader, posted)))
        if die.pools[0].sides == 20 and not (die.has(DAMAGE) and not die.has(ATTACK) and dice):
            die.purpose, die.detail = _of_a_d20(reader, die, dice)
            die.purpose = "reroll" if _is_told_as_reroll(reader, die, dice) else die.purpose
        elif die.has(r"action (?:points?|pts?|die|dice)|^action$|^ap$") and not die.has(f"^(?:{DAMAGE})"):
            die.purpose = "action"
        elif die.pools[0].sides == 100:
            die.purpose = "stabilize" if die.has(_OF_A_D20["stabilize"]) else "fumble" if die.has("fumble") else "miss"
        elif die.has(r"reroll\w*|re roll\w*"):
            die.purpose = "reroll"
        dice.append(die)
    return dice


def _is_told_as_reroll(reader: Reader, die: Die, earlier: list[Die]) -> bool:
    """The same roll again, under `Spending a luck point.`"""
    last = next((each for each in reversed(earlier) if each.pools[0].sides == 20), None)
    if not last or last.bonus != die.bonus or (die.words and (last.purpose, last.detail) != (die.purpose, die.detail)):
        return False
    between = [each for each in reader.plain(die.who) if last.posted.place < each.place < die.posted.place]
    return any(each.has(r"reroll\w*|re roll\w*|luck points?|(?:spend|burn|us)\w* (?:\w+ )?luck") for each in between)


def _pools(reader: Reader, posted: Posted) -> Iterator[Pool]:
    """Where only a total was shown, some faces that make it."""
    roll, dice = posted.roll, parse(posted.roll.expression)
    try:
        faces = list(roll.faces or dice.faces_for(roll.total))
    except Refusal as refusal:
        raise Unclear(posted.line, str(refusal)) from None
    pools = [pool for pool in dice.term.pools() if pool.count]
    if not pools or any(sign in dice.text for sign in "*/!") or len(faces) != sum(pool.count for pool in pools):
        raise Unclear(posted.line, f"The rules call for no roll such as {dice.text}, with {len(faces)} faces shown.")
    if (total := made_by(roll.expression, faces)) not in (None, roll.total):
        reader.remarks.append(f"The post gives {roll.expression} as {roll.total}, but its dice make {total}.")
    for pool in pools:
        own, faces = faces[: pool.count], faces[pool.count :]
        if wrong := [face for face in own if not 1 <= face <= pool.die.sides]:
            raise Unclear(posted.line, f"A d{pool.die.sides} cannot show {wrong[0]}.")
        yield Pool(pool.die.sides, own)


def _roller(reader: Reader, posted: Posted, earlier: list[Die]) -> str:
    """The poster or a companion: by name, by a weapon that only one has, or as the roll before it."""
    for mention in reader.mentions(posted.parts[:1]):
        words = mention.clause.words
        if mention.start == 0 and mention.ids[0] in reader.party:
            return mention.ids[0]
        theirs = reader.is_foe(mention.ids[0]) and has(
            words[mention.end :][:1], rf"attacks|{'|'.join(SAVES.values())}|saves?"
        )
        if mention.start == 0 and not posted.corrected and (theirs or not reader.is_foe(mention.ids[0])):
            name = reader.who(mention.ids[0]).name
            raise Unclear(
                posted.line, f"It seems to be {name}'s roll, in a post of {reader.who(reader.poster).name}'s."
            )
    called = [
        each.ids[0] for each in reader.mentions(posted.parts) if each.ids[0] in reader.party[1:] and each.start == 0
    ]
    armed = [key for key, kit in reader.kits.items() if kit.weapons_in(posted.words)]
    armed = armed or [key for key, kit in reader.kits.items() if named(posted.words, kit.spells)]
    if called or len(armed) == 1:
        return (called or armed)[0]
    since = earlier[-1].posted.place if earlier else -1
    told = [each for each in reader.plain() if since < each.place < posted.place]
    if earlier and (not told or posted.roll.sides[:1] != (20,)):
        return earlier[-1].who
    told = [each for each in told if each.line == told[-1].line]
    told = [each for each in told if any(m.role == "aimed" for m in reader.mentions([each]))] or told
    doers = {reader.subjects[each] for each in told}
    posted.unsure = len(reader.party) > 1
    return doers.pop() if len(doers) == 1 else reader.poster


def _of_a_d20(reader: Reader, die: Die, earlier: list[Die]) -> tuple[str, str]:
    kit, words = reader.kits[die.who], die.words
    weapon = bool(kit.weapons_in(words))
    last = next(
        (each for each in reversed(earlier) if each.purpose in ("attack", "maneuver") and each.who == die.who), None
    )
    for purpose, pattern in _OF_A_D20.items():
        follows = purpose not in ("reroll", "confirm") or any(each.pools[0].sides == 20 for each in earlier)
        if has(words, pattern) and follows and not (purpose == "aid" and (weapon or words[0][:3] != "aid")):
            return purpose, ""
    save = next((save for save, pattern in SAVES.items() if has(words, pattern)), "")
    if not weapon and (has(words, "sav(?:e|ing)") or (save and not has(words[:1], ATTACK))):
        return "save", save
    skill = kit.skill_in(words) if not weapon else ""
    tricks = [name for name in kit.options if "trick" in name]
    if tricks and has(words, "trick") and not weapon and not (earlier and earlier[-1].purpose == "trick"):
        return "trick", tricks[0]
    if skill and not has(words[:1], ATTACK) and not named(words[:2], kit.spells):
        return "skill", skill
    kinds = {name.replace("-", " "): name for name in kit.names("maneuver") if name not in ("damage", "move")}
    said = [*(name for name in kinds if find(words, name.split()) is not None), *filter(words.__contains__, _MANEUVERS)]
    if said or has(words, "cmb|maneuver"):
        kind = _MANEUVERS.get(said[0], said[0]) if said else ""
        sheet = reader.who(die.who).sheet
        riders = [rider for attack in (*sheet.melee, *sheet.ranged) for rider in attack.riders]
        rider = next((each for each in riders if each in words or _MANEUVERS.get(each, each) == (kind or each)), "")
        if last and rider and last.purpose == "attack":
            return "rider", rider
        if not (rider and weapon):
            return "maneuver", kinds.get(kind, kind)
    return "attack", ""


def blow_named(die: Die, foes: list[range]) -> int:
    """The blow that a label counts out, as `2nd damage` and `confirm attack 1` do. `foes` are where it names any."""
    for at, word in enumerate(words := die.words):
        if any(at in each for each in foes):
            continue
        if ordinal(word):
            return ordinal(word)
        if word.isdigit() and at and has(words[at - 1 : at], rf"{ATTACK}|{DAMAGE}|conf\w*|ray|crit"):
            text = die.posted.label
            return int(word) if f"+{word}" not in text.replace(" ", "") and f"-{word}" not in text else 0
    return 0


def gather(reader: Reader, dice: list[Die]) -> list[Die]:
    """The rolls that begin something, each with those that follow it. An amount with no d20 before it begins one."""
    heads: list[Die] = []
    for die in dice:
        own = [each for each in heads if each.who == die.who]
        if die.purpose not in _AFTER or not own:
            heads.append(die)
        elif die.purpose != "amount":
            fitting = [each for each in own if each.purpose in ("attack", "aoo")] if die.purpose == "confirm" else own
            (_rerolled(die, own) if die.purpose in ("reroll", "action") else (fitting or own)[-1]).more.append(die)
        elif blows := _blows_for(reader, die, own):
            blows[-1].more.append(die)
        else:
            heads.append(die)
    return heads


def _rerolled(die: Die, heads: list[Die]) -> Die:
    """The latest roll, unless the label or the bonus is another's."""
    number, blows = blow_named(die, []), [each for each in heads if each.purpose == "attack"]
    if 0 < number <= len(blows):
        return blows[number - 1]
    alike = [each for each in heads if die.purpose == "reroll" and each.bonus == die.bonus]
    kinds = [
        each for each in alike or heads if die.has(each.purpose) or (each.detail and die.has(each.detail + r"\w*"))
    ]
    return (kinds or alike or heads)[-1]


def _blows_for(reader: Reader, die: Die, heads: list[Die]) -> list[Die]:
    """The attack rolls that an amount could be the damage of: none, if it is a spell's or a power's own."""
    kit = reader.kits[die.who]
    blows = [each for each in heads if each.purpose in ("attack", "aoo", "maneuver")]
    if not blows or die.has(r"wand|potion|serum") or (die.has(HEALING) and not blows[-1].has(TOUCH)):
        return []
    magic = named(die.words[:3], [*kit.spells, *kit.powers]) if not die.has(DAMAGE) else []
    armed = any(kit.weapons_in(each.words) for each in blows)
    leads = any(find(die.words, name.split()[:1]) == 0 for name in magic)
    return [] if leads and armed and len(blows[-1].more) > 0 and magic[0] in kit.spells else blows
