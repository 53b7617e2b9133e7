"""A caller's data as a form's example, which is JSON, names its files and is quick to edit."""

import contextlib
import hashlib
import pathlib
from typing import Any

from askforms.core import DataError, check_form, prepare
from askforms.core.files.references import Reference
from askforms.core.files.roots import Roots, real_path
from askforms.core.files.snapshot import file_name
from askforms.core.gates.data_check import accept_data
from askforms.core.limits import MAX_FORM_BYTES
from askforms.editor.remarks import Remark
from askforms.editor.samples import FOLDER
from askforms.editor.writing import one_line, write
from askforms.loading.parsing import Syntax

#: The characters of JSON in an example. The text is read after each pause, and YAML is slow.
ROOM = {"json": 100_000, "yaml": 20_000}
_LENGTHS = (2000, 1000, 500, 200, 100, 50, 20, 10, 5, 2, 1)
_CHARS_TO_AN_ENTRY = 100


def name_files(form: dict[str, Any], root: pathlib.Path) -> list[Remark]:
    """Put a name under `root` in the place of each path, picture and bytes of the example."""
    form["example"], references = accept_data(form["data"], form["example"], roots=Roots([root]))
    copies = set()
    for reference in references:
        source = reference.source
        if isinstance(source, pathlib.Path) and real_path(source).is_relative_to(root):
            name = real_path(source).relative_to(root).as_posix()
        elif source is not None:
            content = source if isinstance(source, bytes) else source.read_bytes()
            copies.add(name := _copied(reference, content, root))
        else:
            continue
        holder, (*steps, last) = form, ("example", *reference.location[1:])
        for step in steps:
            holder = holder[step]
        holder[last] = name  # type: ignore[index]
    message = f"Files that were in memory or in another folder have copies in {FOLDER}/."
    return [Remark(("example",), message)] if any((root / c).exists() for c in copies) else []


def _copied(reference: Reference, content: bytes, root: pathlib.Path) -> str:
    """In a folder named for the content, so that it keeps its name and replaces nothing."""
    name = f"{FOLDER}/{hashlib.sha256(content).hexdigest()[:8]}/{file_name(reference.rel)}"
    # If it cannot be written, the editor's note on the missing file says so.
    with contextlib.suppress(OSError, ValueError):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("xb") as file:
            file.write(content)
    return name


def shorten(form: dict[str, Any], syntax: Syntax) -> list[Remark]:
    """Cut the long values of the example, unless the form needs them whole and can hold them."""
    whole = form["example"]
    sizes = {name: len(one_line(value)) for name, value in whole.items()}
    if sum(sizes.values()) <= ROOM[syntax]:
        return []
    short, room = dict(whole), ROOM[syntax]
    for done, name in enumerate(sorted(sizes, key=sizes.__getitem__)):
        share = room // (len(sizes) - done)
        if sizes[name] > share:
            cuts = (_cut(whole[name], length) for length in _LENGTHS)
            short[name] = next((c for c in cuts if len(one_line(c)) <= share), _cut(whole[name], 1))
        room -= len(one_line(short[name]))
    if sum(sizes.values()) < MAX_FORM_BYTES and not _works(form | {"example": short}):
        size = len(write(form, "json").encode(errors="replace"))
        if size <= MAX_FORM_BYTES:
            return []
    form["example"] = short
    return [
        Remark(("example", name), _how_short(name, whole[name], value), value)
        for name, value in short.items()
        if value != whole[name]
    ]


def _cut(value: Any, length: int) -> Any:
    if isinstance(value, str) and len(value) > (chars := max(length * _CHARS_TO_AN_ENTRY, 1024)):
        return value[: value.rfind("\n", chars // 2, chars) + 1 or chars]
    if isinstance(value, list):
        return [_cut(entry, length) for entry in value[:length]]
    if isinstance(value, dict):
        return {key: _cut(value[key], length) for key in list(value)[: max(length, 1000)]}
    return value


def _works(form: dict[str, Any]) -> bool:
    if any(problem.code != "bad-auto" for problem in check_form(form)):
        return False
    try:
        prepare(form, form["example"], snapshot=False)
    except DataError:
        return False
    return True


def _how_short(name: str, whole: Any, short: Any) -> str:
    part = "the start of its long lists and texts"
    if isinstance(whole, str | list) and short == whole[: len(short)]:
        unit = "characters" if isinstance(whole, str) else "entries"
        part = f"the first {len(short):,} of its {len(whole):,} {unit}"
    return f"example.{name} has only {part}. Pass all the data when you ask the form."
