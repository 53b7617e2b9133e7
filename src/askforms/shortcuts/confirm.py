"""`confirm`: a yes or a no."""

import re
from typing import Unpack

from askforms.asking import AskOptions
from askforms.authoring.builders.rows import OPAQUE_ROWS
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Bound
from askforms.core import Ask, Collected
from askforms.core.messages.message import say
from askforms.shortcuts.picked import Picked
from askforms.shortcuts.question import ask_question, form_of, question_form, shortcut_call
from askforms.tracebacks import short_traceback


class _YesOrNo(Picked):
    def read_line(self, line: str, ask: Ask) -> Collected:
        """A script says yes or no in English, whatever the buttons say."""
        return super().read_line(re.sub(r"(?i)\b(y)es\b|\b(n)o\b", r"\1\2", line), ask)


@short_traceback
def confirm(question: str, *, default: bool = False, **options: Unpack[AskOptions]) -> bool:
    """Ask for a yes or a no. Neither is preselected.

    `default` is only the automatic answer, for `unattended="auto"`.

    >>> from askforms import testing
    >>> with testing.answering("yes"):
    ...     confirm("Delete 3 old checkpoints?")
    True
    """
    return bool(ask_question(_form, options, question, default=default))


@form_of("confirm")
def _form(question: str, titled: bool, default: bool) -> Compiled:
    call = shortcut_call("confirm", "select", "answer", "label.answer", question)
    if not isinstance(default, bool):
        raise call.error("default must be True or False")
    # The rows give the order on screen, and the first of `enum` is the automatic answer.
    rows = [{"id": word[0], "label": say(f"label.{word}").text()} for word in ("yes", "no")]
    item = call.item(
        {"type": "string", "enum": ["y", "n"] if default else ["n", "y"]},
        bound={"from": Bound(rows, OPAQUE_ROWS)},
        style="segmented",
        tones={"y": "ok", "n": "bad"},
    )
    return question_form(question, titled, item, _YesOrNo("answer", {"y": True, "n": False}))
