"""Forms to start from."""

import json
from pathlib import Path
from typing import Any

from askforms import examples

#: By name: the label and the description. A name is a file here, or else a widget's example.
STARTERS = {
    "approval": ("Approval", "Show a change, and ask for a verdict and a reason."),
    "settings": ("Settings", "Fields with bounds and defaults, one of them conditional."),
    "review-list": ("Review", "A verdict for every row of the data."),
    "table-select": ("Pick from a table", "Choose some of the rows."),
    "columns": ("Side by side", "Score two replies."),
    "blank": ("Blank", "The least that a form needs."),
}

#: What the blank form holds, since a layout cannot be empty. The first widget takes its place.
PLACEHOLDER = {"widget": "callout", "text": "Insert a widget to begin."}

# What is edited most comes first.
_ORDER = ("title", "version", "layout", "answer", "data", "example")


def starter(name: str) -> dict[str, Any]:
    """The definition of one of `STARTERS`."""
    own = Path(__file__).with_name(f"{name}.json")
    form = json.loads(own.read_bytes()) if own.exists() else examples.definition(name)
    return {key: form[key] for key in _ORDER}
