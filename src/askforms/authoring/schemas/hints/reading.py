"""Read type hints as `Type`s."""

import collections
import dataclasses
import functools
import re
import sys
import types
import typing
from collections import abc
from typing import Any

from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.hints.base import Dumping, Invalid, Opaque, Type
from askforms.authoring.schemas.hints.containers import Entries, Pairs, Positions, Union
from askforms.authoring.schemas.hints.declarations import Declared, declared_in, title_of
from askforms.authoring.schemas.hints.docstrings import read_docstring
from askforms.authoring.schemas.hints.notes import Noted
from askforms.authoring.schemas.hints.records import Arguments, Field, NamedPositions, Record
from askforms.authoring.schemas.hints.scalars import OneOf, scalar_for
from askforms.authoring.schemas.pairing import Moves
from askforms.authoring.schemas.starts import Start
from askforms.authoring.values.foreign import is_pydantic_class, is_typed_dict

#: By declared class, what makes one.
_COLLECTIONS: dict[type, Any] = {
    **{cls: cls for cls in (list, tuple, set, frozenset, collections.deque)},
    **dict.fromkeys((abc.Sequence, abc.MutableSequence, abc.Collection, abc.Iterable), list),
    abc.Set: frozenset,
    abc.MutableSet: set,
}
_MAPPINGS: dict[type, Any] = {
    **{cls: cls for cls in (dict, collections.OrderedDict, collections.Counter)},
    **dict.fromkeys((abc.Mapping, abc.MutableMapping), dict),
    collections.defaultdict: collections.defaultdict,
}
_QUALIFIERS = ("Required", "NotRequired", "ReadOnly", "Final")


class HintedModel:
    """A dataclass, a typed dict or a function, as what a form is drawn from and judged by."""

    def __init__(self, source: Any) -> None:
        reader = _Reader()
        is_class = isinstance(typing.get_origin(source) or source, type)
        self._type = reader.read(source) if is_class else reader.arguments(source)

    def schema(self) -> dict[str, Any]:
        definitions: dict[str, Any] = {}
        return self._type.schema(definitions) | {"$defs": definitions}

    def result_schema(self) -> dict[str, Any]:
        return self.schema()

    def start(self, value: object) -> Start:
        return self._type.start(value, Dumping(False))

    def instance(self, value: Any, start: Start | None, moves: Moves) -> tuple[Any, list[Finding]]:
        try:
            return self._type.load(value, start, moves), []
        except Invalid as error:
            return None, error.findings


class _Alias(Type):
    """What a `type` statement names, which may refer to itself."""

    def __init__(self, ref: str) -> None:
        self.inner, self._ref = Type(), ref

    def schema(self, definitions: dict[str, Any]) -> dict[str, Any]:
        if self._ref not in definitions:
            definitions[self._ref] = {}
            definitions[self._ref] = self.inner.schema(definitions)
        return {"$ref": f"#/$defs/{self._ref}"}

    def holds(self, value: object) -> bool:
        return self.inner.holds(value)

    def _start(self, value: Any, how: Dumping) -> Start:
        return self.inner.start(value, how)

    def load(self, given: Any, start: Start | None, moves: Moves) -> Any:
        return self.inner.load(given, start, moves)


class _Reader:
    def __init__(self) -> None:
        #: What has a name, so that it can refer to itself. Not every hint can be hashed.
        self._named: list[tuple[Any, Type]] = []
        self._count = 0

    def read(self, hint: Any, bound: dict[Any, Type] | None = None) -> Type:
        """`bound` says what the type variables stand for."""
        read = functools.partial(self.read, bound=bound)
        origin, arguments = typing.get_origin(hint), typing.get_args(hint)
        cls = type(None) if hint is None else origin or hint
        if isinstance(hint, typing.TypeVar):
            return (bound or {}).get(hint) or read(hint.__bound__ or Any)
        if hint is Any or hint is object:
            return Type()
        if is_pydantic_class(cls) or (origin is typing.Annotated and _has_pydantic(arguments[1:])):
            from askforms.authoring.schemas.hints.delegated import Delegated

            return Delegated(hint, self._ref("model"))
        if origin is typing.Annotated:
            return Noted(read(arguments[0]), arguments[1:])
        if getattr(cls, "_name", None) in _QUALIFIERS:
            return read(arguments[0] if arguments else Any)
        if getattr(origin, "_name", None) == "Literal":
            return OneOf(arguments)
        if origin in (typing.Union, types.UnionType):
            return Union(list(map(read, arguments)), list(map(_class_name, arguments)))
        if hasattr(hint, "__supertype__"):  # a `NewType`
            return read(hint.__supertype__)
        if not isinstance(cls, type) and not hasattr(cls, "__value__"):
            return Opaque(None)
        inner = [read(one) for one in arguments if one is not ... and not isinstance(one, list)]
        if cls is tuple and (arguments[-1:] not in ((), (...,)) or hint == tuple[()]):
            return Positions(inner)
        if cls in _COLLECTIONS:
            return Entries(cls, _COLLECTIONS[cls], inner[0] if inner else Type())
        if cls in _MAPPINGS:
            key, value = [*inner, *map(read, [int] if inner else [Any, Any])][:2]
            return Pairs(_MAPPINGS[cls], key, value)
        return self._with_name(hint, cls, inner)

    def _with_name(self, hint: Any, cls: Any, inner: list[Type]) -> Type:
        for earlier, kind in self._named:
            if earlier == hint:
                return kind
        variables = getattr(cls, "__parameters__", ()) if inner else ()
        bound = dict(zip(variables, inner, strict=False))
        if not isinstance(cls, type):
            self._named.append((hint, alias := _Alias(self._ref(cls.__name__))))
            alias.inner = self.read(cls.__value__, bound)
            alias.opaque = alias.inner.opaque
            return alias
        about, notes = read_docstring(cls)
        record: Record | NamedPositions
        if dataclasses.is_dataclass(cls) or is_typed_dict(cls):
            made = None if is_typed_dict(cls) else cls
            record = Record(cls.__name__, about, made, ref=self._ref(cls.__name__))
        elif issubclass(cls, tuple) and hasattr(cls, "_fields"):
            record = NamedPositions(cls, self._ref(cls.__name__))
        else:
            return scalar_for(cls) or Opaque(cls)
        self._named.append((hint, record))
        record.fields.update(self._fields(declared_in(cls), notes, bound))
        return record

    def arguments(self, function: Any) -> Type:
        inner = function.func if isinstance(function, functools.partial) else function
        about, notes = read_docstring(inner)
        record = Arguments(title_of(inner), about, None, ref=self._ref("arguments"))
        record.fields.update(self._fields(declared_in(function), notes, {}))
        return record

    def _fields(
        self, declared: dict[str, Declared], notes: dict[str, str], bound: dict[Any, Type]
    ) -> dict[str, Field]:
        return {
            name: Field(
                self.read(one.hint, bound),
                one.required,
                one.make_default,
                ({"description": notes[name]} if notes.get(name) else {}) | one.said,
                one.given,
                one.kept,
            )
            for name, one in declared.items()
        }

    def _ref(self, name: str) -> str:
        self._count += 1
        return f"{re.sub(r'[^A-Za-z0-9]', '_', name)}-{self._count}"


def _class_name(hint: Any) -> str:
    while typing.get_origin(hint) is typing.Annotated:
        hint = hint.__origin__
    return str(getattr(typing.get_origin(hint) or hint, "__name__", ""))


def _has_pydantic(notes: tuple[Any, ...]) -> bool:
    return any(
        type(note).__module__.startswith("pydantic.")
        or ("pydantic" in sys.modules and hasattr(note, "__get_pydantic_core_schema__"))
        for note in notes
    )
