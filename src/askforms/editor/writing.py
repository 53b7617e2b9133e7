"""Values as a person would write them: what is short stays on one line."""

import io
import json
from typing import Any

from askforms.loading.parsing import Syntax

WIDTH = 64  # What the editor shows without wrapping, in half a notebook.


def write(value: Any, syntax: Syntax) -> str:
    """A whole document."""
    return (json_block(value) if syntax == "json" else yaml_block(value)) + "\n"


def one_line(value: Any) -> str:
    """JSON on one line, which is YAML too."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def json_block(value: Any, indent: str = "", used: int = 0, unit: str = "  ") -> str:
    """JSON for a line that starts with `indent` and has `used` characters on it already."""
    line = one_line(value)
    if not (isinstance(value, dict | list | tuple) and value) or used + len(line) < WIDTH:
        return line
    inner = indent + unit
    if isinstance(value, dict):
        # Through a dict, so that a key such as 8 or True is spelt as `json` spells it.
        parts = [(one_line({key: 0})[1:-2], part) for key, part in value.items()]
    else:
        parts = [("", part) for part in value]
    lines = (inner + key + json_block(part, inner, len(inner + key), unit) for key, part in parts)
    return f"{line[0]}\n" + ",\n".join(lines) + f"\n{indent}{line[-1]}"


def yaml_block(value: Any, indent: int = 0) -> str:
    """A map or list in YAML's block style, each line indented that far."""
    from ruamel.yaml import YAML

    yaml, stream = YAML(pure=True), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 10_000
    yaml.dump(_styled(value, top=True), stream)
    lines = stream.getvalue().removesuffix("\n").split("\n")
    extra = 2 if isinstance(value, list) else 0
    return "\n".join(line and " " * indent + line[extra:] for line in lines)


def _styled(value: Any, *, top: bool = False) -> Any:
    from ruamel.yaml.comments import CommentedMap, CommentedSeq
    from ruamel.yaml.scalarstring import LiteralScalarString

    if isinstance(value, dict):
        return CommentedMap({key: _styled(part) for key, part in value.items()})
    if isinstance(value, list):
        listed = CommentedSeq(map(_styled, value))
        if not top and not any(isinstance(part, dict | list) for part in value):
            listed.fa.set_flow_style()
        return listed
    return LiteralScalarString(value) if isinstance(value, str) and "\n" in value else value
