"""The call of a `ui` function, while an item of a layout is being read into it."""

import functools
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Any

from askforms.authoring import builders
from askforms.authoring.items import Item
from askforms.authoring.tables.builder import table_edit
from askforms.core import Ask
from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import cut, json_text
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem
from askforms.handover.python.conditions import Conditions
from askforms.handover.subject import Terms

_SHORT_BYTES = 60


@dataclass(frozen=True)
class Scope:
    """The form, or an entry of one of its lists."""

    ask: Ask
    terms: Terms
    #: The data as it was given, with paths and contents where the ask has the names of files.
    given: Any

    @functools.cached_property
    def conditions(self) -> Conditions:
        return Conditions(self.ask.inputs, self.terms)


@functools.cache
def ui_functions() -> Mapping[str, Callable[..., Item]]:
    names = (f"{builders.__name__}.{one.name}" for one in pkgutil.iter_modules(builders.__path__))
    found = {
        name: getattr(module, name)
        for module in map(importlib.import_module, names)
        for name in getattr(module, "__all__", ())
    }
    return found | {table_edit.__name__: table_edit}


class Draft:
    """Whatever is left in `keys` and `rules` at the end is what `ui` cannot say."""

    def __init__(self, item: LayoutItem, scope: Scope) -> None:
        self.item, self.scope, self.widget = item, scope, widget_of(item)
        self.name = self.widget.name.replace("-", "_")
        self.parameters = inspect.signature(ui_functions()[self.name]).parameters
        self.keys = dict(item)
        self.rules: dict[str, Any] = {}
        self.arguments: dict[str, Any] = {}
        self.comments: list[str] = []

    @property
    def positional(self) -> list[str]:
        return [name for name, one in self.parameters.items() if one.kind < one.KEYWORD_ONLY]

    @property
    def subject(self) -> str:
        """The parameter for what it shows or offers."""
        return next(name for name in self.positional if name != "field")

    def give(self, **arguments: Any) -> None:
        """Set these, less those that say nothing."""
        for name, value in arguments.items():
            usual = self.parameters[name].default
            if value is None or (
                value == usual and isinstance(value, bool) == (type(usual) is bool)
            ):
                self.arguments.pop(name, None)
            else:
                self.arguments[name] = value

    def left_out(self, what: str, value: Any = ...) -> None:
        shown = "" if value is ... else f": {cut(json_text(value), 200)}"
        self.comments.append(f"ui.{self.name} cannot say {what}{shown}")

    def take(self, key: str) -> Any:
        """What the path in a key reads. A file is a `Path`, or its content."""
        path = self.keys.pop(key, None)
        value = resolve_path(path, self.scope.ask.data)
        if not self.scope.ask.is_file(path):
            return value
        file = self.file(value, resolve_path(path, self.scope.given))
        is_named = isinstance(file, str) and self.widget.binds not in ("file", "two-files")
        return Path(file) if is_named else file

    def file(self, name: Any, given: Any) -> Any:
        if isinstance(given, str | PurePath | None):
            return given
        if isinstance(given, bytes) and len(given) <= _SHORT_BYTES:
            return given
        if not isinstance(name, str):
            return None
        self.comments.append(f"Placeholder: {json_text(name)} was in memory. Give it, or save it.")
        return name
