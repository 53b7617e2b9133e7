"""Lists, sets, tuples, dicts and unions."""

import copy
from collections import deque
from collections.abc import Callable, Mapping, Set
from typing import Any

from askforms.authoring.schemas.findings import KEY
from askforms.authoring.schemas.hints.base import Dumping, Invalid, Type, load_all
from askforms.authoring.schemas.pairing import CLASS_KEY, Moves, origins_of
from askforms.authoring.schemas.starts import ABSENT, Start
from askforms.authoring.values.plain import in_order
from askforms.core import scalar_text
from askforms.core.messages.message import must_be, say
from askforms.core.values.strict_json import parse_json


def composite(value: object, written: Any, parts: dict[Any, Start], how: Dumping) -> Start:
    """A collection is on the form only if all of its entries can be."""
    whole = all(part.shown for part in parts.values())
    secret = any(part.secret for part in parts.values())
    return Start(value, written if whole else ABSENT, how.validated, parts, secret=secret)


class Entries(Type):
    """Any number of values of one type. `cls` is the declared class, and `make` gives one."""

    def __init__(self, cls: type, make: Callable[[Any], Any], entry: Type) -> None:
        self._cls, self._make, self._entry = cls, make, entry
        self.opaque = entry.opaque

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        unique = {"uniqueItems": True} if issubclass(self._cls, Set) else {}
        return {"type": "array", "items": self._entry.schema(definitions), **unique}

    def holds(self, value: object) -> bool:
        if not isinstance(value, self._cls) or not _is_collection(value):
            return False
        return all(self._entry.holds(one) for one in list(value)[:1])  # type: ignore[call-overload]

    def _start(self, value: Any, how: Dumping) -> Start:
        if not _is_collection(value):
            return super()._start(value, how)
        entries = in_order(value) if isinstance(value, Set) else value
        inside = how.inside(value)
        parts = {n: self._entry.start(one, inside) for n, one in enumerate(entries)}
        return composite(value, [part.json for part in parts.values()], parts, how)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        if not isinstance(given, list):
            raise Invalid.of(must_be("array"))
        pairs = enumerate(zip(given, origins_of(start, given, moves), strict=True))
        values = load_all([((n,), self._entry, one, was) for n, (one, was) in pairs], moves)
        old = start.value if start is not None and isinstance(start.value, self._cls) else None
        if isinstance(old, deque):
            if old.maxlen is not None and len(values) > old.maxlen:
                raise Invalid.of(say("maxItems", limit=old.maxlen))
            return deque(values, old.maxlen)
        try:
            return tuple(values) if type(old) is tuple else self._make(values)
        except TypeError:  # such as a list in a set
            raise Invalid.of(say("not-allowed")) from None


class Positions(Type):
    """A tuple with a type for each position."""

    def __init__(self, entries: list[Type]) -> None:
        self._entries = entries
        self.opaque = any(entry.opaque for entry in entries)

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        each = [entry.schema(definitions) for entry in self._entries]
        return {"type": "array", "prefixItems": each, "minItems": len(each), "maxItems": len(each)}

    def holds(self, value: object) -> bool:
        return isinstance(value, tuple) and len(value) == len(self._entries)

    def _start(self, value: Any, how: Dumping) -> Start:
        if not isinstance(value, tuple | list) or len(value) != len(self._entries):
            return super()._start(value, how)
        parts = {n: kind.start(value[n], how.inside(value)) for n, kind in enumerate(self._entries)}
        return composite(value, [part.json for part in parts.values()], parts, how)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        if not isinstance(given, list):
            raise Invalid.of(must_be("array"))
        if len(given) != (count := len(self._entries)):
            raise Invalid.of(say("minItems" if len(given) < count else "maxItems", limit=count))
        parts = {} if start is None else start.parts
        each = [((n,), kind, given[n], parts.get(n)) for n, kind in enumerate(self._entries)]
        return tuple(load_all(list(each), moves))


class Pairs(Type):
    """A mapping. Its keys travel as text."""

    def __init__(self, make: Callable[[], Any], key: Type, value: Type) -> None:
        self._make, self._key, self._value = make, key, value
        self.opaque = key.opaque or value.opaque

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        names, values = self._key.schema(definitions), self._value.schema(definitions)
        return {"type": "object", "propertyNames": names, "additionalProperties": values}

    def holds(self, value: object) -> bool:
        return isinstance(value, Mapping)

    def _start(self, value: Any, how: Dumping) -> Start:
        if not isinstance(value, Mapping):
            return super()._start(value, how)
        keys = [self._key.start(key, how).json for key in value]
        texts = [scalar_text(key) for key in keys if isinstance(key, str | int | float)]
        if len(set(texts)) < len(value):
            return Start(value, ABSENT, how.validated)
        inside = how.inside(value)
        pairs = zip(texts, value.values(), strict=True)
        parts = {text: self._value.start(one, inside) for text, one in pairs}
        return composite(value, {text: part.json for text, part in parts.items()}, parts, how)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        if not isinstance(given, dict):
            raise Invalid.of(must_be("object"))
        old = start.value if start is not None and isinstance(start.value, Mapping) else None
        known = dict(zip(start.parts, old, strict=False)) if start and old else {}
        keys = [
            known[text] if text in known and self._key.holds(known[text]) else self._key_of(text)
            for text in given
        ]
        pairs = zip(given.items(), origins_of(start, given, moves), strict=True)
        values = load_all([((text,), self._value, one, was) for (text, one), was in pairs], moves)
        # A copy keeps what a `defaultdict` or an `OrderedDict` is.
        made = copy.copy(old) if isinstance(old, dict) and type(old) is not dict else self._make()
        made.clear()
        for text, key, value in zip(given, keys, values, strict=True):
            if key in made:
                raise Invalid.of(say("key.repeated"), text, KEY)
            made[key] = value
        return made

    def _key_of(self, text: str) -> Any:
        try:
            return self._key.load(text, None, {})
        except Invalid as error:
            try:
                return self._key.load(parse_json(text, exact=True), None, {})
            except (ValueError, Invalid):
                raise Invalid(error.below(text, KEY)) from None


class Union(Type):
    def __init__(self, members: list[Type], names: list[str]) -> None:
        self._members, self._names = members, names
        self.opaque = all(m.opaque or n == "NoneType" for m, n in zip(members, names, strict=True))

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        return {"anyOf": [one.schema(definitions) for one in self._members if not one.opaque]}

    def holds(self, value: object) -> bool:
        return any(member.holds(value) for member in self._members)

    def _member_of(self, value: object) -> Type | None:
        named = zip(self._names, self._members, strict=True)
        ordered = sorted(named, key=lambda pair: (pair[0] != type(value).__name__, pair[1].opaque))
        return next((member for _, member in ordered if member.holds(value)), None)

    def _start(self, value: Any, how: Dumping) -> Start:
        others = [member for member in self._members if not member.holds(None)]
        member = self._member_of(value) or (others[0] if len(others) == 1 else Type())
        return member.start(value, how)

    def _load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        members = [member for member in self._members if not member.opaque]
        if isinstance(given, dict) and given.get(CLASS_KEY) in self._names:
            given = dict(given)
            members = [self._members[self._names.index(given.pop(CLASS_KEY))]]
        own = None if start is None else self._member_of(start.value)
        stays = start is not None and type(start.json) is type(given)
        # Text would take what is meant as a date, and a float what is meant as a whole number.
        members.sort(key=lambda m: (not (stays and m is own), m.holds("") or m.holds(0.5)))
        refusals = []
        for member in members:
            try:
                return member.load(given, start if own in (member, None) else None, moves)
            except Invalid as error:
                refusals += [] if member.holds(None) and len(members) > 1 else [error]
        raise min(refusals, key=_distance, default=Invalid.of(say("union")))


def _distance(error: Invalid) -> tuple[int, int]:
    """How far a value is from being meant as the member that refused it."""
    shape = ("missing", "unexpected", "enum")
    whole = sum(not one.path and one.wording.key == must_be("object").key for one in error.findings)
    return whole, sum(len(one.path) == 1 and one.wording.key in shape for one in error.findings)


def _is_collection(value: object) -> bool:
    return isinstance(value, list | tuple | Set | deque)
