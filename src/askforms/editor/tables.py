"""What the page's menus and its completion offer."""

from collections.abc import Mapping
from typing import Any

from askforms.core import CATALOG, COLUMN_KEYS, COMMON_KEYS, KEYWORDS, OPTION_KEYS, Ask
from askforms.core.schema.keywords import Keyword
from askforms.core.schema.paths import Schema, is_valid_path
from askforms.core.widgets.keys import CONDITION_KEYS, Key
from askforms.editor.json_schema import FORM_KEYS, TAB_KEYS
from askforms.editor.starters import STARTERS


def tables() -> dict[str, Any]:
    """The starters, the catalog and the keys that each kind of object may have."""
    return {
        "starters": [
            {"name": name, "label": label, "description": description}
            for name, (label, description) in STARTERS.items()
        ],
        "widgets": [
            {"name": w.name, "role": w.role, "description": w.description, "keys": _words(w.keys)}
            for w in CATALOG.values()
        ],
        "form": _words(FORM_KEYS),
        "item": _words(COMMON_KEYS),
        "options": _words(OPTION_KEYS),
        "condition": _words(CONDITION_KEYS),
        "column": _words(COLUMN_KEYS),
        "tab": _words(TAB_KEYS),
        "schema": _words(KEYWORDS),
    }


def names_in(ask: Ask, data_schema: Schema) -> dict[str, list[str]]:
    """The fields of a form, and the paths into its data."""
    paths = filter(is_valid_path, _paths(data_schema, "data"))
    return {"fields": list(ask.answer_schema["properties"]), "paths": list(paths)}


def _paths(node: Schema, path: str) -> list[str]:
    if node["type"] == "array":
        return _paths(node["items"], f"{path}[]")
    found = []
    for name, inner in node.get("properties", {}).items():
        found += [f"{path}.{name}", *_paths(inner, f"{path}.{name}")]
    return found


def _words(keys: Mapping[str, Key | Keyword]) -> list[dict[str, Any]]:
    return [
        {"name": name, "kind": key.kind, "description": key.description, "choices": key.choices}
        | ({"types": key.types, "answerOnly": key.answer_only} if isinstance(key, Keyword) else {})
        for name, key in keys.items()
    ]
