"""Copy an instance so that validators cannot change the caller's, and so that it stays equal."""

import copy
import dataclasses
from collections import OrderedDict, defaultdict, deque
from typing import Any

from askforms.authoring.values.foreign import is_model_class

_STATE = ("__dict__", "__pydantic_extra__", "__pydantic_private__", "__pydantic_fields_set__")


def copied(value: Any, done: dict[int, Any] | None = None) -> Any:
    """Unlike `deepcopy`, this shares any other object: a lock has no copy, or no equal one."""
    done = {} if done is None else done
    if id(value) in done:
        return done[id(value)]
    kind = type(value)
    if kind is tuple:
        return tuple(copied(one, done) for one in value)
    if kind not in (list, deque, set, dict, OrderedDict, defaultdict) and not _is_value(value):
        return value
    twin = done[id(value)] = copy.copy(value)
    if kind in (list, deque):
        twin.clear()
        twin.extend(copied(one, done) for one in value)
    elif is_model_class(type(value)):
        for name in _STATE:
            if (state := getattr(value, name, None)) is not None:
                object.__setattr__(twin, name, copied(state, done))
    elif isinstance(value, dict):
        twin.update({key: copied(one, done) for key, one in value.items()})
    elif kind is not set:
        for field in dataclasses.fields(value):
            if hasattr(value, field.name):
                object.__setattr__(twin, field.name, copied(getattr(value, field.name), done))
    return twin


def _is_value(value: object) -> bool:
    compared = type(value).__eq__ is not object.__eq__
    return is_model_class(type(value)) or (dataclasses.is_dataclass(type(value)) and compared)
