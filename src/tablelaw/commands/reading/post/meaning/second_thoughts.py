"""What a player adds after the dice: a change of target, something forgotten, or a retraction."""

from tablelaw.commands.reading.post.reader import Reader
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.wording import Clause

_RETRACTS = (
    r"scratch th\w+|strike that|never ?mind|nvm|disregard"
    r"|ignore (?:that|this|the (?:\w+ )?(?:rolls?|attack|post|above)|my)"
    r"|retcon\w*|cancel (?:that|the|my)|take (?:that|it) back|belay that|on second thought|change of plans?"
)
_CHANGES = (
    rf"{_RETRACTS}|meant|edit|correction|oops|whoops|actually|instead|ninja\w*|redirect\w*|retarget\w*|switch\w*"
    r"|make (?:that|it)|(?:put|apply|move) (?:it|that|them|those)|should (?:be|have been)|change\w*"
)
_FORGOT = (
    r"forg[oe]t\w*|left (?:out|off)|should (?:also )?(?:have )?(?:add|includ)\w*|not (?:add|includ|count)\w*"
    r"|(?:meant|supposed) to (?:be|use|add|have|power|include)|should have (?:been|had|used)"
)


def afterwords(reader: Reader, place: int) -> list[Clause]:
    """From where the player thinks again, after the roll at this place and all others."""
    last = max([place, *(each.place for each in reader.post.rolls)])
    later = [each for each in reader.post.prose if each.place > last and each.mood != "speech"]
    turn = next((each for each in later if each.has(_CHANGES) and not each.has("next (?:round|turn)")), None)
    return [each for each in later if turn and each.sentence >= turn.sentence]


def forgotten(reader: Reader) -> list[Clause]:
    """The sentences that own up to something that the dice leave out."""
    told = [each for each in reader.post.prose if each.mood not in ("speech", "other time") and each.has(_FORGOT)]
    owned = [each for each in told if not each.has("not forget|you|next (?:round|turn)")]
    return list(dict.fromkeys(part for each in owned for part in reader.sentence(each) if part.place >= each.place))


def require_no_retraction(reader: Reader) -> None:
    """Only the GM can say how much is taken back, unless it is just the target."""
    prose = [each for each in reader.post.prose if each.mood == "plain"]
    for clause in [each for each in prose if each.has(_RETRACTS)]:
        earlier = [each for each in reader.post.rolls if each.place < clause.place]
        cast = any(each.has(r"cast\w*") for each in prose if each.place < clause.place)
        line = reader.line(clause)
        if (earlier or cast) and not line.read_as.startswith("the target"):
            raise Unclear(line, "It takes something back. Leave out this line, and those that it takes back.")
