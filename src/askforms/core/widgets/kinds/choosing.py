"""What the kinds of answer that choose among options have in common."""

from heapq import nsmallest
from typing import Any

from askforms.core.messages.wording import count
from askforms.core.schema.paths import Schema
from askforms.core.schema.satisfiable import passing, why_no_value
from askforms.core.values.safe_copy import json_size
from askforms.core.values.text import identity, is_scalar, scalar_text
from askforms.core.widgets.fields import PromptField
from askforms.core.widgets.kinds.base import Input
from askforms.core.widgets.rows import enum_of


def is_choice(entry: Input) -> bool:
    """Whether its values are limited to options."""
    return entry.row_values is not None or enum_of(entry.schema) is not None


def usable_options(entry: Input, node: Schema) -> list[Any] | None:
    """The distinct options that pass `node`, which is for one of them. `None` if it has no list."""
    offered = node.get("enum") if entry.row_values is None else entry.row_values
    if offered is None:
        return None
    if not entry.binds_rows:  # Gate 2 has seen to it that ids are distinct.
        # Empty text is no answer, though it can be one entry of a list.
        offered = list({identity(v): v for v in offered if v != "" or entry.is_list}.values())
    return passing(node, offered)


def too_few_options(entry: Input, fewest: float, node: Schema | None = None) -> str | None:
    """Why `fewest` values cannot be given that each pass `node`, or else the field's schema."""
    node = entry.schema if node is None else node
    if not fewest:
        return None
    if (usable := usable_options(entry, node)) is None:
        return why_no_value(node)
    if len(usable) >= fewest:
        return None
    has = f"only {len(usable)}" if usable else "none"
    has += " that its schema allows" * (len(usable) < len(entry.options()))
    return f"needs {count(fewest, 'option')} to select, and the data gives {has}"


def least_size_of(entry: Input, number: int, node: Schema) -> int:
    """The bytes of the shortest `number` values for `node`, each with a comma."""
    if (usable := usable_options(entry, node)) is None:
        return number * (int(node.get("minLength", 0)) + 2)
    shortest = usable if number >= len(usable) else nsmallest(number, usable, key=_length)
    return json_size(shortest) - 1


def _length(value: Any) -> int:
    return len(scalar_text(value))


def choice_key(value: Any) -> object:
    """What choices are compared by. A list or an object equals nothing."""
    return identity(value) if value is None or is_scalar(value) else object()


def choice_keys(values: list[Any]) -> set[object]:
    return set(values) if set(map(type, values)) == {str} else set(map(choice_key, values))


def numbered(field: PromptField) -> str:
    """A field's options as the projection lists them."""
    return "  ".join(f"{n}) {option.label}" for n, option in enumerate(field.options, 1))
