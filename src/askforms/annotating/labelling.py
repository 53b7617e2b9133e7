"""`annotate`: label many items, and stop at any time."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypedDict, Unpack, overload

from askforms.annotating.forms import Forms
from askforms.annotating.items import Items
from askforms.annotating.loop import ask_in_turn
from askforms.annotating.people import login_name, who
from askforms.annotating.results import work_of
from askforms.annotating.run import Run
from askforms.asking import Folder
from askforms.authoring.items import Item
from askforms.authoring.values.foreign import type_name
from askforms.checking import Check
from askforms.core.files.roots import real_path
from askforms.core.messages.locales import find_locale, speaking
from askforms.errors import Declined, NobodyThere
from askforms.shortcuts.frames import Frame
from askforms.store.location import check_key
from askforms.surfaces import Surface, has_page
from askforms.surfaces.select import choose_surface
from askforms.surfaces.terminal import TerminalSurface
from askforms.tracebacks import short_traceback

__all__ = ["annotate"]

FormOfItem = Iterable[Any] | Item | Callable[[Any], Iterable[Item] | Item]


class Options(TypedDict, total=False):
    id: Hashable | Callable[[Any], object] | None
    by: str | None
    into: str
    suggest: Callable[[Any], object] | None
    on_answer: Callable[[Any, dict[str, Any]], object] | None
    check: Check | None
    agent: str | None
    root: Folder | None
    locale: str | None


# A frame is iterable too, and the first overload is the one that is meant.
@overload
def annotate(
    question: str, items: Frame, form: FormOfItem, *, remember: str, **options: Unpack[Options]
) -> Frame: ...
@overload
def annotate(
    question: str,
    items: Iterable[Any] | Mapping[Any, Any],
    form: FormOfItem,
    *,
    remember: str,
    **options: Unpack[Options],
) -> list[dict[str, Any]]: ...
@short_traceback
def annotate(
    question: str,
    items: Any,
    form: FormOfItem,
    *,
    remember: str,
    id: Hashable | Callable[[Any], object] | None = None,
    by: str | None = None,
    into: str = "label",
    suggest: Callable[[Any], object] | None = None,
    on_answer: Callable[[Any, dict[str, Any]], object] | None = None,
    check: Check | None = None,
    agent: str | None = None,
    root: Folder | None = None,
    locale: str | None = None,
) -> Any:
    """Ask a person about each item. Every answer is stored at once, and a rerun resumes.

    It returns this person's work so far, also after Finish later or Stop: for a frame, a copy with
    a column for each field; otherwise a `{"id": ..., **values}` for each item that is done.

    Args:
        items: A frame, a sequence, a mapping or an iterator. A frame's row is passed on as a dict.
        form: Choices, which fill the field `into` under the item; or a function from an item to
            `ui` items.
        remember: The key that the answers are stored under.
        id: A column or a function. Default: a mapping's key, else a digest of the item's content.
        by: Who is answering. Default: the login name.
        suggest: A function from an item to starting values, such as a model's prediction.
        on_answer: Called with the item and its values after each is stored.
        check, agent, root, locale: As for `ask`.

    Raises:
        NobodyThere: Items are not done, and nobody can answer. Nothing is labelled automatically.
        OSError: The store cannot be used. The error's `.values` holds the work so far.

    >>> from askforms import forget, testing
    >>> mails = {"m1": "Win a prize!", "m2": "Lunch at one?"}
    >>> with testing.answering({"label": "spam"}, {"label": "fine"}):
    ...     annotate("Is this spam?", mails, ["spam", "fine"], remember="mails")
    [{'id': 'm1', 'label': 'spam'}, {'id': 'm2', 'label': 'fine'}]
    >>> forget("mails")
    """
    check_key(remember)
    _check_texts(question=question, into=into, **({} if by is None else {"by": by}))
    _check_functions(suggest=suggest, on_answer=on_answer, check=check)
    listed = Items(items, id)
    columns = () if listed.rows is None else listed.rows.names
    folder = real_path(os.curdir if root is None else root)
    language = find_locale(locale)
    forms = Forms(
        question, form, into=into, agent=agent, root=folder, columns=columns, locale=language
    )
    with contextlib.closing(forms):
        run = Run(
            question=question,
            agent=agent,
            key=remember,
            items=listed,
            forms=forms,
            suggest=suggest,
            on_answer=on_answer,
            check=check,
        )
        try:
            with speaking(language):
                _hold(run, choose_surface(), by)
        except NobodyThere as error:
            raise _nobody_there(run, error) from None
        finally:
            _save_or_raise(run)
            run.warn()
    return work_of(run)


def _hold(run: Run, surface: Surface, by: str | None) -> None:
    on_page = has_page(surface)
    try:
        name = who(may_ask=on_page) if by is None else by
    except Declined:
        return
    except NobodyThere:
        run.resume(login_name())
        if next(run.undone(), None) is None:
            return
        raise
    # Not under what follows: work that is only half read must not pass for all of it.
    run.resume(name)
    with contextlib.suppress(Declined, KeyboardInterrupt, asyncio.CancelledError):
        next(run.undone(), None)
        run.warn()
        if on_page:
            from askforms.annotating.page.waiting import hold_on_page

            hold_on_page(run, surface)
        elif isinstance(surface, TerminalSurface):
            from askforms.annotating.terminal import TerminalRun

            TerminalRun(run, surface).hold()
        else:
            ask_in_turn(run, surface)


def _save_or_raise(run: Run) -> None:
    try:
        run.save()
    except OSError as cause:
        error = OSError(
            f"remember={run.key!r}: {run.store.path} could not be written, so the latest answers "
            f"are not stored. {cause.strerror or cause}. ASKFORMS_ANSWERS can name another file. "
            "This error's .values holds all the work so far."
        )
        vars(error)["values"] = work_of(run)
        raise error from None


def _nobody_there(run: Run, cause: NobodyThere) -> NobodyThere:
    left = len(run.items) - run.ledger.states["done"]
    amount = "Items are" if run.items.has_more else f"{left:,} of {len(run.items):,} items are"
    error = NobodyThere(
        f"{cause.summary or 'Nobody can answer here: this host cannot wait for a form.'} {amount} "
        f"not labelled by {run.by!r}, and annotate labels nothing automatically. Run it in "
        f"JupyterLab or a terminal; or read the labels so far with load_answers({run.key!r}); or "
        "script it with askforms.testing.answering."
    )
    error.summary = cause.summary
    if run.others and not run.ledger.saved:
        names = ", ".join(map(repr, sorted(run.others)[:8]))
        error.add_note(f"The store has labels by {names}. To take one person's, pass by=.")
    return error


def _check_texts(**given: object) -> None:
    for name, value in given.items():
        if not isinstance(value, str):
            raise TypeError(f"annotate: {name} must be text, and not a {type_name(value)}.")
        if not value.strip():
            raise ValueError(f"annotate: {name} must not be blank.")


def _check_functions(**given: object) -> None:
    for name, value in given.items():
        if value is not None and not callable(value):
            raise TypeError(f"annotate: {name} must be a function, and not a {type_name(value)}.")
