"""Ask a person something richer than `input()`, and wait for a checked answer."""

import importlib
from typing import TYPE_CHECKING, Any

from askforms import pickles
from askforms.answer import Answer
from askforms.core import AnswerError, AskError, DataError, FormError, Problem
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.surfaces import select as _select

if TYPE_CHECKING:
    from askforms import agents as agents
    from askforms import testing as testing
    from askforms import ui as ui
    from askforms.annotating.agreeing import agreement
    from askforms.annotating.answers import load_answers
    from askforms.annotating.labelling import annotate
    from askforms.ask_widget import AskWidget
    from askforms.asking import ask, ask_async
    from askforms.editor import playground
    from askforms.form import Form, load_forms
    from askforms.shortcuts.choose import choose
    from askforms.shortcuts.confirm import confirm
    from askforms.shortcuts.edit import edit
    from askforms.shortcuts.rank import rank
    from askforms.shortcuts.review import review
    from askforms.store import forget
    from askforms.teaching.polls.polling import poll
    from askforms.teaching.quizzes.quizzing import quiz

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
    "agreement",
    "annotate",
    "ask",
    "ask_async",
    "choose",
    "confirm",
    "edit",
    "forget",
    "load_answers",
    "load_forms",
    "playground",
    "poll",
    "quiz",
    "rank",
    "review",
    "ui",
]

pickles.register_moved_modules()
_select.preload()

# Imported on first use, so that a program loads only what it needs.
_MODULES = ("agents", "testing", "ui")
_HOMES = {
    "AskWidget": "ask_widget",
    "Form": "form",
    "agreement": "annotating.agreeing",
    "annotate": "annotating.labelling",
    "ask": "asking",
    "ask_async": "asking",
    "choose": "shortcuts.choose",
    "confirm": "shortcuts.confirm",
    "edit": "shortcuts.edit",
    "forget": "store",
    "load_answers": "annotating.answers",
    "load_forms": "form",
    "playground": "editor",
    "poll": "teaching.polls.polling",
    "quiz": "teaching.quizzes.quizzing",
    "rank": "shortcuts.rank",
    "review": "shortcuts.review",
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
