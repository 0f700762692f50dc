"""Finding the spells and powers that a post uses, as against those that it only speaks of."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablelaw.commands.reading.post.actions.magic import DRINKS, Magic
from tablelaw.commands.reading.post.meaning.kit import named, where
from tablelaw.commands.reading.post.meaning.rolls import ATTACK, HEALING, TOUCH, Die
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.mentions import MOVES
from tablelaw.commands.reading.post.text.wording import Clause, Words, find, has, stem, words_of
from tablelaw.rules.abilities.costs import is_on
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.abilities.using import is_chosen
from tablelaw.rules.d20.magic.spellbook import SPELLS, look_up

_CASTS = r"cast(?:s|ing)?"
_USES = (
    rf"{_CASTS}|us(?:e|es|ed|ing)|activat\w*|invok\w*|wand|scroll|{DRINKS}|words (?:to|of)|incant\w*|unleash\w*|lob\w*"
    r"|hurl\w*|throws?|drops?|fires?|sends?|pray\w* for|calls?|start\w*|begin\w*|began|enter\w*|declar\w*|into|pops?"
    r"|pronounc\w*|launch\w*|conjur\w*|lets? (?:loose|fly)|taps?|reads?|wraps?|weaves?|chants?|intones?|utters?|grants?"
    r"|bestows?|flings?|toss(?:es)?|releases?|sings?|performs?|strikes? up|flicks?|lays?|summons?|zaps?"
    r"|(?:settl|opt)\w* for|(?:go(?:es)?|answers|responds|replies|opens|follows up) with"
)
_ACTIONS = r"standard|std|swift|free|move|full round|immediate|actions?"
_GOES_ON = (
    r"still|already|maintain\w*|continu\w*|keep\w*|remain\w*|active|running|rounds? left|thanks|has|have|had|from"
    r"|up$"
)
_TALK = (
    r"is|are|was|be|bot|please|prepar\w*|left|slots?|know\w*|want\w*|plan\w*|like|need\w*|maybe|can|may|about|for you"
    r"|effects?|buffs?|conditions?|spells|used|remember\w*|forget|wears?|expir\w*|ready|hold\w* off|learn\w*"
)
_ENDS = r"end(?:s|ing)?|stops?|drops? out of|dismiss\w*|drops? (?:his|her|my|the)"


def find_magic(reader: Reader, heads: list[Die]) -> list[Magic]:
    """Each takes the rolls that are its own out of `heads`."""
    found: list[Magic] = []
    doubtful: list[Magic] = []
    for clause in reader.post.prose:
        for magic, sure in _in_prose(reader, clause):
            known = next((each for each in found if (each.name, each.who) == (magic.name, magic.who)), None)
            if known:
                known.said += magic.said
            else:
                (found if sure else doubtful).append(magic)
    for die in heads.copy():
        if owner := _owner(reader, die, found, doubtful):
            owner.dice.append(die)
            heads.remove(die)
            found += [owner] * (owner not in found)
    for die in [
        each for each in heads if each.purpose in ("concentration", "resistance") or each.detail == "use-magic-device"
    ]:
        if spells := [each for each in found if not each.is_power]:
            next(
                (each for each in spells if not each.dice or each.dice[0].posted.place > die.posted.place), spells[-1]
            ).dice.append(die)
            heads.remove(die)
    found += _in_labels(reader, heads, found)
    acts = any(each.purpose in ("attack", "maneuver", "aid") for each in heads) or any(not e.is_power for e in found)
    if len(doubtful) == 1 and not (acts or found) and _is_all_it_does(doubtful[0]):
        found += doubtful
    for magic in doubtful:
        if all(magic.name != each.name for each in found) and (magic.is_power or not acts):
            verb = "uses" if magic.is_power else "casts"
            raise Unclear(magic.line, f"It may use {magic.name} now, or only speak of it.", [f"{verb} {magic.name}"])
    if not any(not each.is_power or each.dice for each in found):
        _require_known(reader)
    return [casting for magic in found for casting in _each_casting(reader, magic)]


def _is_all_it_does(magic: Magic) -> bool:
    """A post with no other deed names it in full, as no everyday word, and in a sentence that is no talk of it."""
    whole = " " in magic.name and find(magic.said[0].words, words_of(magic.name)) is not None
    return whole and magic.said[0].mood == "plain" and not has(magic.words, _TALK)


def _is_active(reader: Reader, who: str, name: str) -> bool:
    effects = [effect for each in reader.state.world.creatures.values() for effect in each.effects]
    by_it = any(each.origin and (each.origin.who, each.origin.name) == (who, name) for each in effects)
    return by_it or is_on(reader.who(who), name) or reader.who(who).bears(name)


def _usable(reader: Reader, who: str) -> list[str]:
    known = powers(reader.who(who).stats)
    return [name for name in reader.kits[who].powers if name not in known or is_chosen(known[name])]


def _in_prose(reader: Reader, clause: Clause) -> Iterator[tuple[Magic, bool]]:
    """Each that the clause names, and whether it surely uses it."""
    who, words = reader.subjects[clause], clause.words
    if who not in reader.party or clause.mood not in ("plain", "if"):
        return
    spells, usable, sentence = reader.kits[who].spells, _usable(reader, who), reader.sentence(clause)
    whole = named(words, [*spells, *usable])
    clipped = [name for name in named(words, usable, clipped=True) if name not in whole]
    for name in [*whole, *clipped[:1]]:
        at = where(words, name, clipped=True) or 0
        before = words[max(0, at - 5) : at]
        if name in spells and _is_an_everyday_word(reader, who, name, words, at):
            continue
        around = tuple(word for each in sentence if each.mood == "plain" for word in each.words)
        headed = clause != sentence[0] and has(sentence[sentence.index(clause) - 1].words[-2:], _ACTIONS)
        as_verb = (
            words[at] != words_of(name)[0]
            and stem(words[at]) == stem(words_of(name)[0])
            and not has(before[-1:], "a|the|his|her|my|of|with")
        )
        opens = (
            not at
            and clause == sentence[0]
            and (len(sentence) == 1 or has(words[1:], "on|at|to|through") or has(around, r"dc|negates|every\w+|allies"))
        )
        listed = clause.text.rstrip().endswith(":") and reader.mentions(sentence[1:2])  # as `Haste: Ann and me`
        placed = any(each.has("^(?:on|under|at)") and reader.mentions([each]) for each in sentence[1:2])
        opens = opens or (not at and clause == sentence[0] and bool(listed or placed))
        near = _beside(words, at)
        sure = has(before, _USES) or has(before[-2:], rf"{_ACTIONS}|i|will|to") or headed or as_verb or opens
        if name not in whole and (not sure or any(where(words, other) == at for other in whole)):
            continue
        magic = Magic(
            name,
            who,
            name not in spells,
            reader.line(clause),
            clause.place + at,
            _its_own(reader, sentence[sentence.index(clause) :]),
            at,
            around,
        )
        active = _is_active(reader, who, name)
        magic.off = magic.is_power and has(before[-3:], _ENDS)
        if magic.off and active:
            yield magic, True
        elif clause.mood == "if":
            if has(before, _CASTS) and not has(around + words, "next (?:round|turn)"):
                yield magic, False
        elif magic.off or (active and (magic.is_power or not has(before, _CASTS))):
            magic.line.read_as = magic.line.read_as or f"{name} is {'off' if magic.off else 'on'} already"
        elif (
            has(before, _CASTS)
            or not has(near, _GOES_ON)
            or (sure and has(before, _USES) and not has(words, "still|already"))
        ):
            yield magic, sure


def _is_an_everyday_word(reader: Reader, who: str, name: str, words: Words, at: int) -> bool:
    """`In his haste`; or `jumps down`, of one who lists no spells and so may cast any of her class's."""
    caster, before = reader.who(who), words[max(0, at - 5) : at]
    if has(before, rf"{_CASTS}|wand|scroll|{DRINKS}") or (" " in name and find(words, words_of(name)) is not None):
        return False
    if has(before, r"in (?:his|her|my|their|(?:great|such|some))$|(?:in|with all|makes?|making)$"):
        return True
    spell = look_up(caster.stats, name)
    unlisted = not (caster.sheet.spells or caster.sheet.spell_lists or caster.sheet.wands or caster.sheet.potions)
    plainly = not at and has(words[1:3], "^(?:on|at)(?! his| her| my)")
    return unlisted and not plainly and not (spell and (spell.damage or spell.healing))


def _its_own(reader: Reader, said: list[Clause]) -> list[Clause]:
    """Up to where the sentence goes on to another deed."""
    deed = rf"^(?:and |then |before |while )+(?:\w+ )?(?:{MOVES}|swing\w*|attack\w*|keep\w*|stay\w*|cast\w*)"
    others = set(reader.party) - {reader.subjects[said[0]]}
    ends = [each.has(deed) or (each.has("^while") and reader.subjects[each] in others) for each in said[1:]]
    return said[: ends.index(True) + 1] if any(ends) else said


def _beside(words: Words, at: int) -> Words:
    """The words about this one, as far as an `and`."""
    ands = [index for index, word in enumerate(words) if word == "and"]
    return words[max((each for each in ands if each < at), default=0) : min((e for e in ands if e > at), default=None)]


def _rolls_for(reader: Reader, magic: Magic, die: Die) -> bool:
    """Whether it could call for such a roll."""
    stats = reader.who(magic.who).stats
    if magic.is_power:
        power = powers(stats).get(magic.name)
        does = repr(power.do) if power else ""
        verbs = ("attack", "bomb") if die.purpose == "attack" else ("damage", "heal")
        return any(f"'{verb}':" in does for verb in verbs)
    spell = look_up(stats, magic.name)
    if spell is None:
        return False
    attacks = (bool(spell.attack) and not spell.harmless) or "'attack':" in repr(spell.do)
    if die.purpose == "attack":
        return attacks or (bool(spell.attack) and die.has(TOUCH))
    return bool(spell.damage or spell.healing or spell.do or spell.temp_hp or "d" in spell.duration)


def _owner(reader: Reader, die: Die, found: list[Magic], doubtful: list[Magic]) -> Magic | None:
    kit = reader.kits[die.who]
    if die.purpose not in ("attack", "amount") or (die.purpose == "attack" and kit.weapons_in(die.words)):
        return None
    labels = [each for roll in (die, *die.more) for each in roll.posted.parts if each.mood != "denied"]
    usable = _usable(reader, die.who)
    for clipped in (False, True):
        for part in labels:
            names = named(part.words, [*kit.spells, *usable], clipped)
            known = [each for each in (*found, *doubtful) if each.name in names and each.who == die.who]
            fresh = [
                Magic(name, die.who, name not in kit.spells, die.posted.line, die.posted.place, [part], 0)
                for name in names
            ]
            fitting = [each for each in known or fresh if _rolls_for(reader, each, die)]
            if fitting and (known or len(fitting) == 1 or not clipped or all(each.is_power for each in fitting)):
                return fitting[0]
    _require_on_sheet(reader, die)
    fitting = [each for each in found if each.who == die.who and _rolls_for(reader, each, die)]
    if not fitting and (die.purpose == "amount" or die.has(TOUCH) or not die.has(ATTACK)):
        fitting = [each for each in doubtful if each.who == die.who and _rolls_for(reader, each, die)]
    if not fitting and die.purpose == "amount":
        return _only_potion(reader, die) or _by_last_word(reader, die)
    return ([each for each in fitting if each.place < die.posted.place] or fitting)[-1] if fitting else None


def _by_last_word(reader: Reader, die: Die) -> Magic | None:
    """`Missiles`, of one who has a single spell that ends so."""
    said = set(map(stem, die.words))
    names = [name for name in reader.kits[die.who].spells if stem(name.split()[-1]) in said]
    told = [*die.posted.parts, *reader.plain(die.who)]
    magic = Magic(names[0], die.who, False, die.posted.line, die.posted.place, told, 0) if len(names) == 1 else None
    return magic if magic and _rolls_for(reader, magic, die) else None


def _each_casting(reader: Reader, magic: Magic) -> list[Magic]:
    """Several whole rolls of one cure are so many castings, as when a wand goes round."""
    spell = None if magic.is_power else look_up(reader.who(magic.who).stats, magic.name)
    whole = all(each.purpose == "amount" and each.bonus for each in magic.dice)
    if not (spell and spell.healing and whole and magic.dice[1:]):
        return [magic]
    castings = []
    for die in magic.dice:
        said = die.posted.parts if reader.mentions(die.posted.parts) else magic.said
        castings.append(replace(magic, dice=[die], line=die.posted.line, said=said, around=magic.words, after=0))
    return castings


def _only_potion(reader: Reader, die: Die) -> Magic | None:
    """`Drinks a potion`, of one who has a single kind that heals."""
    who = reader.who(die.who)
    told = [each for each in (*die.posted.parts, *reader.plain(die.who)) if each.has(f"{DRINKS}|wand")]
    store = who.sheet.wands if told and told[0].has("wand") else who.sheet.potions
    kinds = [name for name in store if (spell := look_up(who.stats, name)) and (spell.healing or not die.has(HEALING))]
    if not told or len(kinds) != 1:
        return None
    name = kinds[0].partition("(")[0].strip()
    return Magic(name, die.who, False, die.posted.line, die.posted.place, [told[0], *die.posted.parts], 0)


def _in_labels(reader: Reader, heads: list[Die], found: list[Magic]) -> Iterator[Magic]:
    """A blow that counts on a power, as `Longsword, smite` does, sets it off if it is not on yet."""
    seen = {each.name for each in found}
    for die in [each for each in heads if each.purpose == "attack"]:
        for part in [each for each in die.posted.parts if each.mood == "plain"]:
            names = named(part.words, _usable(reader, die.who), clipped=True)
            for name in [name for name in names if name not in seen and not _is_active(reader, die.who, name)]:
                if (
                    len(names) == 1
                    and not named(part.words, reader.kits[die.who].options)
                    and not reader.kits[die.who].weapons_in(words_of(name))
                ):
                    seen.add(name)
                    yield Magic(
                        name, die.who, True, die.posted.line, heads[0].posted.place - 1, list(die.posted.parts), 0
                    )


def _in_book(reader: Reader, words: Words) -> str:
    """The spell that these words begin with."""
    if not reader.takes("cast", "spell"):
        return ""
    book = reader.state.rules[SPELLS]
    return next((name for size in (4, 3, 2, 1) if (name := " ".join(words[:size])) in book), "")


def _require_on_sheet(reader: Reader, die: Die) -> None:
    name, who = _in_book(reader, die.words), reader.who(die.who)
    spell = look_up(who.stats, name) if name else None
    if spell and (spell.damage or spell.healing or spell.attack) and name not in reader.kits[die.who].spells:
        raise die.unclear(f"{who.name} has no {name} on the sheet.")


def _require_known(reader: Reader) -> None:
    """A post that casts or drinks something, and names nothing that the creature has."""
    for clause in reader.plain():
        for at, word in enumerate(clause.words):
            rest = clause.words[at + 1 :]
            figure = has(rest[:3], r"glance|look|eyes?|gaze|shadows?|about|around|aside|off|down|his|her|my")
            casts = has((word,), _CASTS) and rest and not figure and not clause.has(_GOES_ON)
            if casts or (has((word,), r"drinks?|quaffs?") and has(rest, "potion|serum")):
                name, who = _in_book(reader, rest), reader.who(reader.subjects[clause])
                cause = f"{who.name} has no {name} on the sheet." if name else f"It names nothing that {who.name} has."
                raise Unclear(reader.line(clause), cause, [f"casts {each}" for each in reader.kits[who.id].spells])
