"""What a post says of its blows that their dice do not show."""

from tablelaw.commands.reading.post.meaning.kit import named
from tablelaw.commands.reading.post.meaning.rolls import DAMAGE, Die
from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear

_COVERED = r"(?:has|have|gets|got) (?:soft )?cover"
_ADDED = rf"^(?:and |oh )?(?:plus|add|another|an extra) [0-9]+ (?:[a-z]+ ){{0,2}}(?:{DAMAGE}|hit|attack)"


def has_cover(reader: Reader, aimed: list[str]) -> bool:
    """`Red, who has cover`. Cover that may be anyone's, or one target's of several, is the GM's to settle."""
    for clause in [each for each in reader.post.prose if each.mood == "plain" and each.has(_COVERED)]:
        told = [each for each in reader.sentence(clause) if each.place <= clause.place]
        whose = reader.mentions(told[-2:] if clause.has("^(?:who|which)") else [clause])[-1:]
        if reader.flags or clause.has("i|we") or (whose and set(whose[0].ids).isdisjoint(aimed)):
            continue
        if not whose or len(set(aimed)) > 1:
            raise Unclear(reader.line(clause), "It speaks of cover. If the target has it, add --cover.")
        reader.line(clause).read_as = "the target has cover"
        return True
    return False


def require_no_late_bonus(reader: Reader, blows: list[Die]) -> None:
    """`Plus 2 damage from the shrine`, under the dice, where it names nothing that the rules know."""
    kit = reader.kits[blows[0].who]
    known = [*kit.options, *kit.powers, *kit.spells, *(each.name for each in reader.who(blows[0].who).effects)]
    later = [each for each in reader.post.prose if each.mood == "plain" and each.place > blows[0].posted.place]
    for clause in [each for each in later if each.has(_ADDED)]:
        words = tuple(word for each in reader.sentence(clause) for word in each.words)
        if not (named(words, known) or "point" in words or reader.flags):
            cause = "It adds a bonus that the rules do not know of. To allow it, add --bonus or --damage-bonus."
            raise Unclear(reader.line(clause), cause)
