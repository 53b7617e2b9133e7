"""A tool's name, description and parameters, in the shape that each model API wants."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from askforms.agents import tool_schemas
from askforms.agents.tool_schemas import Dialect, as_arguments, fits, tool_schema

Api = Literal["openai", "openai-responses", "anthropic", "gemini", "mcp", "portable"]
Spec = dict[str, Any]

_GEMINI_NAME = re.compile(r"[A-Za-z_]\w{0,63}", re.ASCII)


@dataclass(frozen=True)
class FormTool:
    name: str
    description: str
    #: A form's data schema, and data that fits it.
    data: Mapping[str, Any]
    example: Mapping[str, Any]

    def spec(self, dialect: Dialect, key: str) -> Spec:
        schema, description = tool_schema(self.data, dialect), self.description
        if self.example:
            example = as_arguments(self.example, schema)
            description += f"\nExample arguments: {json.dumps(example, ensure_ascii=False)}"
        return {"name": self.name, "description": description, key: schema}


def _openai(tool: FormTool) -> Spec:
    strict = fits(tool.data, tool_schemas.OPENAI_STRICT)
    dialect = tool_schemas.OPENAI_STRICT if strict else tool_schemas.PORTABLE
    return tool.spec(dialect, "parameters") | {"strict": strict}


def _gemini(tool: FormTool) -> Spec:
    names = tool.data.get("properties", {})
    # `parameters` takes only some names, and no empty object.
    plain = names and all(map(_GEMINI_NAME.fullmatch, names))
    return tool.spec(tool_schemas.GEMINI, "parameters" if plain else "parameters_json_schema")


SHAPES: dict[Api, Callable[[FormTool], Spec]] = {
    "openai": lambda tool: {"type": "function", "function": _openai(tool)},
    "openai-responses": lambda tool: {"type": "function", **_openai(tool)},
    "anthropic": lambda tool: tool.spec(tool_schemas.STANDARD, "input_schema"),
    "gemini": _gemini,
    "mcp": lambda tool: tool.spec(tool_schemas.STANDARD, "inputSchema"),
    "portable": lambda tool: tool.spec(tool_schemas.PORTABLE, "parameters"),
}
