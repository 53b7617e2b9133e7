"""The kinds of answer that are files which the person gives."""

import contextlib
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from askforms.core.files.copying import format_size
from askforms.core.files.uploads import held
from askforms.core.files.uploads.naming import is_accepted, patterns
from askforms.core.limits import MAX_ALL_FILES_BYTES, MAX_FILES, limit_text
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import Message, say
from askforms.core.schema.validation import Fault
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input, Namer, Parts
from askforms.core.widgets.matching import refusal
from askforms.core.widgets.rows import LayoutItem
from askforms.core.widgets.tokens import filled_pieces, token


def accept_of(item: LayoutItem) -> tuple[str, ...]:
    return patterns(item.get("accept", ()))


class OneFile(Input):
    """A file that this process holds. The page lists its files by id, however many it may have."""

    def default(self) -> Any:
        return None  # A form may come from a model, and so may name no file.

    def faults(self, value: Any, earlier: list[Fault]) -> Iterator[Fault]:
        if any(fault.code == "type" for fault in earlier):
            return
        for file in _listed(value):
            if problem := self._problem(file):
                yield Fault((self.field,), problem[0], self.schema, file, wording=problem[1])
        files = held.files_in(value)
        if len(files) > MAX_FILES or sum(file["size"] for file in files) > MAX_ALL_FILES_BYTES:
            limit = limit_text(MAX_ALL_FILES_BYTES)
            wording = say("upload.no-room", file=files[-1]["name"], limit=limit, most=MAX_FILES)
            yield Fault((self.field,), "too-big", self.schema, value, wording=wording)

    def _problem(self, file: dict[str, Any]) -> tuple[str, Message] | None:
        name = _name(file)
        if held.id_of(file) is None:
            return "file-path", say(
                "upload.unfinished" if "id" in file else "upload.gone", file=name
            )
        if not os.path.isfile(file["path"]):  # noqa: PTH113, which never raises
            return "file-path", say("upload.gone", file=name)
        if not is_accepted(accept := accept_of(self.item), name, file["type"]):
            return "type", say("upload.type", file=name, type=file["type"], accept=accept)
        return None

    @property
    def request(self) -> str:
        return "file"

    def to_page(self, value: Any) -> Any:
        return [_reference(file) for file in _listed(value)] or None

    def from_page(self, sent: Any) -> Any:
        """Nothing that the page sends is passed on but a file's id, name and size."""
        files = [held.by_id(entry.get("id")) or _unfinished(entry) for entry in _listed(sent)]
        if self.is_list or not files:
            return files or None
        # One that is on its way to replace another must not be lost by submitting the other.
        return next((file for file in files if "id" in file), files[-1])

    def to_parts(self, held: Any) -> Parts:
        return {(): held or None}

    def from_parts(self, parts: Parts) -> Any:
        entries = _listed(parts[()])
        files = [held.by_id(entry.get("id")) or _unfinished(entry) for entry in entries]
        return files[0] if len(files) == 1 and not self.is_list else files or None

    def drafted_part(self, path: tuple[str, ...], value: Any) -> Any:
        return self.from_parts({(): value})

    def held_part(self, path: tuple[str, ...], value: Any) -> Any:
        return self.to_page(value)

    def from_script(self, value: Any) -> Any:
        given = value if self.is_list and isinstance(value, list | tuple) else [value]
        files = [_taken(self.prompt_field(), entry) for entry in given]
        return files if self.is_list and value is not None else files[0]

    @classmethod
    def expected(cls, field: PromptField) -> str:
        accept = ", ".join(accept_of(field.item))
        what = "paths of files, with commas" if cls.is_list else "path of a file"
        return f"{what} ({accept})" if accept else what

    @classmethod
    def parse(cls, field: PromptField, text: str) -> Any:
        files = [_taken(field, path) for path in _typed_paths(text.strip(), many=cls.is_list)]
        return files if cls.is_list else files[0]

    def describe(self, value: Any, name: Namer) -> list[str]:
        return [f"{file['name']} ({_size(file['size'])})" for file in _listed(value)]


class Files(OneFile):
    is_list = True

    def is_missing(self, value: Any) -> bool:
        return super().is_missing(value) or (self.required and value == [])


def _size(size: int) -> str:
    return spoken().notation.written(format_size(size)) if size else say("upload.empty").text()


def _listed(value: Any) -> list[dict[str, Any]]:
    entries = value if isinstance(value, list) else [value]
    return [entry if isinstance(entry, dict) else {} for entry in entries if entry is not None]


def _name(entry: dict[str, Any]) -> str:
    return name[:255] if isinstance(name := entry.get("name"), str) else "file"


def _unfinished(entry: dict[str, Any]) -> dict[str, Any]:
    id, size = entry.get("id"), entry.get("size")
    return {
        "id": id[:64] if isinstance(id, str) else f"gone-{_name(entry)}",
        "name": _name(entry),
        "size": size if type(size) is int else 0,
    }


def _reference(entry: dict[str, Any]) -> dict[str, Any]:
    """A file as the page knows it. Only one that has wholly arrived has a `type`."""
    id = held.id_of(entry) or entry.get("id")
    if (file := held.by_id(id)) is None:
        return _unfinished(entry)
    return {"id": id, "name": file["name"], "size": file["size"], "type": file["type"]}


def _taken(field: PromptField, given: Any) -> Any:
    """The file at a path, or that of an earlier answer. Anything else is left for gate 3."""
    path, name = (
        (given.get("path"), given.get("name")) if isinstance(given, Mapping) else (given, "")
    )
    if not isinstance(path, str | os.PathLike) or path == "":
        return given
    try:
        source = Path(os.path.expanduser(os.fsdecode(path)))  # noqa: PTH111, which never raises
        return held.take(source, accept_of(field.item), name if isinstance(name, str) else None)
    except held.Refused as refused:
        raise refusal(field, refused.code, refused.wording) from None


def _typed_paths(text: str, *, many: bool) -> list[str]:
    """A terminal puts quotes or backslashes into the path of a file that is dropped on it."""
    readings = [[text], [token(text)]]
    with contextlib.suppress(ValueError):
        readings.append(shlex.split(text) if len(text) < 100_000 else [])
    pieces = [p for line in text.splitlines() for p in filled_pieces(line, ",")] if many else [text]
    plain = [re.sub(r"""\A(["'])(.+)\1\Z""", r"\2", token(piece)) for piece in pieces] or [text]
    for paths in readings:
        found = all(os.path.lexists(os.path.expanduser(path)) for path in paths)  # noqa: PTH111
        if found and paths and (many or len(paths) == 1):
            return paths
    return plain
