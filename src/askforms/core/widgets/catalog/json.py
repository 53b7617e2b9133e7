"""The `json` widget."""

from askforms.core.schema.paths import resolve_path
from askforms.core.values.text import json_text
from askforms.core.widgets.context import Context
from askforms.core.widgets.definition import Excerpt, Text, View, Widget
from askforms.core.widgets.shared.files import file_block
from askforms.core.widgets.shared.texts import source_excerpt, text_view

_ABSENT = object()


def _view(context: Context) -> View | None:
    if context.is_file:
        return text_view(context)
    value = resolve_path(context.item["bind"], context.ask.data, _ABSENT)
    # As text, since the page would round large numbers and reorder keys in parsing it.
    return None if value is _ABSENT else {"text": json_text(value)}


def _text(context: Context) -> Text | None:
    if context.is_file:
        return file_block(context)
    return None if context.value is None else Text([json_text(context.value)], "json")


def _excerpt(context: Context) -> Excerpt | None:
    block = _text(context)
    return block and Excerpt(block.lines[0], "JSON", mono=not context.is_file)


WIDGET = Widget(
    name="json",
    description="Any value as a tree that folds.",
    manual="""
Any value, or a JSON file, as a tree. Numbers and the order of keys are exact. A click, Space or
the Left and Right keys fold and unfold a branch.
""",
    binds="value",
    view=_view,
    text=_text,
    excerpt=_excerpt,
    in_full=lambda context: source_excerpt(context, "JSON") if context.is_file else None,
)
