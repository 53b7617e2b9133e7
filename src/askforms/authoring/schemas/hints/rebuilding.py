"""Make a dataclass from what was entered.

`__post_init__` must run, as it may hold a rule or work out a total. But one that hashes a PIN would
hash the hash. So it is first rehearsed with nothing edited, and what it changes even then is put
back.
"""

import dataclasses
import inspect
import re
from typing import Any

from askforms.authoring.schemas.copies import copied
from askforms.authoring.schemas.hints.base import Invalid
from askforms.authoring.shapes import same
from askforms.core.messages.message import say


def built(cls: type, values: dict[str, Any]) -> Any:
    """An instance. As for a model's validator, a `ValueError` or an `assert` is for the person."""
    try:
        return cls(**values)
    except (ValueError, AssertionError) as error:
        raise Invalid.of(
            say("own", text=str(error)) if str(error) else say("not-accepted")
        ) from None


def rebuilt(old: Any, values: dict[str, Any], edited: set[str]) -> Any:
    """An instance like `old`, which may be of a subclass, with the `edited` ones of `values`."""
    cls, before = type(old), _state(old)
    taken = inspect.signature(cls).parameters
    fields = {field.name for field in dataclasses.fields(old)}
    unedited = {name: one for name, one in before.items() if name in taken and name in fields}
    passing = {name: one for name, one in values.items() if name not in fields}  # each `InitVar`
    rehearsed, refusal = {}, None
    try:
        rehearsed = _state(cls(**copied(unedited), **passing))
    except Exception as error:
        refusal = error
    kept = {name: copied(one) for name, one in unedited.items() if name not in edited}
    try:
        made = built(cls, kept | values)
    except Exception as error:
        named = set(re.findall(r"\w+", _says(error).lower())) & set(map(str.lower, fields))
        is_old = refusal is not None and _says(error) == str(refusal)
        if (
            not is_old
            or not named
            or named & set(map(str.lower, edited))
            or before.keys() - unedited
        ):
            raise
        # It refuses an untouched field as it was, such as a hash, and works nothing else out.
        made = copied(old)
        for name in edited & values.keys() & fields:
            object.__setattr__(made, name, values[name])
        return made
    after = _state(made)
    for name, one in before.items():
        steady = name in rehearsed and _equal(rehearsed[name], one)
        follows = name in after and (steady or (passing and name not in unedited))
        if name not in edited and not (follows and not _equal(after[name], one)):
            object.__setattr__(made, name, copied(one))
    return made


def _says(error: Exception) -> str:
    return error.findings[0].own_text or "" if isinstance(error, Invalid) else str(error)


def _state(instance: Any) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(instance) if hasattr(instance, field.name))
    # What a `cached_property` worked out is not carried over, as the edit may have outdated it.
    own = getattr(instance, "__dict__", {}).items()
    others = {
        name: one for name, one in own if not hasattr(getattr(type(instance), name, 0), "func")
    }
    return others | {name: getattr(instance, name) for name in names}


def _equal(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and same(one, other))
