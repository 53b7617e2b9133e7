"""A form's data schema as JSON Schema that OpenAI's strict mode accepts, and the way back.

Strict mode wants every property required and every object closed, and knows fewer keywords. So an
optional property may be null, an opaque object is JSON text, and the other rules become words.
"""

import json
from collections.abc import Mapping
from typing import Any

from askforms.core import Problem
from askforms.core.files.decoding import decode
from askforms.core.values.strict_json import parse_json

KEPT = ("title", "enum", "pattern", "minimum", "maximum", "multipleOf", "minItems", "maxItems")
FORMATS = ("date", "date-time", "email")


def strict_schema(node: Mapping[str, Any], *, optional: bool = False) -> dict[str, Any]:
    """The strict form of one node of a data schema."""
    kind = "string" if node["type"] == "file" or _is_opaque(node) else node["type"]
    schema = {"type": [kind, "null"] if optional else kind}
    schema |= {key: node[key] for key in KEPT if key in node}
    if optional and "enum" in node:
        schema["enum"] = [*node["enum"], None]
    if node.get("format") in FORMATS:
        schema["format"] = node["format"]
    if description := " ".join(filter(None, _sentences(node))):
        schema["description"] = description
    if kind == "array":
        schema["items"] = strict_schema(node["items"])
    if kind == "object":
        required = node.get("required", ())
        schema["properties"] = {
            name: strict_schema(child, optional=name not in required)
            for name, child in node["properties"].items()
        }
        schema |= {"required": list(node["properties"]), "additionalProperties": False}
    return schema


def read_strict(node: Mapping[str, Any], value: Any, path: str, problems: list[Problem]) -> Any:
    """Undo `strict_schema` on a value. Text that should be JSON and is not goes to `problems`."""
    if _is_opaque(node):
        return read_object(value, path, problems)
    if node["type"] == "array" and isinstance(value, list):
        return [
            read_strict(node["items"], item, f"{path}[{index}]", problems)
            for index, item in enumerate(value)
        ]
    if node["type"] == "object" and isinstance(value, dict):
        known = node["properties"]
        return {
            key: read_strict(known[key], item, f"{path}.{key}", problems) if key in known else item
            for key, item in value.items()
            if item is not None or key not in known
        }
    return value


def read_object(value: object, path: str, problems: list[Problem]) -> dict[str, Any]:
    """A JSON object, from its text or from plain values. Anything else goes to `problems`."""
    try:
        # By way of text, since a `Path` or bytes would pass for a file that the program chose.
        text = value if isinstance(value, str | bytes) else json.dumps(value)
        text = decode(text).text if isinstance(text, bytes) else text
        parsed = parse_json(text) if text.strip() else {}
    except (TypeError, ValueError, RecursionError) as error:
        problems.append(Problem(path, "parse", f"This is not JSON: {error}"))
        return {}
    if isinstance(parsed, dict):
        return parsed
    problems.append(Problem(path, "type", 'This must be a JSON object, such as {"name": "value"}'))
    return {}


def _is_opaque(node: Mapping[str, Any]) -> bool:
    return node["type"] == "object" and "properties" not in node


def _sentences(node: Mapping[str, Any]) -> list[str | None]:
    sentences = [node.get("description"), node.get("patternHint")]
    if _is_opaque(node):
        sentences.append("A JSON object, written as a string.")
    if node["type"] == "file":
        sentences.append("The path of a file, relative to the working folder and inside it.")
    if node.get("accept"):
        sentences.append(f"File types: {', '.join(node['accept'])}.")
    if node.get("format") == "uri":
        sentences.append("A URI.")
    if "minLength" in node:
        sentences.append(f"At least {node['minLength']} characters.")
    if "maxLength" in node:
        sentences.append(f"At most {node['maxLength']} characters.")
    if node.get("uniqueItems"):
        sentences.append("No item may repeat.")
    return sentences
