"""The file that the editor saves to, and the text that it starts from."""

import contextlib
import dataclasses
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from askforms.authoring.compile import reworded
from askforms.authoring.definition import Compiled
from askforms.authoring.source import repeated
from askforms.core import DataError, FormError, Problem, check_form, prepare
from askforms.core.files.roots import real_path
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.editor.converting.example import name_files, shorten
from askforms.editor.converting.python_only import answer_remarks, replace_items
from askforms.editor.converting.secrets import remove_secrets
from askforms.editor.judging import parse
from askforms.editor.remarks import Remark
from askforms.editor.saving import FormFile
from askforms.editor.splicing import CannotInsert, rewrite, unshared
from askforms.editor.starters import starter
from askforms.editor.writing import write
from askforms.form import Form
from askforms.loading import ParseError
from askforms.loading.files import is_form_set
from askforms.loading.parsing import Syntax
from askforms.opening import compile_form, unpaired


class Opened(NamedTuple):
    disk: FormFile
    text: str
    remarks: Sequence[Remark] = ()
    #: That of a `Form`, which its text does not hold.
    id: str | None = None


def open_form(form: Any, data: object) -> Opened:
    """A file or a dict may be broken. For all else it raises what `ask` would."""
    root = real_path(os.curdir)
    form, data = unpaired(form, data)
    if form is None and data is not None:
        raise TypeError("data needs a form to go with: playground(form, data).")
    if isinstance(form, str | os.PathLike):
        return _from_file(FormFile(root, os.fspath(form)), data)
    id = form.id if isinstance(form, Form) else None
    if form is None or isinstance(form, Mapping):
        definition, remarks = _from_dict(starter("approval") if form is None else form, data, root)
    else:
        definition, remarks = _from_python(form, data, root, "json")
    return Opened(FormFile(root, f"{id or 'form'}.json"), write(definition, "json"), remarks, id)


def _from_file(disk: FormFile, data: object) -> Opened:
    text = disk.load()
    if not text.strip():
        unused = [] if data is None else [_unused("there is no form in the file yet")]
        return Opened(disk, write(starter("approval"), disk.syntax), unused)
    if data is None:
        return Opened(disk, text)
    try:
        document, base = parse(text, disk.syntax), tuple[str, ...]()
        if is_form_set(document):
            if not isinstance(forms := document["forms"], dict) or len(forms) != 1:
                return Opened(disk, text, [_unused("the file is a set of forms")])
            base, document = ("forms", *forms), next(iter(forms.values()))
        form, remarks = _from_python(Form(document), data, disk.folder, disk.syntax)
        text = rewrite(text, disk.syntax, base, "example", form["example"])
    except (ParseError, FormError):
        return Opened(disk, text, [_unused("the form was broken when it was opened")])
    except CannotInsert:
        return Opened(disk, text, [_unused("the example is shared through a YAML anchor")])
    message = "example holds the data that you passed. The file keeps its own until you save."
    kept = [Remark(("example",), message), *(r for r in remarks if r.path[0] == "example")]
    return Opened(disk, text, [dataclasses.replace(r, path=(*base, *r.path)) for r in kept])


def _from_dict(given: Mapping[str, Any], data: object, root: Path) -> tuple[Any, list[Remark]]:
    if data is not None:
        with contextlib.suppress(FormError):
            return _from_python(given, data, root, "json")
    try:
        form = json.loads(write(dict(given), "json"))
    except (TypeError, ValueError, RecursionError) as error:
        reason = f"The playground edits JSON, and this form cannot be written as JSON: {error}"
        raise FormError([Problem("", "type", reason), *check_form(dict(given))]) from None
    unused = [] if data is None else [_unused("the form was broken when it was opened")]
    return form, unused + remove_secrets(form)


def _from_python(given: Any, data: object, root: Path, syntax: Syntax) -> tuple[Any, list[Remark]]:
    with speaking(ENGLISH):
        compiled = compile_form(given, data)
        definition = compiled.definition
        if isinstance(given, Form) and data is None and definition.origin is None:
            compiled = _with_own_data(compiled)
    form = unshared(definition.content)
    has_data = data is not None or bool(compiled.data)
    if has_data:
        _check_data(compiled, root)
        form["example"] = unshared(compiled.data)
    replace_items(form, compiled)
    remarks = [*answer_remarks(definition), *remove_secrets(form)]
    if has_data:
        with contextlib.suppress(DataError):  # Without its secrets. The editor marks the place.
            remarks += name_files(form, root)
        remarks += shorten(form, syntax)
    return _from_dict(form, None, root)[0], remarks


def _with_own_data(compiled: Compiled) -> Compiled:
    """The example of `ui` items is a small sample, but their call still has all the data."""
    if (call := compiled.definition.invocation) is not None:
        with contextlib.suppress(FormError, DataError):  # What it shows has changed since.
            again: Compiled = repeated(call)
            if again.definition.content["data"] == compiled.definition.content["data"]:
                own = dataclasses.replace(compiled, data=again.data, places=again.places)
                _check_data(own, real_path(os.curdir))
                return own
    return compiled


def _check_data(compiled: Compiled, root: Path) -> None:
    try:
        prepare(compiled.definition.content, compiled.data, roots=[root], snapshot=False).discard()
    except DataError as error:
        raise DataError(reworded(error.problems, compiled.places)) from None


def _unused(why: str) -> Remark:
    return Remark((), f"The data that you passed is not used, because {why}.")
