"""The demo's file, which the next demo replaces only if nobody has done anything with it."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.chapters import identity
from tablelaw.campaign.storage.backups import backups_of, folder_of
from tablelaw.campaign.storage.layout import chain
from tablelaw.campaign.storage.store import encode
from tablelaw.errors import Refusal

_MARK = "demo"


def mark_as_demo(campaign: Campaign) -> None:
    """Whatever is done after this counts as the GM's own."""
    campaign.prefer(_MARK, _fingerprint(campaign))


def _fingerprint(campaign: Campaign) -> str:
    """Of all but what merely serving it leaves behind: the address, and a link for the GM."""
    store = campaign.store
    with store.transaction():
        meta = store.values("meta")
        chosen = {key: value for key, value in meta.pop("preferences", {}).items() if key not in (_MARK, "served")}
        invited = [key for key, player in meta.pop("links", {}).items() if player]
        return chain("", encode([store.head("log"), store.head("posts"), meta, chosen, invited]))


def make_room(path: Path) -> Path | None:
    """Clear the name for a new demo. One that was used is put aside with its backups, and the result says where."""
    if not path.exists():
        if (found := backups_of(path)) and not _is_demo(found[0].path):
            raise Refusal(
                f"{path} is gone, but {folder_of(path)} has the backups of a campaign of your own. Bring it back with"
                " `tablelaw restore`, or run the demo in another folder."
            )
        return None
    with Campaign.open(path) as old:
        if (left_as := old.preference(_MARK)) is None:
            raise Refusal(f"{path} is a campaign of your own. Run the demo in another folder.")
        untouched, demo, entries = left_as == _fingerprint(old), identity(old), old.store.latest()
    if untouched:
        path.unlink()
        _delete_backups(path, demo, entries)
        return None
    names = (Path(f"{path}.{number}") for number in count(1))
    aside = next(each for each in names if not each.exists() and not folder_of(each).exists())
    path.rename(aside)
    with suppress(FileNotFoundError):
        folder_of(path).rename(folder_of(aside))
    return aside


def _is_demo(path: Path) -> bool:
    with Campaign.open(path) as campaign:
        return campaign.preference(_MARK) is not None


def _delete_backups(path: Path, demo: str, entries: int) -> None:
    """Only the untouched demo's. The folder may have those of other campaigns that had the name."""
    for backup in backups_of(path):
        with suppress(Refusal):
            with Campaign.open(backup.path) as copy:
                spare = identity(copy) == demo and backup.entries <= entries
            if spare:
                backup.path.unlink()
