"""pydantic's errors as our messages, by their `type` and `ctx`. None quotes its `input`."""

import datetime
import re
from typing import Any

from askforms.authoring.schemas.findings import Finding
from askforms.authoring.schemas.instances.core_schemas import BRANCHES
from askforms.authoring.schemas.instances.guards import REFUSED
from askforms.core.messages.message import Message, must_be, say
from askforms.core.schema.demands import pattern_demand
from askforms.core.values.text import is_scalar

_KINDS = {
    "string": "string_type string_unicode bytes_type",
    "integer": "int_type int_parsing int_from_float",
    "number": "float_type float_parsing decimal_type decimal_parsing",
    "boolean": "bool_type bool_parsing",
    "array": "list_type tuple_type set_type frozen_set_type deque_type iterable_type",
    "object": "dict_type mapping_type model_type model_attributes_type dataclass_type",
    "null": "none_required",
    "json": "json_invalid json_type",
    "date": "date_type date_parsing date_from_datetime_parsing date_from_datetime_inexact",
    "local-date-time": "datetime_type datetime_parsing datetime_from_date_parsing",
    "time": "time_type time_parsing",
    "duration": "time_delta_type time_delta_parsing",
    "uri": "url_type url_parsing url_syntax_violation",
    "uuid": "uuid_type uuid_parsing",
    "ip": "ip_any_address",
    "ipv4": "ip_v4_address",
    "ipv6": "ip_v6_address",
}
_PLAIN = {
    "missing": "missing missing_argument missing_keyword_only_argument",
    "unexpected": "extra_forbidden unexpected_keyword_argument",
    "frozen": "frozen_field frozen_instance",
    "finite": "finite_number",
    "number.too-large": "int_parsing_size",
    "past": "date_past datetime_past",
    "future": "date_future datetime_future",
    "zone": "timezone_aware",
    "no-zone": "timezone_naive",
    "too-deep": "recursion_loop",
    "union": "union_tag_invalid union_tag_not_found",
}
_FIXED = {
    **{name: must_be(kind) for kind, names in _KINDS.items() for name in names.split()},
    **{name: say(key) for key, names in _PLAIN.items() for name in names.split()},
}
#: By the error's type: our key, and where its `ctx` has the limit.
_LIMITED = {
    "greater_than": ("above", "gt"),
    "greater_than_equal": ("min", "ge"),
    "less_than": ("below", "lt"),
    "less_than_equal": ("max", "le"),
    "multiple_of": ("multiple", "multiple_of"),
    "string_too_short": ("minLength", "min_length"),
    "string_too_long": ("maxLength", "max_length"),
    "url_too_long": ("maxLength", "max_length"),
    "too_short": ("minItems", "min_length"),
    "too_long": ("maxItems", "max_length"),
    "decimal_max_digits": ("digits", "max_digits"),
    "decimal_max_places": ("digits.decimal", "decimal_places"),
    "decimal_whole_digits": ("digits.whole", "whole_digits"),
    "enum": ("enum.written", "expected"),
    "literal_error": ("enum.written", "expected"),
    "url_scheme": ("scheme", "expected_schemes"),
}


def finding_of(error: Any, value: Any) -> Finding:
    """One entry of `ValidationError.errors()`, for the `value` that was validated."""
    return Finding(_real_steps(error, value), _wording(error))


def _wording(error: Any) -> Message:
    kind, context = error["type"], error.get("ctx", {})
    if kind == REFUSED:
        return Message(*context["wording"])
    if kind in _FIXED:
        return _FIXED[kind]
    if kind in _LIMITED and (name := _LIMITED[kind][1]) in context:
        key, limit = _LIMITED[kind][0], context[name]
        if kind in ("too_short", "too_long") and isinstance(error.get("input"), str):
            key = "minLength" if kind == "too_short" else "maxLength"
        if name in ("gt", "ge", "lt", "le") and _is_moment(limit):
            key = f"moment.{key}"
        return say(key, limit=limit if is_scalar(limit) else str(limit))
    if kind == "string_pattern_mismatch" and "pattern" in context:
        return pattern_demand({"pattern": context["pattern"]})
    if kind in ("value_error", "assertion_error") and "error" in context:
        return say("own", text=text) if (text := str(context["error"])) else say("not-accepted")
    if kind == "value_error" and "reason" in context:  # as `EmailStr` raises it
        return must_be("email")
    return say("own", text=error["msg"])


def _is_moment(limit: object) -> bool:
    """pydantic gives a bound that is a date or a time as itself, or as its ISO text."""
    if isinstance(limit, str):
        return bool(re.match(r"\d{4}-\d\d-|\d\d:\d\d", limit))
    return isinstance(limit, datetime.date | datetime.time)


def _real_steps(error: Any, value: Any) -> tuple[str | int, ...]:
    """An error's place, less the names of a union's members that pydantic puts into it."""
    steps = []
    location = [step for step in error["loc"] if step not in BRANCHES]
    for position, step in enumerate(location, 1):
        if (isinstance(value, dict) and step in value) or (
            isinstance(value, list) and isinstance(step, int) and step < len(value)
        ):
            value = value[step]
        elif position < len(location) or not (
            (isinstance(value, dict) and "[" not in str(step)) or error["type"] == "missing"
        ):
            continue
        steps.append(step)
    return tuple(steps)
