"""Any Python value as a token: JSON that depends on its content, and never on its address."""

import copyreg
import dataclasses
import datetime as dt
import enum
import hashlib
import json
import re
import types
import uuid
from collections import deque
from collections.abc import Collection, KeysView, Mapping, Set, ValuesView
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from typing import Any

from askforms.authoring.values import foreign
from askforms.store.identity.libraries import content_of

#: A JSON scalar for itself, or a list that starts with the kind of value.
Token = Any

_SECRET = ["secret"]

_SCALARS = frozenset({str, int, float, bool, type(None)})
_BASES: tuple[Any, ...] = (str, int, float, list, tuple)
_BY_TEXT = (Decimal, Fraction, complex, uuid.UUID)


class Hasher:
    """Makes the tokens of one question."""

    def __init__(self, *, as_json: bool = False, secrets: Collection[object] = ()) -> None:
        self.unproven: dict[str, None] = {}
        self.beyond_v1: dict[str, None] = {}
        self._as_json = False
        self._secrets: set[object] = set()
        self._open: dict[int, int] = {}
        self._done: dict[int, tuple[object, Token]] = {}  # Holding the value keeps its id.
        self._named: dict[str, object] = {}
        #: Whether the answer may pick among the objects, so that two that look alike are a doubt.
        self.offers_objects = True
        if as_json:
            self.read_as_json(secrets)

    def read_as_json(self, secrets: Collection[object]) -> None:
        """From now on keys have no order, `2.0` is `2`, and each of `secrets` is left out."""
        self._as_json, self._secrets = True, set(secrets) - {None, ""}

    def token(self, value: Any) -> Token:
        kind = type(value)
        if kind in _SCALARS:
            if not self._as_json:
                return value
            if kind is float and value.is_integer():
                return int(value)
            return _SECRET if value in self._secrets else value
        key = id(value)
        if key in self._open:
            return ["cycle", len(self._open) - self._open[key]]
        if key not in self._done:
            self._open[key] = len(self._open)
            try:
                self._done[key] = (value, self._compound(value))
            except RecursionError:
                raise  # to where there is room to handle it
            except Exception:  # Such as an image whose file is closed. The ask must go on.
                self._done[key] = (value, self.unknown(_an_object(value)))
            finally:
                del self._open[key]
        return self._done[key][1]

    def sealed(self, kind: str, tokens: list[Token]) -> list[str]:
        """A short token for many."""
        try:
            text = json.dumps(tokens)
        except ValueError:  # an integer of thousands of digits
            text = json.dumps(_in_hex(tokens))
        return [kind, hashlib.sha256(text.encode()).hexdigest()]

    def unknown(self, what: str) -> Token:
        """The token of something that cannot be told from another of its kind."""
        self.unproven[what] = None
        return ["unknown"]

    def named(self, value: Any) -> Token:
        """A class or a function by its public name, which no other in the question may have."""
        parts = str(getattr(value, "__module__", None) or "").split(".")
        public = [part for part in parts if not part.startswith("_")]
        own = getattr(value, "__qualname__", None) or value.__name__
        return self._only(".".join([*public, own]), value)

    def _only(self, name: str, value: object) -> Token:
        if self._named.setdefault(name, value) is not value and self.offers_objects:
            return self.unknown(f"two objects that are both just {name}")
        return ["name", name]

    def _tokens(self, values: Collection[Any]) -> list[Token]:
        if not self._as_json and _SCALARS.issuperset(map(type, values)):
            return list(values)
        return [self.token(value) for value in values]

    def _compound(self, value: Any) -> Token:
        if type(value) in (list, tuple):
            return self.sealed("list", self._tokens(value))
        if type(value) is not dict:
            return self.other(value)
        keys, values = self._tokens(value), self._tokens(value.values())
        entries = [list(entry) for entry in zip(keys, values, strict=True)]
        return self.sealed("dict", sorted(entries, key=_by_key) if self._as_json else entries)

    def other(self, value: Any) -> Token:
        """The token of anything but a scalar, a list or a dict."""
        if foreign.is_secret(value):
            return _SECRET
        if isinstance(value, enum.Enum):
            return ["member", type(value).__name__, value.name, self.token(value.value)]
        if (content := content_of(value, self.beyond_v1)) is not None:
            kind, parts = content
            return [kind, self.token(parts)] if kind else self.token(parts)
        if (token := self._standard(value)) is not None:
            return token
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = {f.name: getattr(value, f.name, None) for f in dataclasses.fields(value)}
            if extra := {
                k: v for k, v in getattr(value, "__dict__", {}).items() if k not in fields
            }:
                self.beyond_v1["what an object holds besides its fields"] = None
            return ["record", type(value).__name__, self.token(fields | extra)]
        if isinstance(value, types.FunctionType) and "<" in value.__qualname__:
            return self._local_function(value)
        if isinstance(value, type | types.FunctionType | types.ModuleType):
            return self.named(value)
        return self._object(value)

    def _standard(self, value: Any) -> Token:
        if isinstance(value, bytes | bytearray | memoryview):
            return ["bytes", hashlib.sha256(bytes(value)).hexdigest()]
        if isinstance(value, dt.date | dt.time):
            return ["moment", value.isoformat()]
        if isinstance(value, dt.timedelta):
            nanoseconds = getattr(value, "nanoseconds", 0)
            return ["duration", value.days, value.seconds, value.microseconds, nanoseconds]
        if isinstance(value, PurePath):
            return ["path", value.as_posix()]
        if isinstance(value, re.Pattern):
            return ["pattern", self.token(value.pattern), int(value.flags)]
        for kind in _BY_TEXT:
            if isinstance(value, kind):
                return [kind.__name__, str(value)]
        if isinstance(value, tuple) and hasattr(value, "_asdict"):
            return ["record", type(value).__name__, self.token(dict(value._asdict()))]
        if isinstance(value, Mapping):
            return self.token(dict(value))
        if isinstance(value, range) and value[100_000:]:
            return ["range", value.start, value.stop, value.step]
        if isinstance(value, range | deque | KeysView | ValuesView):
            return self.token(list(value))
        if isinstance(value, Set):
            return self.sealed("set", sorted(self.sealed("", [t])[1] for t in self._tokens(value)))
        for base in _BASES:
            if isinstance(value, base) and not getattr(value, "__dict__", None):
                return self.token(str.__str__(value) if base is str else base(value))
        return None

    def _local_function(self, function: types.FunctionType) -> Token:
        """A lambda or a closure has no name of its own, so it counts by its code and its values."""
        self.beyond_v1["what a function does"] = None
        try:
            held = [cell.cell_contents for cell in function.__closure__ or ()]
        except ValueError:
            return self.unknown(f"the function {function.__name__}")
        parts = [_code(function.__code__), held, function.__defaults__, function.__kwdefaults__]
        return ["function", function.__name__, self.token(parts)]

    def _object(self, value: Any) -> Token:
        """By what pickle would keep of it, which is the one account that any object gives."""
        kind: Any = type(value)
        reduced: Any
        try:
            reducer = copyreg.dispatch_table.get(kind)
            reduced = reducer(value) if reducer else value.__reduce_ex__(4)
            if isinstance(reduced, str):  # It is known by that name, as `len` is.
                return ["name", getattr(value, "__module__", None), reduced]
            maker, arguments, state, *contents = [*reduced, None, None, None][:5]
            contents = [list(entries or ()) for entries in contents]
        except Exception:
            return self.unknown(_an_object(value))
        self.beyond_v1["what an object holds besides its label"] = None
        empty = state is None and not any(contents) and all(a is kind for a in arguments or ())
        if empty and kind.__eq__ is object.__eq__:
            return self._only(f"a {kind.__qualname__}", value)
        if type(state) is dict:
            state = dict(sorted(state.items(), key=lambda entry: str(entry[0])))
        name = getattr(maker, "__qualname__", "")
        return ["object", self.named(kind), name, self.token([arguments, state, contents])]


def _an_object(value: object) -> str:
    return f"an object of type {foreign.type_name(value)}"


def _code(code: types.CodeType) -> list[Any]:
    constants = [_code(c) if isinstance(c, types.CodeType) else c for c in code.co_consts]
    return [code.co_code, code.co_names, constants]


def _by_key(entry: list[Token]) -> str:
    return ascii(entry[0])


def _in_hex(token: Token) -> Token:
    if isinstance(token, list):
        return [_in_hex(one) for one in token]
    return ["integer", hex(token)] if type(token) is int else token
