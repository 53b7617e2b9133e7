"""Finding the files in the data, and naming those that are not given as strings."""

import contextlib
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from askforms.core import v1
from askforms.core.files.media_types import HEAD_BYTES, SUFFIXES, binary_type
from askforms.core.files.roots import NotFound, Roots, real_path
from askforms.core.limits import MAX_FILES
from askforms.core.messages.wording import path_text
from askforms.core.schema.paths import Schema
from askforms.core.values.safe_copy import Foreign, Location
from askforms.core.values.text import trim


@dataclass(frozen=True)
class Blob:
    """A file made in memory. A `name` with no suffix gains the one that its content calls for."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True)
class Reference:
    """A file in the data. `source` is `None` when `rel` is a string to look up in the roots."""

    location: Location
    rel: str
    accept: list[str]
    source: Path | bytes | None = field(repr=False)

    @property
    def path(self) -> str:
        return path_text(self.location)


class TooManyFiles(Exception):
    """The data has more file references than the limit."""


def take_references(
    schema: Schema, data: Any, roots: Roots | None = None, taken_names: Collection[str] = ()
) -> tuple[Any, list[Reference]]:
    """The data with a name in place of each path and bytes, and all its references in order."""
    if not _has_files(schema):
        return data, []
    strings: list[str] = []

    def note(_node: Schema, value: Any, _at: Location) -> Any:
        if isinstance(value, str) and value:
            strings.append(value)
        if len(strings) > MAX_FILES:
            raise TooManyFiles
        return value

    _map_files(schema, data, ("data",), note)
    names, references = _Names(strings, roots or Roots(()), taken_names), list[Reference]()

    def take(node: Schema, value: Any, at: Location) -> Any:
        source = None
        if isinstance(value, Foreign) and (given := _given(value.value, at)):
            name, source = given
            is_named = isinstance(source, Path) or type(value.value) is Blob
            value = names.of(name, source) if is_named and not v1.active() else names.unique(name)
        if isinstance(value, str) and value:
            references.append(Reference(at, value, node.get("accept", []), source))
        if len(references) > MAX_FILES:
            raise TooManyFiles
        return value

    return _map_files(schema, data, ("data",), take), references


def _has_files(node: Schema) -> bool:
    inner = [node["items"]] if "items" in node else node.get("properties", {}).values()
    return node.get("type") == "file" or any(map(_has_files, inner))


def _map_files(
    node: Schema, value: Any, at: Location, change: Callable[[Schema, Any, Location], Any]
) -> Any:
    """A copy of `value` with `change` applied at each file node."""
    kind = node.get("type")
    if kind == "file":
        return change(node, value, at)
    if kind == "array" and isinstance(value, list) and _has_files(node.get("items", {})):
        value = list(value)
        for index, element in enumerate(value):
            value[index] = _map_files(node["items"], element, (*at, index), change)
    elif kind == "object" and isinstance(value, dict):
        value = dict(value)
        for name, inner in node.get("properties", {}).items():
            if name in value:
                value[name] = _map_files(inner, value[name], (*at, name), change)
    return value


def _given(value: Any, at: Location) -> tuple[str, Path | bytes] | None:
    """The name and the source of a file that the program itself gave."""
    name = next(step for step in reversed(at) if isinstance(step, str))
    if issubclass(type(value), PurePath):
        path = Path(value)
        whole = not path.is_absolute() and ".." not in path.parts
        return _readable(path.as_posix() if whole else path.name), path
    if type(value) is Blob and isinstance(value.name, str):
        name, value = value.name, value.content
    if not issubclass(type(value), bytes | bytearray | memoryview):
        return None
    content, name = bytes(value), _readable(name)
    if not PurePath(name).suffix:
        name += SUFFIXES.get(binary_type(content[:HEAD_BYTES]) or "", "")
    return name, content


def _readable(name: str) -> str:
    return trim(name.replace("\0", "")) or "file"


class _Names:
    """Hands out names that differ from each other and from the data's own strings."""

    def __init__(self, strings: list[str], roots: Roots, taken: Collection[str]) -> None:
        self._strings, self._taken, self._roots = set(strings), {*strings, *taken}, roots
        self._known: dict[tuple[str, Path | bytes], str] = {}
        self._repeats: Counter[str] = Counter()

    def of(self, wanted: str, source: Path | bytes) -> str:
        """The name of one file, however often it is used."""
        key = wanted, source
        with contextlib.suppress(NotFound, OSError, ValueError):  # Copying it will say why.
            key = wanted, real_path(source) if isinstance(source, Path) else source
            if wanted in self._strings and self._roots.find(wanted) == key[1]:
                return wanted
        if key not in self._known:
            self._known[key] = self.unique(wanted)
        return self._known[key]

    def unique(self, wanted: str) -> str:
        name, suffix = wanted, PurePath(wanted).suffix
        while name in self._taken:
            self._repeats[wanted] += 1
            name = f"{wanted.removesuffix(suffix)}-{self._repeats[wanted] + 1}{suffix}"
        self._taken.add(name)
        return name
