"""What the kinds of answer that choose among options have in common."""

from typing import Any

from askforms.core.messages.wording import count
from askforms.core.values.text import identity, is_scalar
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import enum_of


def is_choice(entry: Input) -> bool:
    """Whether its values are limited to options."""
    return entry.row_values is not None or enum_of(entry.schema) is not None


def too_few_options(entry: Input, fewest: float) -> str | None:
    """Why the options cannot give `fewest` values, if they cannot."""
    sources = [found for found in (entry.row_values, enum_of(entry.schema)) if found is not None]
    if not sources:
        return None
    offered = len(set.intersection(*(set(map(identity, found)) for found in sources)) - {""})
    if offered >= fewest:
        return None
    has = f"only {offered}" if offered else "none"
    return f"needs {count(fewest, 'option')} to select, and the data gives {has}"


def choice_key(value: Any) -> object:
    """What choices are compared by. A list or an object equals nothing."""
    return identity(value) if value is None or is_scalar(value) else object()


def choice_keys(values: list[Any]) -> set[object]:
    return set(values) if set(map(type, values)) == {str} else set(map(choice_key, values))


def numbered(field: PromptField) -> str:
    """A field's options as the projection lists them."""
    return "  ".join(f"{n}) {option.label}" for n, option in enumerate(field.options, 1))
