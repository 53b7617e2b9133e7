"""A call of a `ui` function or a shortcut, kept so that `remember=` can hash it and repeat it."""

import dataclasses
import enum
import inspect
import io
from collections import deque
from collections.abc import Callable, Iterator, KeysView, Mapping, Set, ValuesView
from itertools import chain, islice
from typing import Any, TypeVar

from askforms.authoring.values import foreign
from askforms.authoring.values.plain import in_order
from askforms.core.limits import MAX_DATA_BYTES

Result = TypeVar("Result")

_SCALARS = frozenset({str, int, float, bool, type(None), bytes})
_DICT = frozenset({dict})
_COPIED_DEPTH = 8


@dataclasses.dataclass(frozen=True, slots=True, eq=False, repr=False)
class Invocation:
    """A function and its arguments. The function's name and its parameters' names are hashed."""

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    #: Whether an argument could not be copied, as a figure cannot, and may have changed since.
    may_change: bool = False

    def arguments(self) -> dict[str, Any]:
        """By name, less those at their default, so that a new parameter changes no digest."""
        signature = inspect.signature(self.function)
        given = signature.bind(*self.args, **self.kwargs).arguments
        return {
            name: value
            for name, value in sorted(given.items())
            if type(value) is not type(default := signature.parameters[name].default)
            or value != default
        }

    def __reduce__(self) -> tuple[Any, ...]:
        # An item can be pickled though its arguments cannot. The copy is known by what it shows.
        return type(None), ()

    def __deepcopy__(self, memo: object) -> "Invocation":
        return self


def invoke(
    function: Callable[..., Result], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Result, Invocation]:
    """What `function` returns, and the call with its arguments as they are now."""
    if _SCALARS.issuperset(map(type, args)) and _SCALARS.issuperset(map(type, kwargs.values())):
        return function(*args, **kwargs), Invocation(function, args, kwargs)
    args, kwargs = tuple(map(_lasting, args)), {k: _lasting(v) for k, v in kwargs.items()}
    result, copier = function(*args, **kwargs), _Copier()
    args, kwargs = (
        tuple(map(copier.argument, args)),
        {k: copier.argument(v) for k, v in kwargs.items()},
    )
    return result, Invocation(function, args, kwargs, copier.shares)


def _lasting(argument: Any) -> Any:
    """A list in place of an iterator, which can be read only once."""
    if type(argument) is dict and any(map(_is_one_shot, argument.values())):  # as `ui.tabs` takes
        return {k: _lasting(v) if _is_one_shot(v) else v for k, v in argument.items()}
    # No form holds more entries than this, so an endless iterator is refused as too big.
    return list(islice(argument, MAX_DATA_BYTES // 2)) if _is_one_shot(argument) else argument


def _is_one_shot(value: object) -> bool:
    return (
        type(value) not in _SCALARS
        and isinstance(value, Iterator)
        and not isinstance(value, io.IOBase)
    )


class _Copier:
    """Copies containers and frames, which is cheap beside reading them, and shares the rest."""

    def __init__(self) -> None:
        self.shares = False
        self._copies: dict[int, Any] = {}

    def argument(self, value: Any) -> Any:
        if isinstance(value, Set) and not is_view(value):
            value = in_order(value)  # the very order in which its members are offered
        elif isinstance(value, KeysView | ValuesView | deque):
            value = list(value)
        elif isinstance(value, Mapping) and type(value) is not dict:
            value = dict(value)
        return self._copy(value, _COPIED_DEPTH)

    def _copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind in _SCALARS or hasattr(
            kind, "invocation"
        ):  # The latter is an item, which is frozen.
            return value
        if kind in (dict, list, tuple) and depth:
            if _SCALARS.issuperset(map(type, value.values() if kind is dict else value)):
                return kind(value)
            if id(value) not in self._copies:
                self._copies[id(value)] = (value, self._nested(value, depth - 1))
            return self._copies[id(value)][1]
        if foreign.is_a(value, "polars", "DataFrame", "Series"):
            return value.clone()
        self.shares |= not isinstance(value, enum.Enum | type | range)
        return value.copy() if foreign.is_a(value, "pandas", "DataFrame", "Series") else value

    def _nested(self, value: Any, depth: int) -> Any:
        if type(value) is list and _DICT.issuperset(map(type, value)):  # Most big data is such.
            cells = chain.from_iterable(map(dict.values, value))
            if _SCALARS.issuperset(map(type, cells)):
                return list(map(dict.copy, value))
        if type(value) is dict:
            return {key: self._copy(entry, depth) for key, entry in value.items()}
        return type(value)([self._copy(entry, depth) for entry in value])


def is_view(values: object) -> bool:
    """Whether `values` is a view of a mapping, which is a set that has an order."""
    return type(values).__name__.endswith(("_keys", "_items", "View"))
