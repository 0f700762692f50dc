"""A copied page does not mark where a quote ends. The rolls in it and after it say whose they are."""

from tablelaw.commands.reading.post.meaning.kit import Kit
from tablelaw.commands.reading.post.meaning.rolls import SAVES
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.thread import Posted
from tablelaw.commands.reading.post.text.wording import has


def settle_quotes(reader: Reader) -> None:
    """A quote runs on through another's roll, and ends before the poster's own."""
    post, who = reader.post, reader.who(reader.poster)
    while theirs := next((each for each in post.rolls if each.after_quote), None):
        if not _is_anothers(reader, theirs):
            break
        start = end = post.rolls.index(theirs)
        while post.rolls[end + 1 :] and post.rolls[end + 1].roll.sides[:1] != (20,):
            end += 1
        if not post.rolls[end + 1 :]:
            raise Unclear(theirs.line, f"It may be quoted, or {who.name}'s own roll.", [theirs.label])
        quoted = [each for each in post.prose if theirs.after_quote <= each.place < post.rolls[end].place]
        for line in [*map(reader.line, quoted), *(each.line for each in post.rolls[start : end + 1])]:
            line.kind, line.why = "quote", "the quote runs on through another's roll"
        post.prose = [each for each in post.prose if each not in quoted]
        del post.rolls[start : end + 1]
    for posted in post.quoted if not post.rolls else ():
        if _is_own(reader, posted) and not reader.mentions(posted.parts):
            raise Unclear(posted.line, f"It may be quoted, or {who.name}'s own roll.", [posted.label])


def _is_own(reader: Reader, posted: Posted) -> bool:
    stats = reader.who(reader.poster).stats
    saves = [save for save, words in SAVES.items() if has(posted.words, words) and reader.takes("save", "save")]
    armed = any(kit.weapons_in(posted.words) for kit in reader.kits.values())
    return armed or any(stats[f"save.{save}"] == posted.roll.bonus for save in saves)


def _is_anothers(reader: Reader, posted: Posted) -> bool:
    if posted.corrected or _is_own(reader, posted):
        return False
    others = [each for each in reader.state.world.creatures.values() if each.id not in reader.party]
    leads = any(not each.start and each.ids[0] not in reader.party for each in reader.mentions(posted.parts[:1]))
    return leads or any(Kit(reader.state, each).weapons_in(posted.words) for each in others)
