"""An MkDocs hook that fills in the widget reference from the catalog and the examples.

`<!-- widget: NAME -->` becomes that widget's screenshot, keys and example, and
`<!-- keys: TABLE -->` one of the tables of keys that several widgets share.
"""

import json
import re
import textwrap

from askforms import examples
from askforms.core import CATALOG, COLUMN_KEYS, COMMON_KEYS, OPTION_KEYS

SHARED = {"common": COMMON_KEYS, "options": OPTION_KEYS, "columns": COLUMN_KEYS}
KINDS = {
    "string": "text",
    "boolean": "true or false",
    "count": "whole number",
    "strings": "list of text",
    "string-map": "object of text",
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
BINDS = {
    "optional": "text, optionally",
    "value": "any value, or a file",
    "text": "text, or a file",
    "list": "a list, or a file",
    "rows": "a list of objects",
    "file": "one file",
    "two-files": "two files, by `before` and `after`",
}
ANSWERS = {
    "date": "`string` with format `date`",
    "strings": "`array` of `string`",
    "verdicts": "`array` of `{id, verdict, note}`",
}


def on_page_markdown(markdown, **_):
    markdown = re.sub(r"<!-- keys: (\S+) -->", lambda found: table(SHARED[found[1]]), markdown)
    return re.sub(r"<!-- widget: (\S+) -->", lambda found: entry(CATALOG[found[1]]), markdown)


def entry(widget):
    facts = []
    if widget.binds != "nothing":
        facts.append(f"**Binds** {BINDS[widget.binds]}.")
    if widget.pairs:
        answers = " or ".join(ANSWERS.get(pair, f"`{pair}`") for pair in widget.pairs)
        facts.append(f"**Answers** a field of type {answers}.")
    example = textwrap.indent(examples.path(widget.name).read_text(encoding="utf-8"), "    ")
    parts = [
        f"![{widget.description}](images/widgets/{widget.name}.png){{ loading=lazy }}",
        " ".join(facts),
        table(widget.keys) if widget.keys else "",
        f'??? example "The form in this picture"\n\n    ```json\n{example}    ```',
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
