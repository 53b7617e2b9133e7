"""`edit`: a table or a text, as a person has corrected it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack, overload

from askforms.answer import Answer
from askforms.asking import AskOptions
from askforms.authoring.builders.code import code_edit
from askforms.authoring.definition import Compiled
from askforms.authoring.shapes import Shape
from askforms.authoring.tables.builder import table_item
from askforms.authoring.tables.editing import TABLES, Editing
from askforms.authoring.tables.shape import EditedTable
from askforms.authoring.values.foreign import type_name
from askforms.shortcuts.frames import Frame
from askforms.shortcuts.question import ask_question, form_of, question_form, shortcut_call
from askforms.tracebacks import short_traceback

FIELD = "value"


class _OfTable(TypedDict, total=False):
    before: Any
    schema: Any
    add: bool
    delete: bool
    readonly: Iterable[Any]


class _OfText(TypedDict, total=False):
    before: str | None
    lang: str | None


class _TableKeywords(_OfTable, AskOptions): ...


class _TextKeywords(_OfText, AskOptions): ...


class _Text(Shape):
    def read(self, answer: Answer) -> Any:
        return answer[FIELD]


@overload
def edit(question: str, value: str, **options: Unpack[_TextKeywords]) -> str: ...
@overload
def edit(question: str, value: Frame, **options: Unpack[_TableKeywords]) -> Frame: ...
@overload
def edit(
    question: str, value: Sequence[Mapping[str, Any]], **options: Unpack[_TableKeywords]
) -> list[dict[str, Any]]: ...
@short_traceback
def edit(
    question: str,
    value: Any,
    *,
    before: Any = None,
    schema: Any = None,
    lang: str | None = None,
    add: bool = True,
    delete: bool = True,
    readonly: Iterable[Any] = (),
    **options: Unpack[AskOptions],
) -> Any:
    """Ask for a table or a text to be corrected, and return a new one of the same kind.

    A cell that is not touched comes back as it was, and a frame keeps its dtypes, its index and
    the order of its columns. What a column cannot hold is refused at its cell.

    Args:
        question: Its first line is the title.
        value: A pandas or polars DataFrame, a list of dicts, or text.
        before: What `value` is a proposed change to. Each difference is marked, to be reverted.
        schema: What each row must be: a pydantic model, a dataclass, a TypedDict or a JSON Schema.
        lang: The language of a text, such as `"sql"`.
        add: Whether rows can be added.
        delete: Whether rows can be deleted.
        readonly: The columns that can be typed only in added rows.

    >>> from askforms import testing
    >>> with testing.answering({"value": [{"item": "Lamp", "kg": 1.4}]}):
    ...     edit("Is this weight right?", [{"item": "Lamp", "kg": 1400.0}])
    [{'item': 'Lamp', 'kg': 1.4}]
    """
    return ask_question(
        _form,
        options,
        question,
        value=value,
        before=before,
        schema=schema,
        lang=lang,
        add=add,
        delete=delete,
        readonly=readonly,
    )


@form_of("edit")
def _form(
    question: str,
    titled: bool,
    value: Any,
    before: Any = None,
    schema: Any = None,
    lang: str | None = None,
    add: bool = True,
    delete: bool = True,
    readonly: Iterable[Any] = (),
) -> Compiled:
    if isinstance(value, str):
        call = shortcut_call("edit", "code-edit", FIELD, "member.string", question)
        of_tables = {"schema": schema, "add": not add, "delete": not delete, "readonly": readonly}
        if name := next((name for name, given in of_tables.items() if given), None):
            raise call.error(f"{name} is for a table, and value is text. Leave it out")
        if not isinstance(before, str | None):
            raise call.error(f"before must be text, as value is, and not a {type_name(before)}")
        item = code_edit(FIELD, value, lang=lang, before=before, label=call.label)
        return question_form(question, titled, replace(item, call=str(call)), _Text())
    call = shortcut_call("edit", "table-edit", FIELD, "shown.table", question)
    if lang is not None:
        raise call.error("lang is for text, and value is a table. Leave it out")
    editing = Editing.of(call, FIELD, value, before, schema, wanted=f"text, {TABLES}")
    editing = editing.limited(call, readonly, add=add, delete=delete)
    return question_form(question, titled, table_item(call, editing), EditedTable(FIELD, editing))
