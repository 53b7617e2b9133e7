"""The public half of the anywidget: it opens its own ask, and can be waited for."""

import os
from collections.abc import Generator
from typing import Any, Generic, TypedDict, TypeVar, Unpack, overload

from askforms.answer import Answer
from askforms.authoring.definition import BaseForm, Result_co
from askforms.checking import Check
from askforms.core import Ask
from askforms.opening import Beside, FormLike, ModelLike, open_ask
from askforms.page.session import session_for
from askforms.pending import Pending
from askforms.surfaces.notebook.surface import follow, wait_on, wait_on_async
from askforms.surfaces.notebook.widget import FormWidget
from askforms.tracebacks import short_traceback

__all__ = ["AskWidget"]

Model = TypeVar("Model")


class _Options(TypedDict, total=False):
    title: str | None
    agent: str | None
    submit: str | None
    locale: str | None
    check: Check | None
    root: str | os.PathLike[str] | None


class AskWidget(FormWidget, Generic[Result_co]):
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

    @overload
    def __init__(
        self: "AskWidget[Model]",
        form: type[Model] | BaseForm[Model],
        data: object = None,
        **options: Unpack[_Options],
    ) -> None: ...
    @overload
    def __init__(
        self: "AskWidget[Answer]", form: FormLike, data: object = None, **options: Unpack[_Options]
    ) -> None: ...
    @overload
    def __init__(
        self: "AskWidget[Model]",
        form: Beside[Model],
        data: object = None,
        **options: Unpack[_Options],
    ) -> None: ...
    @overload
    def __init__(
        self: "AskWidget[Any]", form: Beside[Any], data: object = None, **options: Unpack[_Options]
    ) -> None: ...
    @overload
    def __init__(
        self: "AskWidget[Answer]", form: ModelLike, data: object = None, **options: Unpack[_Options]
    ) -> None: ...
    def __init__(
        self,
        form: FormLike | ModelLike,
        data: object = None,
        *,
        title: str | None = None,
        agent: str | None = None,
        submit: str | None = None,
        locale: str | None = None,
        check: Check | None = None,
        root: str | os.PathLike[str] | None = None,
    ) -> None:
        pending = open_ask(
            form,
            data,
            title=title,
            agent=agent,
            submit=submit,
            locale=locale,
            check=check,
            root=root,
        )
        try:
            self._start(session_for(pending))
        except BaseException:
            pending.ask.discard()
            raise
        follow(self)

    @short_traceback
    def wait(self) -> Result_co:
        """Block until the form is settled, and return its answer or raise as `ask` does."""
        result: Result_co = wait_on(self)
        return result

    def __await__(self) -> Generator[Any, None, Result_co]:
        return short_traceback(wait_on_async)(self).__await__()


def preview(ask: Ask) -> AskWidget:
    """A working form that says that it is only a preview."""
    return AskWidget._of(Pending(ask), preview=True)
