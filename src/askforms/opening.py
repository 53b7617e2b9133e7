"""Turn what a caller passes into an open ask: gate 1, then gate 2."""

import dataclasses
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from askforms.authoring.compile import DEFAULT_TITLE, MAX_TITLE, reworded
from askforms.authoring.definition import BaseForm, Compiled, Definition
from askforms.authoring.items import Item
from askforms.authoring.results import ResultReader
from askforms.authoring.shapes import Shape
from askforms.authoring.source import Source, compiled_by, items_form
from askforms.authoring.using import widget_in
from askforms.authoring.values.data import data_for
from askforms.authoring.values.foreign import is_model_source, type_name
from askforms.checking import Check
from askforms.core import Ask, DataError, prepare
from askforms.core.files.roots import real_path
from askforms.core.gates.data_check import SoundForm
from askforms.core.messages.locales import ENGLISH, find_locale, speaking, spoken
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
#: A class or a function to draw, alone or among displays.
ModelLike = Callable[..., Any] | Sequence[Item | BaseForm | Callable[..., Any]]
_Result = TypeVar("_Result")
Beside = Sequence[Item | type[_Result]]


def open_ask(
    form: FormLike | ModelLike,
    data: object = None,
    *,
    title: str | None = None,
    agent: str | None = None,
    submit: str | None = None,
    locale: str | None = None,
    check: Check | None = None,
    root: str | os.PathLike[str] | None = None,
) -> Pending:
    """Check the form and its data, and snapshot its files. Whoever waits discards the snapshot."""
    for name, text in (("title", title), ("agent", agent), ("submit", submit)):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be text, and not a {type_name(text)}.")
    button = None if submit is None else _button_name(submit)
    if check is not None and not callable(check):
        raise TypeError(f"check must be a function, and not a {type_name(check)}.")
    form, data = unpaired(form, data)
    language = find_locale(locale)
    with speaking(language):
        compiled = compile_form(form, data)
    if compiled.definition.lacking:
        raise DataError(compiled.definition.lacking)
    roots = (real_path(os.curdir) if root is None else Path(root),)
    content = compiled.definition.content
    is_untitled = content.get("title") == DEFAULT_TITLE.text(ENGLISH)
    usual_title = DEFAULT_TITLE.text(language) if is_untitled else None
    try:
        ask = prepare(
            SoundForm(content) if compiled.fresh else content,
            compiled.data,
            id=compiled.definition.id,
            roots=roots,
            title=title if title and title.strip() else usual_title,
            agent=agent,
            submit=button,
            locale=language,
        )
    except DataError as error:
        if not compiled.places:
            raise
        raise DataError(reworded(error.problems, compiled.places)) from None
    pending = _pending(ask, compiled, roots, check)
    pending.source = Source(compiled, data, title, roots, isinstance(form, BaseForm))
    return pending


def _pending(ask: Ask, compiled: Compiled, roots: Sequence[Path], check: Check | None) -> Pending:
    if not compiled.definition.live:
        return pending_for(ask, compiled.definition.shape, check)
    from askforms.page.live.session import open_live

    return open_live(ask, compiled, roots, check)


def pending_for(ask: Ask, shape: Shape | None, check: Check | None) -> Pending:
    """An open ask whose result has the caller's shape."""
    if shape is None:
        return Pending(ask, check=check)
    reader = ResultReader(shape, check)
    return Pending(
        ask,
        check=reader.check,
        finish=reader.finish,
        flatten=shape.flatten,
        unflatten=shape.unflatten,
        read_line=shape.read_line,
    )


def _button_name(submit: str) -> str:
    name = " ".join(submit.split())
    if not name:
        raise ValueError('submit is blank. Name the button, as in submit="Send", or leave it out.')
    if len(name) > MAX_TITLE:
        raise ValueError(
            f"submit has {len(name):,} characters, and a button's name may have {MAX_TITLE}. "
            "Put the rest in a ui.callout."
        )
    return name


def unpaired(form: Any, data: object) -> tuple[Any, object]:
    """The form and its data, which `ui.form` gives as one pair."""
    is_pair = isinstance(form, tuple) and len(form) == 2 and isinstance(form[0], BaseForm)
    return (form[0], form[1]) if is_pair and data is None else (form, data)


def compile_form(form: Any, data: object) -> Compiled:
    """Gate 1, for anything that `ask` takes but a pair."""
    if isinstance(form, list | tuple) and any(map(_is_model, form)):
        from askforms.authoring.schemas.beside import with_displays

        return with_displays(form, _is_model).compile(data)
    if isinstance(form, Compiled | Item | list | tuple) and data is not None:
        raise TypeError("ui items carry their own data, so no other data can be given with them.")
    if isinstance(form, Compiled):
        return form
    if isinstance(form, Item | list | tuple):
        return compiled_by(items_form, [form] if isinstance(form, Item) else form)
    if _is_model(form) and not isinstance(form, BaseForm | Mapping):
        from askforms.authoring.schemas.forms import Origin

        return Origin.of_model(form, None, "form").compile(data)
    if isinstance(form, str | os.PathLike):
        from askforms.loading import load_definition

        return _with_data(load_definition(form), data)
    if isinstance(form, BaseForm):
        return _with_data(form._definition, data)
    if isinstance(form, Mapping):
        return _with_data(Definition.checked(form), data)
    if is_model_source(type(form)):
        name = type(form).__name__
        raise TypeError(f"To start from a {name}, give its class first: ask({name}, instance).")
    if widget_in(form) is not None and callable(form):
        raise TypeError(f"Call ui.{form.__name__}, and put what it returns in a list.")
    given = f"the class {form.__name__}" if isinstance(form, type) else f"a {type_name(form)}"
    raise TypeError(
        "form must be a Form, a definition as a dict, the path of a form file, a list of ui items, "
        f"a pydantic model class, a dataclass, a TypedDict or a function, and not {given}."
    )


def _with_data(form: Definition, data: object) -> Compiled:
    if form.origin is None:
        return Compiled(form, {} if data is None else data_for(form.content, data))
    if data is not None or spoken() != ENGLISH:
        return form.origin.compile(data)
    own = dataclasses.replace(form, shape=form.shape and form.shape.for_one_ask())
    # The entries that a list starts with are data.
    return Compiled(own, form.origin.compile(None).data if form.content["example"] else {})


def _is_model(entry: object) -> bool:
    if isinstance(entry, BaseForm):
        return entry._definition.origin is not None
    return not isinstance(entry, Item) and is_model_source(entry) and widget_in(entry) is None
