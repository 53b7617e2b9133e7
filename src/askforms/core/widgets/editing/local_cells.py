"""Cells as a person sees and types them. A sheet and its changes have them with a decimal point."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from askforms.core.messages.locales import ENGLISH, Locale
from askforms.core.messages.typed_words import own_yes_or_no
from askforms.core.widgets.editing.changes import Changes
from askforms.core.widgets.editing.column import CellText, Column
from askforms.core.widgets.editing.sheet import Sheet
from askforms.core.widgets.numbers_in_text import delocalised, for_page, localised


def shown_cell(column: Column, text: Any, locale: Locale) -> Any:
    """A cell, which may be empty or a draft, as the locale writes it."""
    return for_page(text, locale) if column.is_numeric else text


def shown_cells(column: Column, texts: Sequence[CellText], locale: Locale) -> Sequence[CellText]:
    if not column.is_numeric or locale.notation.decimal == ".":
        return texts
    return [text and localised(text, locale) for text in texts]


def typed_cell(column: Column, text: Any, locale: Locale) -> Any:
    """The inverse of `shown_cell`. `value_of` refuses what it gives for an ambiguous number."""
    if not isinstance(text, str):
        return text
    if column.type == "boolean" and locale != ENGLISH:
        said = own_yes_or_no(text, locale)
        return text if said is None else str(said).lower()
    return delocalised(text, locale) if column.is_numeric else text


def with_cells(sheet: Sheet, changes: Changes, convert: Callable[[Column, Any], Any]) -> Changes:
    """The changes, with each cell passed through `convert`."""
    columns = sheet.by_key
    cells = {
        row: {key: convert(columns[key], t) if key in columns else t for key, t in own.items()}
        for row, own in changes.cells.items()
    }
    return replace(changes, cells=cells)
