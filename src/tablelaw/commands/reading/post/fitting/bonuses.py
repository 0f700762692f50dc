"""A posted bonus that is not the sheet's: a slip in a sum is flagged, and anything more is the GM's to settle."""

from tablelaw.commands.reading.post.meaning.rolls import Die
from tablelaw.commands.reading.post.reader import Act
from tablelaw.commands.reading.post.readings import AS_POSTED, AS_SHEET

_SLIP = 3  # the most that a sum is taken to be off by mistake


def hold_against(act: Act, name: str, die: Die, label: str, posted: int, wanted: int, settled: bool) -> None:
    """A label of several parts may give a reason that the rules do not know of. `settled`: the GM has spoken."""
    if posted == wanted:
        return
    differs = f"{name}'s {label} was posted with {posted:+}, but the rules give {wanted:+}"
    parts = [each for each in die.posted.parts if each.words != ("cmb",)]
    reasoned = len(parts) > 1 + die.detail.startswith("knowledge") or die.has("vs|with|w|against|plus")
    far = abs(posted - wanted) > _SLIP and label not in ("check", "save")  # so it may be another attack altogether
    anothers = die.posted.after_quote or die.posted.unsure
    if (reasoned or far or anothers) and not (settled or die.posted.ruling):
        raise die.unclear(f"{differs}.", AS_SHEET, *[AS_POSTED] * hasattr(act.command, "bonus"))
    act.notes.append(f"{differs}, which is used.")
    die.posted.line.alternatives += [AS_POSTED] * hasattr(act.command, "bonus")
