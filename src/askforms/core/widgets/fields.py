"""The field list: what a surface needs to know to ask for each field."""

from dataclasses import dataclass
from dataclasses import field as declared
from typing import Any

from askforms.core.envelope import Ask
from askforms.core.schema.paths import Schema
from askforms.core.widgets.inputs import Input
from askforms.core.widgets.layout import LayoutItem, When
from askforms.core.widgets.rows import Option, binds_rows, enum_options, options_of, setting


@dataclass(frozen=True, slots=True)
class RowItem:
    """A row that has an id."""

    id: str
    label: str


@dataclass(frozen=True, kw_only=True)
class PromptField:
    """One field to ask for. `when` includes the conditions of the item's ancestors."""

    field: str
    label: str
    widget: str
    type: str
    schema: Schema = declared(repr=False)  # It and the default may hold a secret.
    default: Any = declared(default=None, repr=False)
    options: tuple[Option, ...] = ()
    items: tuple[RowItem, ...] | None = None
    verdicts: tuple[Any, ...] = ()
    item_fields: "tuple[PromptField, ...] | None" = None
    free: bool = False
    required: bool = False
    when: When | None = None
    help: str = ""
    secret: bool = False
    item: LayoutItem = declared(default_factory=dict, repr=False)


def prompt_fields(ask: Ask) -> list[PromptField]:
    """One entry for each input, in layout order, whatever its `when`.

    >>> schema = {"type": "object", "properties": {"size": {"type": "integer", "enum": [8, 16]}}}
    >>> ask = Ask.from_dict(
    ...     {"answerSchema": schema, "layout": [{"widget": "select", "field": "size"}]}
    ... )
    >>> [option.value for option in prompt_fields(ask)[0].options]
    [8, 16]
    """
    return [_prompt_field(entry) for entry in ask.inputs.values()]


def _prompt_field(entry: Input) -> PromptField:
    item, schema = entry.item, entry.schema
    options = options_of(item, schema, entry.data)
    item_fields = _review_fields(entry) if entry.is_review else None
    return PromptField(
        field=entry.field,
        label=entry.label,
        widget=item["widget"],
        type=schema.get("type", ""),
        schema=schema,
        default=entry.default(),
        options=options,
        items=tuple(RowItem(o.value, o.label) for o in options) if binds_rows(item) else None,
        verdicts=tuple(option.value for option in item_fields[0].options) if item_fields else (),
        item_fields=item_fields,
        free=isinstance(item.get("suggest"), list),
        required=entry.required,
        when=entry.when or None,
        help=setting(item, "help", setting(schema, "description", "")),
        secret=entry.secret,
        item=item,
    )


def _review_fields(entry: Input) -> tuple[PromptField, ...]:
    schema = entry.part("verdict") or {}
    verdict = PromptField(
        field="verdict",
        label="Verdict",
        widget="select",
        type="string",
        schema=schema,
        options=enum_options(entry.item, schema.get("enum", [])),
        default=entry.default_verdict,
        required=True,
    )
    if (note := entry.part("note")) is None:
        return (verdict,)
    return verdict, PromptField(
        field="note", label="Note", widget="text", type="string", schema=note
    )
