"""`ask` and `ask_async`: choose a surface, wait, return."""

import contextlib
import math
import os
from collections.abc import Iterator
from numbers import Real
from typing import Any, Literal, TypedDict, TypeVar, Unpack, overload

from askforms.answer import Answer
from askforms.authoring.definition import BaseForm
from askforms.checking import Check, attach_answer
from askforms.opening import Beside, FormLike, ModelLike, open_ask
from askforms.pending import Pending, allows_auto
from askforms.surfaces.remote.audience import ANYONE, Audience, Notify, To
from askforms.surfaces.select import choose_surface, with_inbox
from askforms.tracebacks import short_traceback

__all__ = ["ask", "ask_async"]

Model = TypeVar("Model")
Unattended = Literal["raise", "auto"]
Folder = str | os.PathLike[str]


class AskOptions(TypedDict, total=False):
    """The keyword arguments of `ask`, for functions that pass them on."""

    title: str | None
    agent: str | None
    submit: str | None
    locale: str | None
    check: Check | None
    timeout: float | None
    unattended: Unattended | None
    remember: str | None
    root: Folder | None
    to: To | None
    notify: Notify | None


# Every `Form` fits the second overload too, and the first is the one that is meant.
@overload
def ask(  # type: ignore[overload-overlap]
    form: type[Model] | BaseForm[Model], data: object = None, **options: Unpack[AskOptions]
) -> Model: ...
@overload
def ask(form: FormLike, data: object = None, **options: Unpack[AskOptions]) -> Answer: ...
@overload
def ask(  # type: ignore[overload-overlap]
    form: Beside[Model], data: object = None, **options: Unpack[AskOptions]
) -> Model: ...
# mypy finds the class in a tuple, but not in a list, and must not then say `Answer`.
@overload
def ask(form: Beside[Any], data: object = None, **options: Unpack[AskOptions]) -> Any: ...
@overload
def ask(form: ModelLike, data: object = None, **options: Unpack[AskOptions]) -> Answer: ...
@short_traceback
def ask(
    form: FormLike | ModelLike,
    data: object = None,
    *,
    title: str | None = None,
    agent: str | None = None,
    submit: str | None = None,
    locale: str | None = None,
    check: Check | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    remember: str | None = None,
    root: Folder | None = None,
    to: To | None = None,
    notify: Notify | None = None,
) -> Any:
    """Show a form, wait for the person, and return their checked answer.

    Args:
        form: A `Form`, a definition as a dict, the path of a form file, a list of `ui` items,
            or a model: a pydantic model class, a dataclass or a `TypedDict`, of which an instance
            is then returned, or a function, for its keyword arguments. A list may also hold one
            model among displays.
        data: What the form shows. For a model, the values that the form starts from.
        title: Replaces the form's title.
        agent: Names who is asking.
        submit: Names the button that sends the answer, in place of "Submit".
        locale: The language of the form's own words, and how its numbers are written, such as
            `"de"` or `"pt-BR"`. The default is `ASKFORMS_LOCALE`, else English.
        check: Called with the values once they fit the form. It returns `None` to accept them,
            or a message or `{field: message}` to refuse them and keep the form open.
        timeout: Seconds to wait.
        unattended: What happens when nobody is there or time runs out: `"raise"`, or `"auto"`
            for the automatic answer. The default is `ASKFORMS_UNATTENDED`, else `"raise"`.
        remember: A key to store the answer under. It is returned at once the next time, while
            the form, its data and its files are unchanged.
        root: The folder that file names in `data` must stay in. Default: the working directory.
        to: The name, or the names, of who may answer in the inbox that `ASKFORMS_INBOX` names.
        notify: Who is told that the ask waits: Apprise addresses, or a function that gets a notice
            with `.title`, `.agent` and `.link`. The default is `ASKFORMS_NOTIFY`.

    Raises:
        FormError, DataError: The form or its data is broken. Nothing was shown.
        Declined, NobodyThere, AskTimeout: There is no answer.

    >>> from askforms import testing, ui
    >>> with testing.answering("verdict=approve"):
    ...     ask([ui.select("verdict", ["approve", "reject"])], title="Apply this patch?")
    {'verdict': 'approve'}
    """
    audience = Audience.of(to, notify)
    pending = open_ask(
        form, data, title=title, agent=agent, submit=submit, locale=locale, check=check, root=root
    )
    return wait_for(
        pending, timeout=timeout, unattended=unattended, remember=remember, audience=audience
    )


@overload
async def ask_async(  # type: ignore[overload-overlap]
    form: type[Model] | BaseForm[Model], data: object = None, **options: Unpack[AskOptions]
) -> Model: ...
@overload
async def ask_async(
    form: FormLike, data: object = None, **options: Unpack[AskOptions]
) -> Answer: ...
@overload
async def ask_async(  # type: ignore[overload-overlap]
    form: Beside[Model], data: object = None, **options: Unpack[AskOptions]
) -> Model: ...
@overload
async def ask_async(
    form: Beside[Any], data: object = None, **options: Unpack[AskOptions]
) -> Any: ...
@overload
async def ask_async(
    form: ModelLike, data: object = None, **options: Unpack[AskOptions]
) -> Answer: ...
@short_traceback
async def ask_async(
    form: FormLike | ModelLike,
    data: object = None,
    *,
    title: str | None = None,
    agent: str | None = None,
    submit: str | None = None,
    locale: str | None = None,
    check: Check | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    remember: str | None = None,
    root: Folder | None = None,
    to: To | None = None,
    notify: Notify | None = None,
) -> Any:
    """Like `ask`, but other tasks keep running. Cancelling the task closes the form.

    >>> import asyncio
    >>> from askforms import testing, ui
    >>> with testing.answering({"name": "sales-raw"}):
    ...     asyncio.run(ask_async([ui.text("name")]))
    {'name': 'sales-raw'}
    """
    audience = Audience.of(to, notify)
    pending = open_ask(
        form, data, title=title, agent=agent, submit=submit, locale=locale, check=check, root=root
    )
    return await wait_for_async(
        pending, timeout=timeout, unattended=unattended, remember=remember, audience=audience
    )


@short_traceback
def wait_for(
    pending: Pending,
    *,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    remember: str | None = None,
    audience: Audience | None = ANYONE,
) -> Any:
    """Take an opened ask to a surface and return its result. The ask is over afterwards.

    With no `audience` it goes to no inbox, and sends no notice.
    """
    with _lifetime(pending):
        _set_terms(pending, timeout, unattended, remember)
        with_inbox(choose_surface(), pending, audience).wait(pending)
    return pending.result()


@short_traceback
async def wait_for_async(
    pending: Pending,
    *,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    remember: str | None = None,
    audience: Audience | None = ANYONE,
) -> Any:
    """`wait_for`, without blocking the event loop."""
    with _lifetime(pending):
        _set_terms(pending, timeout, unattended, remember)
        await with_inbox(choose_surface(), pending, audience).wait_async(pending)
    return pending.result()


@contextlib.contextmanager
def _lifetime(pending: Pending) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        pending.close(error)
        if pending.answer is not None:
            attach_answer(error, pending.answer)
        raise
    finally:
        pending.close()
        # Another thread may still be storing the answer, or reading a file for the receipt.
        pending.join()
        pending.ask.discard()


def _set_terms(
    pending: Pending, timeout: float | None, unattended: str | None, remember: str | None
) -> None:
    pending.auto = allows_auto(unattended)
    pending.limit(seconds_of(timeout))
    if remember is not None:
        from askforms.store import remember_answer

        remember_answer(pending, remember)


def seconds_of(timeout: object) -> float | None:
    """The argument `timeout`, checked."""
    if timeout is None or timeout == math.inf:
        return None
    if isinstance(timeout, bool) or not isinstance(timeout, Real) or not float(timeout) >= 0:
        raise ValueError(f"timeout must be a number of seconds, 0 or more, not {timeout!r}.")
    return float(timeout)
