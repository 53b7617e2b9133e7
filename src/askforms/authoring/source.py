"""The source of an ask: the question and data that the caller passed, before any compiling."""

import dataclasses
import functools
import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from askforms.authoring.compile import compile_items
from askforms.authoring.definition import Compiled
from askforms.authoring.invocations import Invocation, invoke
from askforms.authoring.items import Item
from askforms.authoring.values.data import data_for
from askforms.core import DataError, FormError, v1


@dataclasses.dataclass(frozen=True, repr=False)
class Source:
    """What `remember=` tells one question from another by. Nothing is hashed until then."""

    compiled: Compiled
    #: What was passed beside the form: a definition's data, or a model's starting values.
    data: object
    title: str | None
    roots: tuple[Path, ...]
    #: Whether the caller passed a `Form`, which was compiled before the ask.
    prebuilt: bool

    @functools.cached_property
    def has_own_data(self) -> bool:
        """Whether the data is as a call made it. `ui.form` hands it out, so it may have changed."""
        invocation = self.compiled.definition.invocation
        if invocation is None or not self.prebuilt:
            return invocation is not None
        try:
            return bool(self.compiled.data == repeated(invocation).data)
        except (FormError, DataError):
            return False

    def recompiled(self) -> Compiled:
        """The same question, compiled from the start, as the `v1` flag needs."""
        definition = self.compiled.definition
        if definition.origin is not None:
            compiled = definition.origin.compile(self.data)
            bare = v1.active() and self.prebuilt and self.data is None
            return Compiled(compiled.definition, {}) if bare else compiled
        if definition.invocation is not None and self.has_own_data:
            again: Compiled = repeated(definition.invocation)
            return again
        data = self.compiled.data if self.data is None else data_for(definition.content, self.data)
        return Compiled(definition, data)


def compiled_by(function: Callable[..., Compiled], *args: Any, **kwargs: Any) -> Compiled:
    """What `function` compiles, with the call kept as the source of the question."""
    compiled, invocation = invoke(function, args, kwargs)
    definition = dataclasses.replace(compiled.definition, invocation=invocation)
    return dataclasses.replace(compiled, definition=definition)


def items_form(
    items: Iterable[Item], title: str | None = None, id: str = "form", version: int = 1
) -> Compiled:
    """`compile_items`, under the names that a stored answer knows it by."""
    return compile_items(items, title=title, id=id, version=version)


def repeated(invocation: Invocation) -> Any:
    """What the call returns now, with every item among its arguments made again too."""
    kwargs = {name: _remade(value) for name, value in invocation.kwargs.items()}
    with warnings.catch_warnings(action="ignore"):  # The first call gave them.
        return invocation.function(*map(_remade, invocation.args), **kwargs)


def _remade(value: Any, depth: int = 2) -> Any:
    if isinstance(value, Item):
        return value if value.invocation is None else repeated(value.invocation)
    if depth and type(value) is dict and _has_items(value.values(), depth - 1):
        return {key: _remade(entry, depth - 1) for key, entry in value.items()}
    if depth and type(value) in (list, tuple) and _has_items(value, depth - 1):
        return [_remade(entry, depth - 1) for entry in value]
    return value


def _has_items(values: Iterable[Any], depth: int) -> bool:
    return any(
        isinstance(one, Item) or (depth and type(one) in (list, tuple) and _has_items(one, 0))
        for one in values
    )


class Labels:
    """A caller's `label` function, which counts by the texts that it gave and not by its code."""

    def __init__(self, label: Callable[[Any], str]) -> None:
        self._label = label
        self._given: dict[int, tuple[object, str]] = {}

    def __call__(self, option: object) -> str:
        text = self._label(option)
        self._given.setdefault(id(option), (option, text))
        return text

    def texts(self) -> list[str]:
        return [str(text) for _, text in self._given.values()]
