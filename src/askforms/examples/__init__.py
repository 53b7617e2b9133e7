"""One example form per widget. They feed the gallery notebook, the reference and the tests.

Every top-level item of an example is its widget, and the first is the most typical use.
This package is not part of the public API.
"""

import json
from pathlib import Path
from typing import Any

from askforms.examples.files import make_files

__all__ = ["definition", "make_files", "names", "path"]

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    """The widgets that have an example, in alphabetical order."""
    return sorted(file.stem for file in _FOLDER.glob("*.json"))


def path(name: str) -> Path:
    """The form file of a widget's example."""
    return _FOLDER / f"{name}.json"


def definition(name: str) -> dict[str, Any]:
    """A fresh copy of a widget's example. Its data is under `example`."""
    form: dict[str, Any] = json.loads(path(name).read_text(encoding="utf-8"))
    return form
