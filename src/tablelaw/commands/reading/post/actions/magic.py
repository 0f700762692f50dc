"""The spells, potions and powers that a post uses, with the dice that are theirs."""

import re
from collections.abc import Iterator

from msgspec import Struct

from tablelaw.commands.reading.post.actions.attacks import enter_blow
from tablelaw.commands.reading.post.fitting.blows import fit, sort_blows
from tablelaw.commands.reading.post.fitting.bonuses import hold_against
from tablelaw.commands.reading.post.fitting.trial import Wanted, wanted_by
from tablelaw.commands.reading.post.meaning.foes import foes_in
from tablelaw.commands.reading.post.meaning.kit import named, scrolls_of
from tablelaw.commands.reading.post.meaning.magic_targets import aim_magic
from tablelaw.commands.reading.post.meaning.points import Stated, enter_d20
from tablelaw.commands.reading.post.meaning.rolls import HEALING, Die
from tablelaw.commands.reading.post.meaning.targets import aim_blows
from tablelaw.commands.reading.post.reader import Act, Reader
from tablelaw.commands.reading.post.readings import Reading, Unclear
from tablelaw.commands.reading.post.text.mentions import Mention
from tablelaw.commands.reading.post.text.wording import NUMBERS, Clause, Words, has
from tablelaw.engine.commands import Command
from tablelaw.errors import Refusal
from tablelaw.rules.abilities.powers import powers
from tablelaw.rules.d20.magic.spellbook import key_of, look_up

_SWALLOWS = r"drink\w*|drank|quaff\w*|down(?:s|ing|ed)|gulp\w*|chug\w*|swig\w*"
_FEEDS = r"feed\w*|pour\w*|administer\w*|trickl\w*"
DRINKS = rf"{_SWALLOWS}|potions?|serums?"
_AMOUNTS = ("damage", "healing", "extra", "rounds", "duration", "chart")
SQUARE = r"\b[A-Za-z]{1,2}[0-9]{1,3}\b"


class Magic(Struct, eq=False):
    """A spell or a power that a post names."""

    name: str
    who: str
    is_power: bool
    line: Reading
    place: int
    said: list[Clause]  # the sentence or the label, from the clause that has its name
    after: int  # the word at which that is
    around: Words = ()  # all of that sentence
    dice: list[Die] = []
    off: bool = False

    @property
    def words(self) -> Words:
        return (*self.around, *(word for each in self.said for word in each.words))


def aims(reader: Reader, magic: Magic) -> str:
    """Whom it is for: "self", "ally", "allies", "area of allies", "foe", "foes" or, of missiles, "bolts"."""
    stats = reader.who(magic.who).stats
    harms = has(magic.words, r"harm\w*|damag\w*|hurt\w*|dmg") and not has(magic.words, HEALING)
    if not magic.is_power:
        spell = look_up(stats, magic.name)
        if spell is None or spell.targets == "self" or spell.summons:
            return "self"
        aimed = [each for each in reader.mentions(magic.said) if each.role == "aimed"]
        against = bool(aimed) and all(reader.is_foe(each.ids[0]) for each in aimed)
        if (spell.harmless or spell.healing) and not against:
            if spell.targets == "area" and not (spell.modifiers or spell.healing):
                return "self"
            return "area of allies" if spell.targets == "area" else "ally" if spell.targets == "1" else "allies"
        return "bolts" if spell.bolts else "foe" if spell.targets == "1" else "foes"
    power = powers(stats).get(magic.name)
    if power is None or power.targets.who in ("self", "mark") or magic.off or not power.do:
        return "self"
    if power.targets.who == "allies":
        return "self" if power.targets.shape or power.targets.count in ("", 0) else "ally"
    if power.targets.who == "any":
        harms = harms or ("negative" in magic.name and not has(magic.words, HEALING))
        harms = harms or (not power.targets.shape and any(each.role == "aimed" for each in foes_in(reader, magic.said)))
        return ("foes" if harms else "area of allies") if power.targets.shape else "foe" if harms else "ally"
    return "foes" if power.targets.shape or power.targets.count not in ("", 1) else "foe"


def magic_act(reader: Reader, magic: Magic, spends: list[Stated]) -> Act:
    rays = [each for each in magic.dice if each.purpose == "attack"]
    amounts = [each for each in magic.dice if each.purpose == "amount"]
    targets = _targets(reader, magic, rays, amounts)
    tried: list[tuple[int, Command, list[Wanted]]] = []
    refusals = []
    for words in _commands(reader, magic, targets):
        flags = reader.flags if magic.dice or not reader.post.rolls else ()
        command = reader.command(*words, flags=flags)
        try:
            wanted = wanted_by(reader.state, command, magic.who)
            if words[0] == "cast" and (close := _point_blank(reader, magic, rays, wanted)):
                command = reader.command(*words, *close, flags=flags)
                wanted = wanted_by(reader.state, command, magic.who)
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        own = [each for each in wanted if each.label in _AMOUNTS]
        tried.append((bool(amounts) and sum(e.bonus for e in own) != sum(e.bonus for e in amounts), command, wanted))
    _, command, wanted = min(tried, key=lambda each: each[0]) if tried else (0, command, [])
    act = Act(command, magic.who, magic.line)
    targets = [] if command.key == "drink" and not getattr(command, "feed", "") else targets
    whom = ", ".join(reader.who(key).name for key in dict.fromkeys(targets) if key in reader.state.world.creatures)
    what = f"{'ends' if magic.off else 'uses' if magic.is_power else 'casts'} {magic.name}{' on ' * bool(whom)}{whom}"
    act.explain(magic.line, what, "it is on the sheet")
    if tried:  # otherwise playing it says what is wrong
        _enter_checks(reader, act, magic, wanted, spends)
        _enter_rays(reader, act, magic, rays, wanted, spends)
        _enter_amounts(reader, act, magic, amounts, wanted, targets)
    return act


def _point_blank(reader: Reader, magic: Magic, rays: list[Die], wanted: list[Wanted]) -> list[str]:
    """A ray is a weapon for Point-Blank Shot, which `cast` takes as a bonus. It is named, or both figures show it."""
    feat, spell = "point-blank shot", look_up(reader.who(magic.who).stats, magic.name)
    said = [*(each.words for each in rays), *(each.words for each in reader.plain(magic.who))]
    amounts = [each.bonus for ray in rays[:1] for each in ray.more if each.purpose == "amount"]
    posted = [*(ray.bonus for ray in rays[:1]), *amounts[:1]]
    plain = [next((each.bonus for each in wanted if each.label == label), 0) for label in ("attack", "damage")]
    shown = posted == [bonus + 1 for bonus in plain]
    used = rays and feat in reader.kits[magic.who].options and (shown or any(named(words, [feat]) for words in said))
    return (
        ["--bonus=1", *[f"--damage={spell.damage}+1"] * bool(spell.damage)]
        if used and spell and spell.attack == "ranged"
        else []
    )


def _targets(reader: Reader, magic: Magic, rays: list[Die], amounts: list[Die]) -> list[str]:
    kind = aims(reader, magic)
    if rays and kind != "self":
        aimed = aim_blows(reader, rays, -1, 1 << 60).blows
        splashed = [key for each in reader.mentions(reader.plain()) if each.role == "splashed" for key in each.ids]
        splashed = [key for key in dict.fromkeys(splashed) if key not in aimed and kind == "foes" and magic.is_power]
        return aimed if len(set(aimed)) > 1 else [aimed[0], *splashed]
    if _square(reader, magic) and kind in ("foes", "self"):
        return []
    said = [*magic.said, *(part for die in magic.dice for part in die.posted.parts if part not in magic.said)]
    if kind == "bolts" and not reader.targets and (shares := _shares(reader, said, amounts)):
        return shares
    label = magic.name if magic.line.kind == "roll" else f"{'uses' if magic.is_power else 'casts'} {magic.name}"
    return aim_magic(reader, said, magic.after, magic.line, label, "foe" if kind == "bolts" else kind, bool(amounts))


def _shares(reader: Reader, said: list[Clause], amounts: list[Die]) -> list[str]:
    """A target for each missile, where they are split: by each roll's label, or as `two at Red, one at Blue`."""
    labelled = [[each for each in foes_in(reader, die.posted.parts) if len(each.ids) == 1] for die in amounts]
    if amounts[1:] and all(len(each) == 1 for each in labelled):
        return [found[0].ids[0] for found, die in zip(labelled, amounts, strict=True) for _ in die.faces]
    for scope in (said, reader.plain(), [each for each in reader.post.prose if each.mood == "plain"]):
        shares, found = [], [each for each in foes_in(reader, scope) if len(each.ids) == 1]
        found = [each for each in found if each.role == "aimed" or _gets(each)]
        for index, each in enumerate(found):
            start = found[index - 1].end if index and found[index - 1].clause == each.clause else 0
            counts = [NUMBERS.get(w) or (int(w) if w.isdigit() else 0) for w in each.clause.words[start : each.start]]
            count = next(filter(None, counts[::-1]), 1 if each.clause.has("each|last|other|third") else 0)
            count = _gets(each) or count
            shares.append([each.ids[0]] * min(count, 20))
        if len({each.ids for each in found}) > 1 and all(shares):
            return [key for share in shares for key in share]
    return []


def _gets(mention: Mention) -> int:
    """The 2 of `Red gets two`."""
    after = mention.clause.words[mention.end :]
    return NUMBERS.get(after[1], 0) if after[1:] and after[0] in ("gets", "takes") else 0


def _square(reader: Reader, magic: Magic) -> str:
    text = " ".join(each.text for each in magic.said)
    found = re.search(rf"(?i)\b(?:at|on|towards?|square) ({SQUARE})", text)
    aimable = reader.takes("use" if magic.is_power else "cast", "square") and reader.on_map(magic.who)
    return found[1] if found and aimable and not foes_in(reader, magic.said) else ""


def _commands(reader: Reader, magic: Magic, targets: list[str]) -> Iterator[list[str]]:
    """From where the post says; or else from each source that the creature has, its own casting first."""
    who, words = reader.who(magic.who), magic.words
    stats, sheet = who.stats, who.sheet
    thing = powers(stats).get(magic.name) if magic.is_power else look_up(stats, magic.name)
    told = tuple(word for each in reader.plain(magic.who) for word in each.words)
    choice = named(words, thing.choices) or named(told, thing.choices) if thing else []
    flags = [
        *["--at", *choice[:1]] * bool(choice),
        *["--square", _square(reader, magic)] * bool(_square(reader, magic)),
    ]
    if magic.is_power:
        yield ["use", who.id, magic.name, *targets, *flags, *["--off"] * magic.off]
        return
    stores = {"wand": sheet.wands, "scroll": scrolls_of(who), "potion": sheet.potions}
    sources = [kind for kind, store in stores.items() if key_of(magic.name) in map(key_of, store)]
    stated = [kind for kind in stores if has(words, DRINKS if kind == "potion" else kind)]
    stated = stated or [kind for kind in sources if has(told, DRINKS if kind == "potion" else kind)]
    own = (
        key_of(magic.name) in map(key_of, sheet.spells) or not sources or (bool(sheet.spells) and "cure" in magic.name)
    )
    defensive = any(each.purpose == "concentration" for each in magic.dice) and not has(words, r"grappl\w*|entangl\w*")
    flags += ["--defensive"] * (defensive or has(told, r"defensively|on the defensive"))
    meta = [name for name in reader.kits[who.id].names("metamagic") if named(words, [name.removesuffix(" spell")])]
    flags += ["--meta", ",".join(meta)] * bool(meta)
    for source in stated[:1] or [*[""] * own, *sources]:
        if source == "potion":
            fed = [key for key in targets if key != who.id and not has(words + told, _SWALLOWS)]
            fed = [key for key in targets if key != who.id] if has(words + told, _FEEDS) else fed
            if fed and not has(words + told, rf"{_FEEDS}|throat|lips|mouth") and not reader.targets:
                ways = [f"drinks {magic.name}", f"feeds {magic.name} potion to {reader.who(fed[0]).name}"]
                raise Unclear(magic.line, "It does not say plainly who drinks the potion.", ways)
            yield ["drink", who.id, magic.name, *["--feed", *fed[:1]] * bool(fed)]
        else:
            yield ["cast", who.id, magic.name, *targets, *flags, *[f"--{source}"] * bool(source)]


def _enter_checks(reader: Reader, act: Act, magic: Magic, wanted: list[Wanted], spends: list[Stated]) -> None:
    rolls = [each for die in magic.dice for each in (die, *die.more)]
    for purpose, label, name in (
        ("skill", "umd", "the Use Magic Device check"),
        ("concentration", "check", "the concentration check"),
        ("resistance", "check", "the check against spell resistance"),
    ):
        for die in [each for each in rolls if each.purpose == purpose]:
            enter_d20(reader, act, die, spends, label, 0, "", 0)
            act.explain(die.posted.line, f"{name} for {magic.name}", "by its label")


def _enter_rays(
    reader: Reader, act: Act, magic: Magic, rays: list[Die], wanted: list[Wanted], spends: list[Stated]
) -> None:
    attacks = [each for each in wanted if each.label == "attack"]
    if not rays:
        return
    if len(rays) != len(attacks):
        raise rays[-1].unclear(f"The post has {len(rays)} attack rolls for {magic.name}, which makes {len(attacks)}.")
    for swung, attack in zip(sort_blows(reader, rays, 20, spell=True), attacks, strict=True):
        fitted = fit(swung, attack, wanted, spell=True)
        act.explain(swung.die.posted.line, f"the attack roll of {magic.name}", "the spell needs one")
        enter_blow(reader, act, fitted, spends, len(rays) > 1, bool(reader.flags))


def _enter_amounts(
    reader: Reader, act: Act, magic: Magic, amounts: list[Die], wanted: list[Wanted], targets: list[str]
) -> None:
    """The dice go in the order that the rules call for them, which is that of the targets."""
    own = [each for each in wanted if each.label in _AMOUNTS and each.sides]
    room = [(each, sides) for each in own for sides in each.sides]
    used: list[Wanted] = []
    if len(amounts) > 1 and all(foes_in(reader, die.posted.parts) for die in amounts):
        order = list(dict.fromkeys(targets))
        amounts = sorted(
            amounts,
            key=lambda die: [*(order.index(k) for k in foes_in(reader, die.posted.parts)[0].ids if k in order), 0][0],
        )
    for die in amounts:
        for pool in die.pools:
            for face in pool.faces:
                place = next((each for each in room if each[1] == pool.sides), None)
                if place is None:
                    needs = " and ".join(dict.fromkeys(each.dice.text for each in own)) or "no dice"
                    raise die.unclear(f"The rules roll {needs} for {magic.name}, and not {die.posted.roll.expression}.")
                room.remove(place)
                used += [place[0]] * (place[0] not in used)
                act.enter(die.posted, place[0].label, [face])
        if die.posted.line is not magic.line:
            act.explain(die.posted.line, f"the dice of {magic.name}", "by its dice and place")
    if any(each in used for each, _ in room):
        raise amounts[-1].unclear(f"The rules roll {used[-1].dice.text} for {magic.name}, and the post has fewer dice.")
    if amounts:
        posted, bonus = sum(each.bonus for each in amounts), sum(each.bonus for each in used)
        hold_against(act, reader.who(magic.who).name, amounts[0], used[0].label, posted, bonus, bool(reader.flags))
