"""The public half of the anywidget: it opens its own ask, and can be waited for."""

import os
from collections.abc import Generator
from typing import Any

from askforms.checking import Check
from askforms.core import Ask
from askforms.opening import FormLike, open_ask
from askforms.page.session import PageSession
from askforms.pending import Pending
from askforms.surfaces.notebook.surface import follow, wait_on, wait_on_async
from askforms.surfaces.notebook.widget import FormWidget

__all__ = ["AskWidget"]


class AskWidget(FormWidget):
    """A form that does not wait, for ipywidgets layouts, Voila and marimo.

    The arguments are those of `ask`. `answer` is `None` until Python has accepted an answer, so
    an observer never sees an unchecked one. Assigning to it passes the same checks, or raises
    `AnswerError`. `status` is `"open"`, `"answered"`, `"declined"` or `"closed"`.

    >>> from askforms import ui
    >>> widget = AskWidget([ui.number("epochs")], title="Train for how long?")
    >>> widget.observe(lambda change: print(change.new), "answer")
    >>> widget.answer = {"epochs": 12}
    {'epochs': 12}
    >>> widget.status
    'answered'
    """

    def __init__(
        self,
        form: FormLike | type,
        data: object = None,
        *,
        title: str | None = None,
        agent: str | None = None,
        check: Check | None = None,
        root: str | os.PathLike[str] | None = None,
    ) -> None:
        pending = open_ask(form, data, title=title, agent=agent, check=check, root=root)
        try:
            self._start(PageSession(pending))
        except BaseException:
            pending.ask.discard()
            raise
        follow(self)

    def wait(self) -> Any:
        """Block until the form is settled, and return its answer or raise as `ask` does."""
        return wait_on(self)

    def __await__(self) -> Generator[Any, None, Any]:
        return wait_on_async(self).__await__()


def preview(ask: Ask) -> AskWidget:
    """A working form that says that it is only a preview."""
    return AskWidget._of(Pending(ask), preview=True)
