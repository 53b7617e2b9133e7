"""Python values as the JSON that would make them again: under aliases, with secrets unmasked."""

import contextlib
import datetime as dt
import enum
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from askforms.authoring.items import label_of
from askforms.authoring.schemas.starts import ABSENT
from askforms.authoring.values import foreign
from askforms.authoring.values.data import to_data
from askforms.authoring.values.plain import UNKNOWN, simpler
from askforms.core import DataError


def as_input(value: object, path: str = "data") -> Any:
    """A model's own dump will not do: it may rename, drop, compute or mask fields."""
    return to_data(value, path=path, simplify=_as_written)


def json_for(value: object) -> Any:
    """The JSON for a value that has no parts, or `ABSENT`."""
    if isinstance(value, Iterator):  # to read it would use it up
        return ABSENT
    try:
        return as_input(value)
    except DataError:
        return value.name if isinstance(value, enum.Enum) else ABSENT


def member_label(member: enum.Enum) -> str:
    """What to call a member: by its value where that spells out more than its name."""
    spelt = isinstance(member.value, str) and member.value.lower() != member.name.lower()
    return str(member.value) if spelt and len(member.value) > len(member.name) else label_of(member)


def input_key(name: str, field: Any) -> str:
    """The key under which a pydantic field is given, as its JSON Schema names it."""
    alias = field.validation_alias
    choices = getattr(alias, "choices", [alias])
    paths = [getattr(choice, "path", [choice]) for choice in choices]
    return next((p[0] for p in paths if len(p) == 1 and isinstance(p[0], str)), name)


def _as_written(value: Any, schema: Any) -> Any:
    if foreign.is_secret(value):
        return value.get_secret_value()
    if foreign.is_a(value, "pydantic.root_model", "RootModel"):
        return value.root
    if fields := getattr(type(value), "__pydantic_fields__", None):
        present = {name: field for name, field in fields.items() if hasattr(value, name)}
        given = {input_key(name, field): getattr(value, name) for name, field in present.items()}
        return given | (getattr(value, "__pydantic_extra__", None) or {})
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, tuple):
        return list(value)
    plainer = UNKNOWN if isinstance(value, dt.timedelta) else simpler(value, schema)
    if plainer is UNKNOWN and (pydantic_core := sys.modules.get("pydantic_core")):
        with contextlib.suppress(ValueError):  # a URL, an IP address, a duration, bytes
            return pydantic_core.to_jsonable_python(value)
    return simpler(value, schema)
