"""pydantic's errors as our messages, by their `type` and `ctx`. None quotes its `input`."""

import datetime
import re
from decimal import Decimal
from typing import Any

from askforms.authoring.schemas.findings import KEY, Finding
from askforms.authoring.schemas.instances.core_schemas import BRANCHES
from askforms.authoring.schemas.instances.guards import REFUSED
from askforms.authoring.schemas.pairing import CLASS_KEY
from askforms.authoring.shapes import same
from askforms.core.messages.locales import ENGLISH, spoken
from askforms.core.messages.message import Message, must_be, say
from askforms.core.schema.demands import pattern_demand
from askforms.core.values.safe_copy import Location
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
_CONTAINERS = frozenset(f"{_KINDS['array']} {_KINDS['object']}".split())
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
_RARE = {
    **dict.fromkeys(("complex_type", "complex_str_parsing", "fraction_parsing"), must_be("number")),
    **dict.fromkeys(("path_not_file", "path_not_socket"), say("path.no-file")),
    **dict.fromkeys(("path_not_directory", "parent_does_not_exist"), say("path.no-folder")),
    "path_exists": say("path.exists"),
    "uuid_version": must_be("uuid"),
}
#: How the types begin of the other errors that pydantic itself raises.
_LIBRARY = ("ip_", "path_type", "base64_", "byte_size", "color_", "import_error", "pattern_")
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


def findings_of(errors: list[Any], value: Any) -> list[Finding]:
    """The entries of `ValidationError.errors()`, for the `value` that was validated.

    Of a union's members, only those speak that the value is most likely meant as.
    """
    places = [_place(error, value) for error in errors]
    distances: dict[Any, dict[Any, int]] = {}
    for error, (steps, unions) in zip(errors, places, strict=True):
        for union, member, depth in unions:
            members = distances.setdefault(union, {})
            members[member] = members.get(member, 0) + _distance(error, len(steps) - depth)
    nearest = {union: min(members.values()) for union, members in distances.items()}
    return [
        Finding(steps, wording_of(error))
        for error, (steps, unions) in zip(errors, places, strict=True)
        if all(distances[union][member] == nearest[union] for union, member, _ in unions)
    ]


def _distance(error: Any, depth: int) -> int:
    """How much an error, so many steps into a union's member, speaks against that member."""
    kind = error["type"]
    if depth == 0 and kind.endswith(("_type", "literal_error", "enum")):
        return 0 if kind not in _CONTAINERS and is_scalar(error["input"]) else 1000
    return int(depth == 1 and kind in ("missing", "extra_forbidden", "literal_error"))


def wording_of(error: Any) -> Message:
    """One of pydantic's errors, as a message that has yet to be given the value's name."""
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
        if name.startswith("expected"):  # pydantic has joined them, as in "'a', 'b' or 'c'"
            limit = say("hint.any", parts=tuple(str(limit).rsplit(" or ", 1)))
        is_plain = is_scalar(limit) or isinstance(limit, Decimal | Message)
        return say(key, limit=limit if is_plain else str(limit))
    if kind == "string_pattern_mismatch" and "pattern" in context:
        return pattern_demand({"pattern": context["pattern"]})
    if kind in ("value_error", "assertion_error") and "error" in context:
        return say("own", text=text) if (text := str(context["error"])) else say("not-accepted")
    if kind == "value_error" and "reason" in context:  # as `EmailStr` raises it
        return must_be("email")
    if spoken() != ENGLISH and (usual := _usual_wording(error)):
        return usual
    return say("own", text=error["msg"])


def _usual_wording(error: Any) -> Message | None:
    """For a rarer error of pydantic's own, which it words only in English."""
    kind, context = error["type"], error.get("ctx", {})
    if kind in ("bytes_too_short", "bytes_too_long"):
        key, name = _LIMITED[kind.replace("bytes", "string")]
        return say(key, limit=context[name])
    if kind in _RARE:
        return _RARE[kind]
    # Only the errors of its core have an address.
    return say("not-accepted") if "url" in error or kind.startswith(_LIBRARY) else None


def _is_moment(limit: object) -> bool:
    """pydantic gives a bound that is a date or a time as itself, or as its ISO text."""
    if isinstance(limit, str):
        return bool(re.match(r"\d{4}-\d\d-|\d\d:\d\d", limit))
    return isinstance(limit, datetime.date | datetime.time)


def _is_left_out(step: Any, error: Any, value: Any) -> bool:
    """Whether the last step names a field that is missing, or whose default was refused."""
    if error["type"].startswith("missing"):
        return True
    is_name = isinstance(value, dict) and "[" not in str(step) and step != value.get(CLASS_KEY)
    return is_name and not same(error["input"], value)


def _place(error: Any, value: Any) -> tuple[Location, list[tuple[Any, Any, int]]]:
    """An error's place, less the names of unions' members that pydantic puts into it.

    And for each of those names: the union, the name, and how many steps lead to it.
    """
    steps: list[str | int] = []
    unions = []
    location = tuple(step for step in error["loc"] if step not in BRANCHES)
    for position, step in enumerate(location):
        is_last = position == len(location) - 1
        if (isinstance(value, dict) and step in value) or (
            isinstance(value, list) and isinstance(step, int) and step < len(value)
        ):
            value = value[step]
        elif step != KEY and not (is_last and _is_left_out(step, error, value)):
            unions.append((location[:position], step, len(steps)))
            continue
        steps.append(step)
    return tuple(steps), unions
