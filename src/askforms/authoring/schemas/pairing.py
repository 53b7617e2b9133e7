"""Which entry of an edited list or dict is which of those that it started with."""

import json
from collections.abc import Iterable
from typing import Any

from askforms.authoring.schemas.starts import Start

#: What the form saw the person do. By the fingerprints of a collection before and after, the
#: position that each entry came from, or `None` for a new one.
Moves = dict[tuple[object, object], list[int | None]]

#: In an object that several classes of a union would take, the name of the one that was chosen.
CLASS_KEY = "$class"

# How many of the entries that are gone are tried as the origin of one that is new.
_NEIGHBOURS = 20


def move_key(before: object, after: object) -> tuple[object, object]:
    return json_of(before) or id(before), json_of(after) or id(after)


def origins_of(start: Start | None, collection: Any, moves: Moves) -> list[Start | None]:
    """The start of each entry. Where no form saw it, as for a script, that of the likeliest."""
    values = list(collection.values()) if isinstance(collection, dict) else collection
    if start is None or type(start.json) is not type(collection):
        return [None] * len(values)
    parts = list(start.parts.values())
    positions = moves.get(move_key(start.json, collection)) if moves else None
    if positions is not None and len(parts) == len(start.json):
        return [None if n is None else parts[n] for n in positions]
    return _guessed(parts, values)


def _guessed(parts: list[Start], values: list[Any]) -> list[Start | None]:
    alike: dict[object, list[Start]] = {}
    for part in reversed(parts):
        alike.setdefault(entry_key(part.json), []).append(part)
    keys = list(map(entry_key, values))
    present = set(keys)
    gone = [p for p in reversed(parts) if p.parts and entry_key(p.json) not in present]
    found: list[Start | None] = []
    for key, value in zip(keys, values, strict=True):
        if same := alike.get(key):
            found.append(same.pop() if same[1:] else same[0])
        else:
            found.append(_take_nearest(gone, value))
    return found


def _take_nearest(gone: list[Start], value: object) -> Start | None:
    if not gone:
        return None
    pieces = _pieces(value)
    near = range(len(gone) - 1, max(-1, len(gone) - 1 - _NEIGHBOURS), -1)
    lost, at = min((len(_pieces(gone[n].json) - pieces), -n) for n in near)
    return gone.pop(-at) if lost <= max(1, len(_pieces(gone[-at].json)) // 2) else None


def entry_key(value: object) -> object:
    # A box of lines writes 2.0 as 2.
    return ("number", value) if type(value) in (int, float) else fingerprint(value)


def _pieces(value: object) -> set[object]:
    if isinstance(value, dict):
        return {(key, fingerprint(one)) for key, one in value.items()}
    entries: Iterable[object] = value if isinstance(value, list) else [value]
    return set(map(fingerprint, entries))


def json_of(value: object, *, sort_keys: bool = False) -> str | None:
    try:
        text = json.dumps(value, ensure_ascii=False, sort_keys=sort_keys)
        text.encode()
    except (TypeError, ValueError, RecursionError):
        return None
    return text


def identical(one: object, other: object) -> bool:
    """Whether two inputs are the same, down to `1` not being `true` or `1.0`."""
    return one is other or fingerprint(one) == fingerprint(other)


def fingerprint(value: object) -> str | int:
    return json_of(value, sort_keys=True) or id(value)
