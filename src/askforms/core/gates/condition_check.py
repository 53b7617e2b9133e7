"""Gate 1 for one condition of a `when`: that it can be read, and that some answer meets it."""

import datetime
import math
from collections.abc import Iterator
from typing import Any

from askforms.core.gates.versions import OPERATORS_SINCE, unmarked
from askforms.core.messages.wording import Steps, closest, either, hint, show
from askforms.core.schema.formats import FORMATS
from askforms.core.schema.keywords import SCALAR_TYPES, TYPE_NAMES, is_of_type
from askforms.core.schema.paths import Schema
from askforms.core.values.numbers import is_integer, is_number
from askforms.core.values.text import is_scalar, json_text
from askforms.core.widgets.conditions import BOUNDS, CONTAINS, COUNTS, satisfies, wanted_values
from askforms.core.widgets.keys import CONDITION_KEYS
from askforms.core.widgets.kinds.lists import SomeOf
from askforms.core.widgets.registry import widget_of
from askforms.core.widgets.rows import LayoutItem

#: What other languages call each operator.
_ALIASES = {
    CONTAINS: "includes include has any",
    "minimum": "min >= ge gte atleast from",
    "maximum": "max <= le lte atmost to until",
    "above": "exclusiveminimum > gt greaterthan morethan over after",
    "below": "exclusivemaximum < lt lessthan fewerthan under before",
}
_EQUALS = ("const", "enum", "eq", "equals", "is", "in", "oneof", "=", "==")
_FOR_PICKS = f'"{CONTAINS}", "minItems" or "maxItems"'


class Source:
    """The field that conditions name, and the item that collects it, if one does."""

    def __init__(self, node: Schema, item: LayoutItem | None) -> None:
        self.node, self.item = node, item
        self.kind: str = node["type"]
        self.options: list[Any] | None = node.get("items", node).get("enum")
        self.allowed = None if self.options is None else set(self.options)

    @property
    def is_picks(self) -> bool:
        """Whether it lists some of its options. One that nothing collects is reported elsewhere."""
        if self.kind != "array" or self.item is None or not widget_of(self.item).fills(self.node):
            return self.kind == "array"
        kind = widget_of(self.item).kind_for(self.kind)
        return issubclass(kind, SomeOf) and not kind.covers_rows


def condition_findings(
    condition: object, source: Source | None, version: int
) -> Iterator[tuple[Steps, str]]:
    """What is wrong, as a clause that follows the field's name, after the key that holds it."""
    if not isinstance(condition, dict) or not condition:
        if why := _why_not_values(condition) or (source and _why_never(condition, source)):
            yield (), why
    elif version < OPERATORS_SINCE:
        known = next((name for name in condition if name in CONDITION_KEYS), None)
        if known is None:
            yield (), f"{_why_not_values(condition)}"
        else:
            yield (), f"has an operator. {unmarked(known, OPERATORS_SINCE)}"
    elif strangers := [name for name in condition if name not in CONDITION_KEYS]:
        for name in strangers:
            yield (name,), f"has {show(name)}, which is not an operator.{_advice(name)}"
    elif source is not None:
        found = [((n,), why) for n, v in condition.items() if (why := _why_unfit(n, v, source))]
        yield from found
        if not found and (why := _why_empty(condition, source)):
            yield (), why


def _advice(name: str) -> str:
    word = name.lower().replace("_", "").replace(" ", "").lstrip("$")
    if word in _EQUALS:
        return " To test for a value, write the value itself, or a list of values."
    meant = next((own for own, others in _ALIASES.items() if word in others.split()), None)
    if meant := meant or closest(name, CONDITION_KEYS):
        return f' Did you mean "{meant}"?'
    return f" Use {either(CONDITION_KEYS)}."


def _why_not_values(given: object) -> str | None:
    wanted = wanted_values(given)
    if wanted and all(map(is_scalar, wanted)):
        return None
    return "needs a string, number or boolean, or a list of them."


def _why_never(condition: object, source: Source) -> str | None:
    kind = source.kind
    if source.is_picks:
        return f"is a list. To test for a pick, write {json_text({CONTAINS: condition})}."
    if kind not in SCALAR_TYPES:
        return f"is {TYPE_NAMES[kind]}. Only a field with one plain value can be a condition."
    for value in wanted_values(condition):
        if not is_of_type(value, kind):
            return f"is {TYPE_NAMES[kind]}, so it is never {show(value)}."
        if source.allowed is not None and value not in source.allowed:
            return f"is never {show(value)}.{hint(value, source.options or (), 'Use')}"
    return None


def _why_unfit(name: str, operand: Any, source: Source) -> str | None:
    if name in BOUNDS:
        return _why_no_bound(name, operand, source)
    if not source.is_picks:
        start = f'is {TYPE_NAMES[source.kind]}, and "{name}" is for a list of picks.'
        if source.kind not in SCALAR_TYPES:
            return f'is no list of picks, which "{name}" is for, such as that of a multiselect.'
        bounds = ', or use "minimum" or "maximum"' if source.kind in ("number", "integer") else ""
        return f"{start} Write the value itself, or a list of values{bounds}."
    if name in COUNTS:
        if is_integer(operand) and operand >= 1:
            return None
        return f'needs a whole number, 1 or more, as "{name}". With no picks, no condition holds.'
    wanted = wanted_values(operand)
    if not wanted or not all(map(is_scalar, wanted)):
        return f'needs an option, or a list of options, as "{name}".'
    for value in wanted:
        if not isinstance(value, str) or (source.allowed and value not in source.allowed):
            advice = hint(value, source.options or (), "Use") or " Its entries are text."
            return f"never contains {show(value)}.{advice}"
    return None


def _why_no_bound(name: str, operand: object, source: Source) -> str | None:
    if source.kind in ("number", "integer"):
        return None if is_number(operand) else f'needs a number as "{name}", not {show(operand)}.'
    if source.node.get("format") == "date":
        if isinstance(operand, str) and FORMATS["date"](operand):
            return None
        return f'needs a date like "2030-12-31" as "{name}", not {show(operand)}.'
    kind = "a date with a time" if source.node.get("format") == "date-time" else None
    start = f'is {kind or TYPE_NAMES[source.kind]}, and "{name}" is for a number or a date.'
    if source.is_picks:
        return f"{start} Use {_FOR_PICKS}."
    return f"{start} List the choices that are meant." if source.options else start


def _why_empty(condition: dict[str, Any], source: Source) -> str | None:
    """Why no value lies within these bounds, and within the field's own."""
    node, is_whole = source.node, source.kind != "number"
    bounds = {COUNTS.get(n, n): _position(v) for n, v in condition.items() if n != CONTAINS}
    if not bounds:
        return None
    asked = " and ".join(f'"{n}" {show(v)}' for n, v in condition.items() if n != CONTAINS)
    if not _has_room(list(bounds.items()), is_whole):
        return f"can never meet {asked} at once. Swap them, or widen the range."
    names = COUNTS if source.is_picks else {"minimum": "minimum", "maximum": "maximum"}
    own = [(bound, name) for name, bound in names.items() if name in node]
    for bound, name in own:
        if not _has_room([*bounds.items(), (bound, node[name])], is_whole):
            return f'never meets {asked}, since its own "{name}" is {show(node[name])}.'
    if source.options is None:
        return None
    if source.is_picks:
        if bounds.get("minimum", 0) > len(source.options):
            return f"never meets {asked}, since it offers only {len(source.options)}."
    elif not any(satisfies(option, condition) for option in source.options):
        return f"never meets {asked}. It is {either(source.options)}."
    return None


def _position(bound: Any) -> Any:
    """A number, or a date as a count of days. `datetime` has no year 0."""
    if isinstance(bound, str):
        return datetime.date.fromisoformat(max(bound, "0001-01-01")).toordinal()
    return bound


def _has_room(bounds: list[tuple[str, Any]], is_whole: bool) -> bool:
    lows = [(value, name == "above") for name, value in bounds if name in ("minimum", "above")]
    highs = [(value, name == "below") for name, value in bounds if name in ("maximum", "below")]
    if is_whole:
        lows = [(math.floor(v) + 1 if is_open else math.ceil(v), False) for v, is_open in lows]
        highs = [(math.ceil(v) - 1 if is_open else math.floor(v), False) for v, is_open in highs]
    return all(low < high if a or b else low <= high for low, a in lows for high, b in highs)
