"""The `ui` functions for text, numbers, switches and dates."""

import datetime as dt
import re
from typing import Any, Literal

from askforms.authoring.items import Call, Item, When, recorded
from askforms.core.widgets.shared.blanks import blank_setting

__all__ = ["date", "number", "slider", "text", "textarea", "toggle"]

Format = Literal["date", "date-time", "email", "uri"]


@recorded
def text(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: str | None = None,
    placeholder: str | None = None,
    mono: bool = False,
    secret: bool = False,
    min_length: int | None = None,
    max_length: int | None = None,
    pattern: str | re.Pattern[str] | None = None,
    pattern_hint: str | None = None,
    format: Format | None = None,
    allow_blank: bool = False,
) -> Item:
    """One line of text.

    `mono` sets it in a fixed-width font. A `secret` is masked, and is never stored. `pattern` is a
    JavaScript regular expression to be found in the text, and `pattern_hint` the message if not.
    Spaces alone do not answer a required field, unless it is a secret or has `allow_blank`.

    >>> text("table", pattern="^[a-z_]+$", pattern_hint="Use small letters and _")
    ui.text("table")
    """
    call = Call("text", field, label, help, when, required)
    if secret and default is not None:
        raise call.error("a secret cannot have a default, which would be written into the form")
    schema = _string(call, min_length, max_length, pattern, pattern_hint)
    schema |= {"format": format, "default": call.data("default", default, {"format": format})}
    return call.item(
        schema,
        placeholder=placeholder,
        mono=mono or None,
        secret=secret or None,
        allowBlank=blank_setting(required and not (secret or allow_blank)),
    )


@recorded
def textarea(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: str | None = None,
    placeholder: str | None = None,
    rows: int | None = None,
    min_length: int | None = None,
    max_length: int | None = None,
    pattern: str | re.Pattern[str] | None = None,
    pattern_hint: str | None = None,
    allow_blank: bool = False,
) -> Item:
    """Text of several lines, in a box `rows` high.

    >>> textarea("why", label="What is wrong?", when={"verdict": "reject"})
    ui.textarea("why")
    """
    call = Call("textarea", field, label, help, when, required)
    schema = _string(call, min_length, max_length, pattern, pattern_hint) | {"default": default}
    return call.item(
        schema,
        placeholder=placeholder,
        rows=rows,
        allowBlank=blank_setting(required and not allow_blank),
    )


@recorded
def number(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: float | None = None,
    minimum: float | None = None,
    maximum: float | None = None,
    multiple_of: float | None = None,
    integer: bool = False,
    unit: str | None = None,
    placeholder: str | None = None,
) -> Item:
    """A typed number: any, or with `integer=True` a whole one. The bounds are inclusive.

    >>> number("epochs", integer=True, minimum=1, default=10)
    ui.number("epochs")
    """
    call = Call("number", field, label, help, when, required)
    schema = _numeric(call, integer, minimum, maximum, multiple_of, default)
    return call.item(schema, unit=unit, placeholder=placeholder)


@recorded
def slider(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: float | None = None,
    minimum: float = 0,
    maximum: float = 100,
    multiple_of: float | None = None,
    integer: bool = False,
    unit: str | None = None,
    min_label: str | None = None,
    max_label: str | None = None,
) -> Item:
    """A number picked on a track, in steps of `multiple_of`. With no default it starts unanswered.

    >>> slider("dropout", maximum=1, multiple_of=0.05, min_label="None", max_label="All")
    ui.slider("dropout")
    """
    call = Call("slider", field, label, help, when, required)
    schema = _numeric(call, integer, minimum, maximum, multiple_of, default)
    return call.item(schema, unit=unit, min_label=min_label, max_label=max_label)


@recorded
def toggle(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: bool | None = None,
) -> Item:
    """A switch, answered as `True` or `False`.

    >>> toggle("shuffle", default=True)
    ui.toggle("shuffle")
    """
    call = Call("toggle", field, label, help, when, required)
    return call.item({"type": "boolean", "default": default})


@recorded
def date(
    field: str,
    *,
    label: str | None = None,
    help: str | None = None,
    when: When | None = None,
    required: bool = True,
    default: dt.date | str | None = None,
) -> Item:
    """A day, answered as text such as `"2027-03-01"`.

    >>> date("start", default="2027-03-01")
    ui.date("start")
    """
    call = Call("date", field, label, help, when, required)
    day = default.date() if isinstance(default, dt.datetime) else default
    return call.item({"type": "string", "format": "date", "default": day})


def _string(
    call: Call,
    min_length: int | None,
    max_length: int | None,
    pattern: str | re.Pattern[str] | None,
    pattern_hint: str | None,
) -> dict[str, Any]:
    if isinstance(pattern, re.Pattern):
        if pattern.flags & ~re.UNICODE:
            raise call.error("a pattern cannot carry flags. Write (?i:…) for re.IGNORECASE")
        pattern = pattern.pattern
    return {
        "type": "string",
        **call.bounds(min_length=min_length, max_length=max_length),
        "pattern": pattern,
        "pattern_hint": pattern_hint,
    }


def _numeric(
    call: Call,
    integer: bool,
    minimum: float | None,
    maximum: float | None,
    multiple_of: float | None,
    default: float | None,
) -> dict[str, Any]:
    given = {"minimum": minimum, "maximum": maximum, "multiple_of": multiple_of, "default": default}
    numbers = {name: call.data(name, value, {"type": "number"}) for name, value in given.items()}
    call.bounds(minimum=numbers["minimum"], maximum=numbers["maximum"])
    return {"type": "integer" if integer else "number", **numbers}
