"""Whether any value could pass a schema. A `pattern` is taken on trust, unless there is a list."""

import math
from fractions import Fraction
from typing import Any

from askforms.core.messages.wording import show
from askforms.core.schema.paths import Schema
from askforms.core.schema.validation import find_faults
from askforms.core.values.text import scalar_text

#: The fewest and the most characters that each format can have.
_LENGTHS = {
    "date": (10, 10),
    "date-time": (17, math.inf),
    "email": (5, math.inf),
    "uri": (3, math.inf),
}


def passing(node: Schema, values: list[Any]) -> list[Any]:
    """Those of `values` that pass `node`. One that could not be checked in time may."""
    faults = find_faults({"type": "array", "items": node}, values)
    refused = {fault.location[0] for fault in faults if not fault.timed_out}
    return [value for n, value in enumerate(values) if n not in refused] if refused else values


def why_no_value(node: Schema) -> str | None:
    """Why the bounds of a scalar's node leave no value, as a clause that follows "which"."""
    if node.get("type") == "string":
        fewest, most = _LENGTHS.get(node.get("format", ""), (1, math.inf))
        fewest, most = max(fewest, node.get("minLength", 0)), min(most, node.get("maxLength", most))
        if fewest > most:
            return f"needs {show(fewest)} or more characters but may have only {show(most)}"
    elif "minimum" in node and "maximum" in node and not _has_number(node):
        kind = "whole number" if node["type"] == "integer" else "number"
        step = f" in steps of {show(node['multipleOf'])}" if "multipleOf" in node else ""
        return f"has no {kind} from {show(node['minimum'])} to {show(node['maximum'])}{step}"
    return None


def _has_number(node: Schema) -> bool:
    if passing(node, [node["minimum"], node["maximum"]]):
        return True
    if node["minimum"] > node["maximum"]:
        return False
    low, high, step = (_exact(node.get(key, 1)) for key in ("minimum", "maximum", "multipleOf"))
    step = Fraction(step.numerator) if node["type"] == "integer" else step
    return math.ceil(low / step) * step <= high


def _exact(number: float) -> Fraction:
    return Fraction(number if isinstance(number, int) else scalar_text(number))
