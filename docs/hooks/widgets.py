"""An MkDocs hook that fills in the widget reference from the catalog and the examples.

`<!-- widgets: ROLE -->` becomes an entry for each widget of that role, and
`<!-- keys: TABLE -->` one of the tables of keys that several widgets share.
"""

import json
import re
import textwrap
from pathlib import Path

from askforms import examples
from askforms.core import CATALOG, COLUMN_KEYS, COMMON_KEYS, OPTION_KEYS
from askforms.core.widgets.definition import BINDS

DOCS = Path(__file__).parents[1]
SHARED = {"common": COMMON_KEYS, "options": OPTION_KEYS, "columns": COLUMN_KEYS}
KINDS = {
    "string": "text",
    "boolean": "true or false",
    "count": "whole number",
    "strings": "list of text",
    "string-map": "object of text",
    "value-map": "object of text, numbers, booleans or null",
    "path": "path",
    "options": "[options](#options)",
    "columns": "list of [columns](#table-columns)",
    "when": "object",
    "requires": "object",
    "item": "item",
    "items": "list of items",
    "item-lists": "list of lists of items",
    "tabs": "list of `{label, children}`",
}


def on_page_markdown(markdown, **_):
    markdown = re.sub(r"<!-- keys: (\S+) -->", lambda found: table(SHARED[found[1]]), markdown)
    return re.sub(r"<!-- widgets: (\S+) -->", lambda found: entries(found[1]), markdown)


def entries(role):
    return "\n\n".join(entry(widget) for widget in CATALOG.values() if widget.role == role)


def entry(widget):
    facts = []
    if widget.binds in BINDS:
        facts.append(f"**Binds** {BINDS[widget.binds]}.")
    if widget.answers:
        types = " or ".join(pairing.description.replace('"', "`") for pairing in widget.answers)
        facts.append(f"**Answers** a field of type {types}.")
    example = textwrap.indent(examples.path(widget.name).read_text(encoding="utf-8"), "    ")
    picture = f"images/widgets/{widget.name}.png"
    parts = [
        f"### {widget.name}",
        widget.manual.strip() or widget.description,
        f"![{widget.description}]({picture}){{ loading=lazy }}" * (DOCS / picture).exists(),
        " ".join(facts),
        table(widget.keys) if widget.keys else "",
        f'??? example "Its example form"\n\n    ```json\n{example}    ```',
    ]
    return "\n\n".join(filter(None, parts))


def table(keys):
    rows = ["| Key | Value | Default | Meaning |", "|---|---|---|---|"]
    for name, key in keys.items():
        value = ", ".join(f"`{choice}`" for choice in key.choices) or KINDS[key.kind]
        unset = "required" if key.required else ""
        default = unset if key.default is None else f"`{json.dumps(key.default)}`"
        rows.append(f"| `{name}` | {value} | {default} | {key.description} |")
    return "\n".join(rows)
