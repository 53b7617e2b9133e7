"""A `when` as the schema of the answers in which it holds.

A hidden field is absent from an answer, and no condition holds on an absent field. So each link
of a chain of conditions is stated once, and needs to know nothing of the others.
"""

from functools import reduce
from typing import Any

from askforms.core.schema.paths import Schema
from askforms.core.values.numbers import is_number
from askforms.core.widgets.conditions import CONTAINS, COUNTS, satisfies, tests_of, wanted_values
from askforms.core.widgets.rows import When
from askforms.handover.schema.dialect import also
from askforms.handover.schema.patterns import DATE_SHAPED, dates_from
from askforms.handover.subject import Terms

_KEYWORDS = {"above": "exclusiveMinimum", "below": "exclusiveMaximum"}


def holding(when: When, terms: Terms) -> Schema:
    tests = {
        field: reduce(_both, (_test(field, *test, terms) for test in tests_of(condition)))
        for field, condition in when.items()
    }
    return {"properties": tests, "required": list(tests)}


def _both(one: Schema, other: Schema) -> Schema:
    return also(one, {key: rule for key, rule in other.items() if one.get(key, ...) != rule})


def _test(field: str, name: str | None, operand: Any, terms: Terms) -> Schema:
    if name is None:
        return {"enum": [terms.value(field, one) for one in wanted_values(operand) if one != ""]}
    if name == CONTAINS:
        wanted = [terms.value(field, one) for one in wanted_values(operand)]
        return {"type": "array", "contains": {"enum": wanted}}
    if name in COUNTS:  # A list of no picks meets no condition.
        limit = max(int(operand), 1) if name == "minItems" else int(operand)
        return {"type": "array", "minItems": 1, name: limit}
    if choices := terms.choices.stands_for.get(field):
        return {"enum": [one for held, one in choices.items() if satisfies(held, {name: operand})]}
    if is_number(operand):
        return {"type": "number", _KEYWORDS.get(name, name): operand}
    later, inclusive = name in ("minimum", "above"), name not in _KEYWORDS
    side = dates_from(operand, later=later, inclusive=inclusive)
    return {"type": "string", "pattern": f"(?={DATE_SHAPED}){side}"}
