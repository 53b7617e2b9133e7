"""Gate 2: checking the data, and making the ask."""

import os
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from askforms.core.envelope import Ask, FileRef
from askforms.core.errors import DataError, FormError, Problem
from askforms.core.files.copying import snapshot_files
from askforms.core.files.references import Reference, TooManyFiles, take_references
from askforms.core.files.roots import Roots
from askforms.core.gates.answerable import answer_obstacles
from askforms.core.gates.automatic import auto_problems
from askforms.core.gates.versions import layout_in, marked_version
from askforms.core.limits import MAX_FILES, MAX_FORM_BYTES, MAX_FORM_DEPTH, MAX_FORM_PROBLEMS
from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.schema.explaining import explain
from askforms.core.schema.keywords import sound
from askforms.core.schema.paths import Schema
from askforms.core.schema.patterns import Searcher
from askforms.core.schema.resolving import resolve
from askforms.core.schema.validation import find_faults
from askforms.core.values.safe_copy import TooBig, find_foreign, safe_copy
from askforms.core.values.text import trim
from askforms.core.widgets.inputs import find_inputs

_FORM_KEYS = ("version", "title", "surface", "data", "answer", "layout")


def check_data(definition: object, data: object) -> list[Problem]:
    """Gate 2 without the files: every problem of `data`, or else of its automatic answer.

    >>> nothing = {"type": "object", "properties": {}}
    >>> check_data({"data": nothing, "answer": nothing}, {"rows": []})[0].code
    'unknown-key'
    """
    try:
        form = _usable(definition)
        accepted, _ = accept_data(form["data"], data)
    except (FormError, DataError) as error:
        return error.problems
    return auto_problems(
        find_inputs(form.get("layout"), resolve(form["answer"], accepted), accepted)
    )


def prepare(
    definition: Mapping[str, Any],
    data: object,
    *,
    id: str = "form",
    roots: Iterable[str | os.PathLike[str]] = (),
    title: str | None = None,
    agent: str | None = None,
    submit: str | None = None,
    locale: Locale = ENGLISH,
    ask_id: str | None = None,
    snapshot: bool = True,
    taken_names: Collection[str] = (),
) -> Ask:
    """The ask for a form that passed gate 1, with its own copy of the data and the files.

    Raises `DataError` if the data does not fit, or if no person could answer. Files named by
    strings must lie in `roots`; with `snapshot=False` they are not looked for. No other file is
    given one of the `taken_names`.

    >>> nothing = {"type": "object", "properties": {}}
    >>> form = {"version": 1, "title": "Go on?", "data": nothing, "answer": nothing, "layout": []}
    >>> prepare(form, {}, id="go-on")
    <Ask 'go-on': 'Go on?'>
    """
    form = _usable(definition)
    if (data is None or (type(data) is dict and not data)) and form["data"].get("required"):
        raise DataError([_not_given(name) for name in dict.fromkeys(form["data"]["required"])])
    folders = Roots([roots] if isinstance(roots, str | os.PathLike) else roots)
    accepted, references = accept_data(
        form["data"], {} if data is None else data, roots=folders, taken_names=taken_names
    )
    ask = Ask(
        ask_id=re.sub(r"[^A-Za-z0-9_-]", "_", ask_id or "ask")[:96],
        form=id,
        version=int(form.get("version", 1)),
        title=trim(form.get("title", "") if title is None else title),
        surface=form.get("surface", "any"),
        data=accepted,
        layout=form.get("layout", []),
        answer_schema=resolve(form["answer"], accepted),
        file_refs=tuple(FileRef(reference.path, reference.rel) for reference in references),
        agent=agent,
        submit=submit,
        locale=locale,
    )
    if problems := answer_obstacles(ask.inputs):
        raise DataError(problems)
    wanted = {i: ref for i, ref in enumerate(references) if snapshot or ref.source is not None}
    if wanted:
        files, copies = snapshot_files(wanted, folders)
        ask = replace(ask, files=files, _snapshot=copies)
    if problems := [problem for entry in ask.inputs.values() for problem in entry.start_problems()]:
        ask.discard()
        raise DataError(problems)
    return ask


def _not_given(name: str) -> Problem:
    ending = (
        " is required, but the form was given no data. Pass that with the form: "
        'its "example" is only a sample, which shows the shape.'
    )
    return Problem.at(("data", name), "required", ending)


def take_form(definition: Any) -> tuple[Any, bool]:
    """`safe_copy` for a definition, less its example and unknown keys. Raises `FormError`."""
    version = marked_version(definition)
    if issubclass(type(definition), dict):
        definition = {k: dict.get(definition, k) for k in _FORM_KEYS if k in dict.keys(definition)}
    try:
        form, has_foreign = safe_copy(
            definition, max_bytes=MAX_FORM_BYTES, max_depth=MAX_FORM_DEPTH
        )
    except TooBig as error:
        raise FormError([Problem("", "too-big", f"The form {error}.")]) from None
    if isinstance(form, dict) and "layout" in form:
        form["layout"] = layout_in(version, form["layout"])
    return form, has_foreign


class SoundForm(dict[str, Any]):
    """A definition that askforms itself wrote and checked, so that `prepare` need not copy it."""


def _usable(definition: object) -> dict[str, Any]:
    if type(definition) is SoundForm:
        return definition
    form, _ = take_form(definition)
    sides = ("data", "answer")
    if not isinstance(form, dict) or not all(isinstance(form.get(side), dict) for side in sides):
        message = 'The form must be an object with a "data" schema and an "answer" schema.'
        raise FormError([Problem("form", "unknown-field", message)])
    return {**form, **{side: sound(form[side]) for side in sides}}


def accept_data(
    schema: Schema,
    data: object,
    root: str = "data",
    searcher: Searcher | None = None,
    roots: Roots | None = None,
    taken_names: Collection[str] = (),
) -> tuple[Any, list[Reference]]:
    """A private copy of valid data, and its file references. Raises `DataError`."""
    try:
        copy, has_foreign = safe_copy(data)
        copy, references = take_references(schema, copy, roots, taken_names)
    except TooBig as error:
        raise DataError([Problem.at((root,), "too-big", f" {error}.")]) from None
    except TooManyFiles:
        ending = f" has more files than the limit of {MAX_FILES:,}."
        raise DataError([Problem.at((root,), "too-many", ending)]) from None
    problems = []
    for location, foreign in islice(find_foreign(copy) if has_foreign else (), MAX_FORM_PROBLEMS):
        ending = f" is {foreign.description}, which JSON cannot hold."
        problem = Problem.at((root, *location), "type", ending)
        is_number = type(foreign.value) is float
        problems.append(problem if is_number else problem.changed(location=(root,)))
    if problems := problems or explain(find_faults(schema, copy, searcher), (root,)):
        raise DataError(problems)
    return copy, references
