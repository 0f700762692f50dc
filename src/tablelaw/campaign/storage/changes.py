"""What an entry did to the stored state. Of a long value the log keeps only the differences."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tablelaw.campaign.records import Change, Edit, Edited
from tablelaw.campaign.storage.layout import Damage

SHORT = 200  # bytes of JSON, up to which a value is logged whole

Path = tuple[str | int, ...]


def changes_between(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Change]:
    changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
    return {key: _change(key, before.get(key), after.get(key)) for key in changed}


def _change(key: str, old: Any, new: Any) -> Change:
    """The rules are there before the first entry, so only a whole copy of them can be checked against the log."""
    if key == "rules" or not _alike(old, new) or len(msgspec.json.encode(old)) <= SHORT:
        return old, new
    return Edited(list(_edits(old, new, ())))


def _alike(old: Any, new: Any) -> bool:
    """Whether edits can turn one into the other. They cannot reorder keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [key for key in old if key in new] == [key for key in new if key in old]
    return isinstance(old, list) and isinstance(new, list)


def _edits(old: Any, new: Any, path: Path) -> Iterator[Edit]:
    return _object_edits(old, new, path) if isinstance(old, dict) else _list_edits(old, new, path)


def _object_edits(old: dict[str, Any], new: dict[str, Any], path: Path) -> Iterator[Edit]:
    for at, key in reversed(list(enumerate(old))):
        if key not in new:
            yield Edit(path, at, {key: old[key]}, {})
    for at, (key, value) in enumerate(new.items()):
        if key not in old:
            yield Edit(path, at, {}, {key: value})
        elif old[key] != value and _alike(old[key], value):
            yield from _edits(old[key], value, (*path, key))
        elif old[key] != value:
            yield Edit(path, at, {key: old[key]}, {key: value})


def _list_edits(old: list[Any], new: list[Any], path: Path) -> Iterator[Edit]:
    for at, gone, come in _runs(old, new):
        paired = 0
        while paired < min(len(gone), len(come)) and _alike(gone[paired], come[paired]):
            yield from _edits(gone[paired], come[paired], (*path, at + paired))
            paired += 1
        if gone[paired:] or come[paired:]:
            yield Edit(path, at + paired, gone[paired:], come[paired:])


def _runs(old: list[Any], new: list[Any]) -> Iterator[tuple[int, list[Any], list[Any]]]:
    """Each stretch that differs: where it begins in the new list, what it held, and what it holds."""
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + end < shorter and old[-1 - end] == new[-1 - end]:
        end += 1
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if min(len(old), len(new)) <= 1:
        yield start, old, new
        return
    from difflib import SequenceMatcher  # most commands never need it

    matcher = SequenceMatcher(None, [*map(msgspec.json.encode, old)], [*map(msgspec.json.encode, new)])
    for verdict, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if verdict != "equal":
            yield start + new_from, old[old_from:old_to], new[new_from:new_to]


def put_back(stored: Mapping[str, Any], changes: Mapping[str, Change]) -> dict[str, Any]:
    """The stored state before these changes, given the one after them."""
    return _present({**stored, **{key: before(stored.get(key), change) for key, change in changes.items()}})


def made(stored: Mapping[str, Any], changes: Mapping[str, Change]) -> dict[str, Any]:
    """The stored state after these changes, given the one before them."""
    return _present({**stored, **{key: after(stored.get(key), change) for key, change in changes.items()}})


def _present(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def before(value: Any, change: Change) -> Any:
    if not isinstance(change, Edited):
        return change[0]
    return _edited(value, [Edit(each.path, each.at, each.new, each.old) for each in reversed(change.edits)])


def after(value: Any, change: Change) -> Any:
    return _edited(value, change.edits) if isinstance(change, Edited) else change[1]


def _edited(value: Any, edits: list[Edit]) -> Any:
    """A copy. What is taken out is not compared, for a question that undo reopened has another id by now."""
    value = msgspec.json.decode(msgspec.json.encode(value))
    try:
        for edit in msgspec.json.decode(msgspec.json.encode(edits), type=list[Edit]):
            part = value
            for step in edit.path:
                part = part[step]
            if isinstance(edit.new, dict):
                items = [item for item in part.items() if item[0] not in edit.old]
                items[edit.at : edit.at] = edit.new.items()
                part.clear()
                part.update(items)
            else:
                part[edit.at : edit.at + len(edit.old)] = edit.new
    except (LookupError, TypeError, AttributeError):
        raise Damage("a change in its log does not fit the value that it was made to") from None
    return value
