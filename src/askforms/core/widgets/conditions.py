"""One condition of a `when`: a value, a list of values, or an object of operators.

js/src/form/when.ts has the same rule, and both run `tests/cases/when.json`.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from askforms.core.values.numbers import is_number
from askforms.core.values.text import identity, is_scalar, scalar_text

#: On a number or a date. Each has its sign and its test.
BOUNDS: Mapping[str, tuple[str, Callable[[Any, Any], bool]]] = {
    "minimum": ("≥", operator.ge),
    "maximum": ("≤", operator.le),
    "above": (">", operator.gt),
    "below": ("<", operator.lt),
}
#: On a list of picks: the bound that each sets on their number.
COUNTS = {"minItems": "minimum", "maxItems": "maximum"}
CONTAINS = "contains"

#: Joins an item's condition with an ancestor's on the same field. Gate 1 lets no author write it.
_ALL = "allOf"
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def wanted_values(condition: object) -> list[Any]:
    """The values that a condition with no operator accepts, or that `contains` looks for."""
    return condition if isinstance(condition, list) else [condition]


def tests_of(condition: object) -> Iterator[tuple[str | None, Any]]:
    """Each operator of a condition, with its operand. `None` is equality. All must hold."""
    if not isinstance(condition, dict) or not condition:
        yield None, condition
    elif isinstance(parts := condition.get(_ALL), list) and parts:
        for part in parts:
            yield from tests_of(part)
    else:
        yield from condition.items()


def satisfies(value: object, condition: object) -> bool:
    """Whether a field's value meets a condition. No value, and a list of no picks, meets none.

    >>> satisfies(4, {"above": 3}), satisfies(["Git", "Other"], {"contains": "Other"})
    (True, True)
    """
    return all(_passes(value, *test) for test in tests_of(condition))


def _passes(value: object, name: str | None, operand: Any) -> bool:
    if name is None:
        return is_scalar(value) and value != "" and identity(value) in _identities(operand)
    if name in BOUNDS:
        return any(is_kind(value) and is_kind(operand) for is_kind in (is_number, _is_date)) and (
            BOUNDS[name][1](value, operand)
        )
    if not isinstance(value, list) or not value:
        return False
    if name in COUNTS:
        return _passes(len(value), COUNTS[name], operand)
    return name == CONTAINS and not _identities(operand).isdisjoint(_identities(value))


def _is_date(value: object) -> bool:
    """Dates that are written so are in order as text."""
    return isinstance(value, str) and bool(_DATE.fullmatch(value))


def _identities(values: object) -> set[object]:
    return {identity(value) for value in wanted_values(values) if is_scalar(value)}


def both(outer: object, inner: object) -> object:
    """The condition that holds where these two do."""
    if isinstance(outer, dict) or isinstance(inner, dict):
        return {_ALL: [outer, inner]}
    allowed = _identities(inner)
    common = [v for v in wanted_values(outer) if is_scalar(v) and identity(v) in allowed]
    return common if isinstance(outer, list) or not common else common[0]


def condition_text(field: str, condition: object) -> str:
    """A condition as the projection writes it.

    >>> condition_text("mode", ["a", "b"]), condition_text("size", {"above": 3, "maximum": 9})
    ('mode=a/b', 'size > 3, size ≤ 9')
    """

    def written(name: str | None, operand: object) -> str:
        values = "/".join(map(scalar_text, wanted_values(operand)))
        if name is None:
            return f"{field}={values}"
        if name in COUNTS:
            return f"count of {field} {BOUNDS[COUNTS[name]][0]} {values}"
        return f"{field} {BOUNDS[name][0] if name in BOUNDS else name} {values}"

    return ", ".join(written(*test) for test in tests_of(condition))
