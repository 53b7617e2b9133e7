"""Read the arguments that a model wrote for any of the schemas in `tool_schemas`."""

import json
from collections.abc import Mapping
from typing import Any

from askforms.core import Problem
from askforms.core.files.decoding import decode
from askforms.core.values.strict_json import parse_json


def read_data(node: Mapping[str, Any], value: Any, path: str, problems: list[Problem]) -> Any:
    """Data for a schema node, with no nulls and no JSON text. Broken text goes to `problems`."""
    if node["type"] == "object" and "properties" not in node:
        return read_object(value, path, problems)
    if node["type"] == "object" and isinstance(value, str) and value.lstrip().startswith("{"):
        value = _parsed(value, path, problems, value)
    if node["type"] == "array" and isinstance(value, list):
        return [
            read_data(node["items"], item, f"{path}[{index}]", problems)
            for index, item in enumerate(value)
        ]
    if node["type"] == "object" and isinstance(value, dict):
        known = node["properties"]
        return {
            key: read_data(known[key], item, f"{path}.{key}", problems) if key in known else item
            for key, item in value.items()
            if item is not None or key not in known
        }
    return value


def read_object(value: object, path: str, problems: list[Problem]) -> dict[str, Any]:
    """A JSON object, from its text or from plain values. Anything else goes to `problems`."""
    parsed = _parsed(value, path, problems, {})
    if isinstance(parsed, dict):
        return parsed
    problems.append(Problem(path, "type", 'This must be a JSON object, such as {"name": "value"}'))
    return {}


def _parsed(value: object, path: str, problems: list[Problem], otherwise: Any) -> Any:
    try:
        # By way of text, since a `Path` or bytes would pass for a file that the program chose.
        text = value if isinstance(value, str | bytes) else json.dumps(value)
        text = decode(text).text if isinstance(text, bytes) else text
        return parse_json(text) if text.strip() else {}
    except (TypeError, ValueError, RecursionError) as error:
        problems.append(Problem(path, "parse", f"This is not JSON: {error}"))
        return otherwise
