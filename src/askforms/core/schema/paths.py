"""Paths such as `data.rows[].id`: the value that one reads, and the schema that it lands on."""

import re
from itertools import chain
from typing import Any

from askforms.core.limits import MAX_DATA_BYTES
from askforms.core.messages.wording import closest, either, show

Schema = dict[str, Any]

PATH_PATTERN = r"data(?:\.[A-Za-z_][A-Za-z0-9_]*(?:\[\])?)+"
_PATH = re.compile(PATH_PATTERN)


def is_valid_path(path: object) -> bool:
    """Whether `path` is `data` followed by `.name` and `.name[]` steps.

    >>> is_valid_path("data.rows[].id"), is_valid_path("data.rows[0]")
    (True, False)
    """
    return isinstance(path, str) and len(path) <= 200 and bool(_PATH.fullmatch(path))


def _steps(path: object) -> list[tuple[str, bool]]:
    parts = str(path).split(".")[1:]
    return [(part.removesuffix("[]"), part.endswith("[]")) for part in parts]


def is_column(path: object) -> bool:
    """Whether `path` has a `[]` step."""
    return isinstance(path, str) and "[]" in path


def resolve_path(path: object, data: object, default: Any = None) -> Any:
    """The value that `path` reads from `data`, or `default` if there is none.

    >>> resolve_path("data.rows[].id", {"rows": [{"id": "a"}, {}, {"id": "b"}]})
    ['a', 'b']
    """
    if not is_valid_path(path):
        return default
    found = [data]
    for name, spread in _steps(path):
        found = [entry[name] for entry in found if isinstance(entry, dict) and name in entry]
        if spread:
            lists = [entry for entry in found if isinstance(entry, list)]
            if sum(map(len, lists)) > MAX_DATA_BYTES // 2:  # Only data that multiplies has so many.
                return default
            found = list(chain.from_iterable(lists))
    if is_column(path):
        return found
    return found[0] if found else default


def schema_at_path(path: object, schema: object) -> Schema | None:
    """The schema that `path` lands on: `{}` inside an opaque object, `None` if there is none.

    >>> schema_at_path("data.n", {"type": "object", "properties": {"n": {"type": "integer"}}})
    {'type': 'integer'}
    """
    if not is_valid_path(path):
        return None
    node: Any = schema
    for name, spread in _steps(path):
        if not _has_type(node, "object"):
            return None
        if "properties" not in node:
            return {}
        node = node["properties"].get(name) if isinstance(node["properties"], dict) else None
        if spread:
            node = node.get("items") if _has_type(node, "array") else None
    return node if isinstance(node, dict) else None


def _has_type(node: object, name: str) -> bool:
    return isinstance(node, dict) and isinstance(node.get("type"), str) and node["type"] == name


def why_invalid(path: object) -> str:
    """A sentence on why `path` is not a path, with the nearest one that is."""
    if isinstance(path, str):
        mended = re.sub(r"\[[0-9*]+\]", "[]", path[:300].strip())
        for guess in (mended, f"data.{mended}"):
            if is_valid_path(guess):
                return f"{show(path)} is not a path. Did you mean {show(guess)}?"
    return f'{show(path)} is not a path. Write one like "data.name" or "data.rows[].id".'


def why_no_schema(path: object, schema: Schema) -> str:
    """A sentence on why `path` lands nowhere in a sound data schema."""
    if not is_valid_path(path):
        return why_invalid(path)
    start, node, place = f"{show(path, 200)} is not in the data schema", schema, "data"
    for name, spread in _steps(path):
        if node["type"] == "array":
            mended = str(path).replace(place, f"{place}[]", 1)
            return f"{start}: {place} is a list. Did you mean {show(mended, 200)}?"
        names = node.get("properties", {})
        if name not in names:
            if near := closest(name, names):
                mended = str(path).replace(f"{place}.{name}", f"{place}.{near}", 1)
                return f"{start}. Did you mean {show(mended, 200)}?"
            known = f" It can hold {either(names)}." if names else ""
            return f"{start}: {place} has no {show(name)}.{known}"
        node, place = names[name], f"{place}.{name}"
        if spread and node["type"] != "array":
            break
        if spread:
            node, place = node["items"], f"{place}[]"
    return f"{start}: {place} is not a list, so leave out its []."
