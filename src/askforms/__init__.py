"""Ask a person something richer than `input()`, and wait for a checked answer."""

import importlib
from typing import TYPE_CHECKING, Any

from askforms.answer import Answer
from askforms.asking import ask, ask_async
from askforms.core import AnswerError, AskError, DataError, FormError, Problem
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.form import Form

if TYPE_CHECKING:
    from askforms import agents as agents
    from askforms import testing as testing
    from askforms import ui as ui
    from askforms.authoring.one_liners import choose, confirm, rank, review
    from askforms.authoring.playground import playground
    from askforms.loading import load_forms
    from askforms.store import forget
    from askforms.surfaces.notebook.widget import AskWidget

__all__ = [
    "Answer",
    "AnswerError",
    "AskError",
    "AskTimeout",
    "AskWidget",
    "DataError",
    "Declined",
    "Form",
    "FormError",
    "NobodyThere",
    "Problem",
    "ask",
    "ask_async",
    "choose",
    "confirm",
    "forget",
    "load_forms",
    "playground",
    "rank",
    "review",
    "ui",
]

# Imported on first use, so that `import askforms` loads neither Jupyter nor a framework.
_MODULES = ("agents", "testing", "ui")
_HOMES = {
    "AskWidget": "surfaces.notebook.widget",
    "choose": "authoring.one_liners",
    "confirm": "authoring.one_liners",
    "forget": "store",
    "load_forms": "loading",
    "playground": "authoring.playground",
    "rank": "authoring.one_liners",
    "review": "authoring.one_liners",
}

if not TYPE_CHECKING:  # or type checkers would take any misspelt name for a real one

    def __getattr__(name: str) -> Any:
        if name in _MODULES:
            return importlib.import_module(f"askforms.{name}")
        if name in _HOMES:
            return getattr(importlib.import_module(f"askforms.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'askforms' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *_MODULES})
