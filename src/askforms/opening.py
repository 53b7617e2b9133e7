"""Turn what a caller passes into an open ask: gate 1, then gate 2."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from askforms.authoring.compile import reworded
from askforms.authoring.definition import BaseForm, Compiled, Definition
from askforms.authoring.items import Item
from askforms.authoring.results import ResultReader
from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source, compiled_by, items_form
from askforms.authoring.values.data import data_for
from askforms.authoring.values.foreign import is_model_class, type_name
from askforms.checking import Check
from askforms.core import Ask, DataError, prepare
from askforms.core.files.roots import real_path
from askforms.core.gates.data_check import SoundForm
from askforms.pending import Pending

FormLike = (
    BaseForm
    | Mapping[str, Any]
    | str
    | os.PathLike[str]
    | Item
    | Sequence[Item]
    | tuple[BaseForm, Any]
    | Compiled
)


def open_ask(
    form: FormLike | type,
    data: object = None,
    *,
    title: str | None = None,
    agent: str | None = None,
    check: Check | None = None,
    root: str | os.PathLike[str] | None = None,
) -> Pending:
    """Check the form and its data, and snapshot its files. Whoever waits discards the snapshot."""
    for name, text in (("title", title), ("agent", agent)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be text, and not a {type_name(text)}.")
    if check is not None and not callable(check):
        raise TypeError(f"check must be a function, and not a {type_name(check)}.")
    if (
        isinstance(form, tuple)
        and len(form) == 2
        and isinstance(form[0], BaseForm)
        and data is None
    ):
        form, data = form
    compiled = _compiled(form, data)
    if compiled.definition.lacking:
        raise DataError(compiled.definition.lacking)
    roots = (real_path(os.curdir) if root is None else Path(root),)
    content = compiled.definition.content
    try:
        ask = prepare(
            SoundForm(content) if compiled.fresh else content,
            compiled.data,
            id=compiled.definition.id,
            roots=roots,
            title=title if title and title.strip() else None,
            agent=agent,
        )
    except DataError as error:
        if not compiled.places:
            raise
        raise DataError(reworded(error.problems, compiled.places)) from None
    pending = _pending(ask, compiled.definition.shape, check)
    pending.source = Source(compiled, data, title, roots, isinstance(form, BaseForm))
    return pending


def _pending(ask: Ask, shape: Shape | None, check: Check | None) -> Pending:
    if shape is None:
        return Pending(ask, check=check)
    reader = ResultReader(shape, check)
    return Pending(
        ask,
        check=reader.check,
        finish=reader.finish,
        flatten=shape.flatten,
        unflatten=shape.unflatten,
    )


def _compiled(form: Any, data: object) -> Compiled:
    if isinstance(form, Compiled | Item | list | tuple) and data is not None:
        raise TypeError("ui items carry their own data, so no other data can be given with them.")
    if isinstance(form, Compiled):
        return form
    if isinstance(form, Item | list | tuple):
        return compiled_by(items_form, [form] if isinstance(form, Item) else form)
    if is_model_class(form):
        from askforms.authoring.schemas.forms import Origin

        return Origin.of_model(form, None, "form").compile(data)
    if isinstance(form, str | os.PathLike):
        from askforms.loading import load_definition

        return _with_data(load_definition(form), data)
    if isinstance(form, BaseForm):
        return _with_data(form._definition, data)
    if isinstance(form, Mapping):
        return _with_data(Definition.checked(form), data)
    if is_model_class(type(form)):
        name = type(form).__name__
        raise TypeError(f"To start from a {name}, give its class first: ask({name}, instance).")
    given = f"the class {form.__name__}" if isinstance(form, type) else f"a {type_name(form)}"
    raise TypeError(
        "form must be a Form, a definition as a dict, the path of a form file, a list of ui items "
        f"or a pydantic model class, and not {given}."
    )


def _with_data(form: Definition, data: object) -> Compiled:
    if form.origin is None:
        return Compiled(form, {} if data is None else data_for(form.content, data))
    return Compiled(form, {}) if data is None else form.origin.compile(data)
