"""What a tool will really get: a call's arguments after its validators and defaults."""

import contextlib
import copy
import dataclasses
import enum
import functools
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, cast

from askforms.agents.showing import complaints
from askforms.agents.tool_call import ToolCall
from askforms.answer import MASK
from askforms.authoring.schemas.dumping import input_key
from askforms.authoring.schemas.nodes import holds_secret
from askforms.authoring.shapes import same
from askforms.authoring.values.foreign import is_a, is_secret


class Mark(enum.Enum):
    """What stands in place of a value, as a key of the tables of sentences."""

    ABSENT = "preview.left-out"
    #: Such as a random id or the time. To show one would be to show a value that does not run.
    FRESH = "preview.fresh"


@dataclasses.dataclass(frozen=True)
class Change:
    path: tuple[str | int, ...]
    given: Any
    runs: Any


@dataclasses.dataclass(frozen=True)
class Preview:
    values: dict[str, Any]
    changes: list[Change]
    #: Why the tool will refuse the arguments, if it will.
    refusals: list[str]

    def adds_to(self, seen: "Preview") -> bool:
        """Whether the tool changes or fills in anything beyond what the person has seen it do."""
        known = {change.path: change for change in seen.changes}
        return not all(same(change, known.get(change.path)) for change in self.changes)


def preview_of(call: ToolCall) -> Preview:
    """Validate the arguments as the framework will, without running the tool."""
    given, runs = call.arguments, []
    refusals: list[str] = []
    try:
        if call.validate is not None:
            runs = [_plain(call.validate(copy.deepcopy(given)), given) for _ in range(2)]
    except Exception as error:
        if call.validated is None:
            refusals = _refusals(error)
    if call.validated is not None:
        values = _plain(call.validated, given)
    else:
        values = runs[0] if runs else _plain(given | _defaults(call), given)
    if runs:
        values = _without_fresh(values, *runs)
    if not isinstance(values, dict):  # a root model's validator can return anything
        values = {"value": values}
    changes = list(_changes(given, values, ()))
    secrets = _secret_names(call)
    changes = [_masked(one) if one.path[0] in secrets else one for one in changes]
    if call.edited:  # where no type marks a secret that the person typed, the schema does
        typed = bool(runs) or call.validated is not None
        hidden = {name for name in secrets if not typed or isinstance(values.get(name), str)}
        values = {name: MASK if name in hidden else value for name, value in values.items()}
    return Preview(values, changes, refusals)


def as_json(value: object) -> Any:
    """Any value as JSON that can be shown."""
    from pydantic_core import to_jsonable_python

    if is_secret(value):
        return MASK
    try:
        return to_jsonable_python(value, fallback=repr, inf_nan_mode="strings")
    except ValueError:  # bytes that are not text, or a cycle
        return repr(value)


def _refusals(error: Exception) -> list[str]:
    from pydantic import ValidationError

    if isinstance(error, ValidationError):
        return [": ".join([*map(str, place), text]) for place, text in complaints(error)]
    return [f"{type(error).__name__}: {error}"]


def _properties(call: ToolCall) -> dict[str, Mapping[str, Any]]:
    nodes = call.schema.get("properties", {})
    return {name: node for name, node in nodes.items() if isinstance(node, Mapping)}


def _defaults(call: ToolCall) -> dict[str, Any]:
    return {
        name: node["default"]
        for name, node in _properties(call).items()
        if "default" in node and name not in call.arguments
    }


def _secret_names(call: ToolCall) -> set[str]:
    root = dict(call.schema)
    return {name for name, node in _properties(call).items() if holds_secret(root, node)}


def _masked(change: Change) -> Change:
    """A change within an argument that holds a secret. What was given has no type to mark it."""
    given = change.given if change.given is Mark.ABSENT else MASK
    whole = len(change.path) == 1 and isinstance(change.runs, str)
    return Change(change.path, given, MASK if whole else change.runs)


def _plain(value: Any, given: Any) -> Any:
    """Models as dicts, keyed as in `given`. Their own dump may drop or rewrite a field."""
    if is_a(value, "pydantic.root_model", "RootModel"):
        return _plain(value.root, given)
    sent = given if isinstance(given, dict) else {}
    if (fields := getattr(type(value), "__pydantic_fields__", None)) is not None:
        value = {
            name if name in sent else input_key(name, field): getattr(value, name)
            for name, field in fields.items()
            if hasattr(value, name)
        } | (getattr(value, "__pydantic_extra__", None) or {})
    elif dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        keyed = {str(as_json(key)): entry for key, entry in value.items()}
        return {key: _plain(entry, sent.get(key, Mark.ABSENT)) for key, entry in keyed.items()}
    if isinstance(value, list | tuple):
        entries = dict(enumerate(given)) if isinstance(given, list) else {}
        return [_plain(entry, entries.get(at, Mark.ABSENT)) for at, entry in enumerate(value)]
    return value


def _without_fresh(value: Any, once: Any, again: Any) -> Any:
    """`value`, without the parts in which two validations of the same arguments differ."""
    if all(isinstance(one, dict) for one in (value, once, again)):
        return {k: _without_fresh(v, once.get(k), again.get(k)) for k, v in value.items()}
    if all(isinstance(one, list) and len(one) == len(value) for one in (value, once, again)):
        return list(map(_without_fresh, value, once, again))
    return value if same(once, again) or repr(once) == repr(again) else Mark.FRESH


def _changes(given: Any, runs: Any, path: tuple[str | int, ...]) -> Iterator[Change]:
    if isinstance(given, dict) and isinstance(runs, dict):
        for key in given | runs:
            pair = given.get(key, Mark.ABSENT), runs.get(key, Mark.ABSENT)
            yield from _changes(*pair, (*path, key))
    elif isinstance(given, list) and isinstance(runs, list) and len(given) == len(runs):
        for at, pair in enumerate(zip(given, runs, strict=True)):
            yield from _changes(*pair, (*path, at))
    elif not _means_the_same(given, runs):
        yield Change(path, given, runs)


def _means_the_same(given: Any, runs: Any) -> bool:
    """A date, a decimal or a set that is only read from its JSON has not changed."""
    if same(given, runs.get_secret_value() if is_secret(runs) else runs):
        return True
    if isinstance(given, Mark) or type(runs) in (Mark, str, int, float, bool, list, dict):
        return False
    from pydantic import PydanticUserError

    with contextlib.suppress(ValueError, PydanticUserError):
        return same(_reader(cast(Hashable, type(runs)))(given), runs)
    return False


@functools.lru_cache(maxsize=32)
def _reader(kind: Any) -> Callable[[Any], Any]:
    from pydantic import TypeAdapter

    return TypeAdapter(kind).validate_python
