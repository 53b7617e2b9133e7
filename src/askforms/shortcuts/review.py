"""`review`: a verdict on each row."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict, Unpack, overload

from askforms.asking import AskOptions
from askforms.authoring.builders.cards import Places
from askforms.authoring.builders.choices import Tone, read_choices
from askforms.authoring.builders.reviews import review_item
from askforms.authoring.builders.row_ids import REVIEWED, aligned, with_short_ids
from askforms.authoring.builders.rows import as_frame, read_rows
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Call, choice_of
from askforms.authoring.shapes import text_for
from askforms.authoring.values import foreign
from askforms.authoring.values.plain import is_missing
from askforms.core import v1
from askforms.shortcuts.frames import Frame, Series
from askforms.shortcuts.picked import Reviewed
from askforms.shortcuts.question import ask_question, form_of, question_form, shortcut_call
from askforms.tracebacks import short_traceback


class _Own(TypedDict, total=False):
    verdicts: Iterable[Any]
    default: object
    notes: bool
    title_key: str | None
    body_key: str | None
    meta_key: str | None
    columns: Iterable[str] | None
    tones: Mapping[Any, Tone] | None
    into: Sequence[str]


class _Keywords(_Own, AskOptions): ...


class _NothingToAsk(Exception):
    """There are no rows, so the result is known already."""

    def __init__(self, result: Any) -> None:
        self.result = result


# Frames and Series can be iterated too, which is why they come first.
@overload
def review(question: str, rows: Series[Frame], **options: Unpack[_Keywords]) -> Frame: ...
@overload
def review(question: str, rows: Frame, **options: Unpack[_Keywords]) -> Frame: ...
@overload
def review(
    question: str, rows: Iterable[Any], **options: Unpack[_Keywords]
) -> list[dict[str, Any]]: ...
@short_traceback
def review(
    question: str,
    rows: Any,
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    default: object = None,
    notes: bool = True,
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    columns: Iterable[str] | None = None,
    tones: Mapping[Any, Tone] | None = None,
    into: Sequence[str] = ("verdict", "note"),
    **options: Unpack[AskOptions],
) -> Any:
    """Ask for a verdict on each row, and return the verdicts in the order of the rows.

    A DataFrame comes back as a copy with the columns `into` added, whatever its index. Other rows
    give a list of `{"id", "verdict", "note"}`. The rest is as for `ui.review_list`.

    >>> from askforms import testing
    >>> with testing.answering("a:keep, b:drop:a duplicate"):
    ...     review("Keep these?", {"a": "Roof", "b": "Roof"}, verdicts=["keep", "drop"])[1]
    {'id': 'b', 'verdict': 'drop', 'note': 'a duplicate'}
    """
    try:
        return ask_question(
            _form,
            options,
            question,
            rows=rows,
            verdicts=verdicts,
            default=default,
            notes=notes,
            title_key=title_key,
            body_key=body_key,
            meta_key=meta_key,
            tones=tones,
            into=into,
            columns=columns,
        )
    except _NothingToAsk as nothing:
        return nothing.result


@form_of("review")
def _form(
    question: str,
    titled: bool,
    rows: Any,
    verdicts: Iterable[Any],
    default: object,
    notes: bool,
    title_key: str | None,
    body_key: str | None,
    meta_key: str | None,
    tones: Mapping[Any, Tone] | None,
    into: object,
    columns: Iterable[str] | None = None,
) -> Compiled:
    call = shortcut_call("review", "review-list", "verdicts", "label.verdicts", question)
    source = as_frame(rows)
    frame = source if foreign.is_frame(source) else None
    added = _new_columns(call, into, notes, frame)
    table = with_short_ids(read_rows(call, source, strict=False), REVIEWED)
    if not (isinstance(verdicts, Mapping) or foreign.is_array(verdicts)):
        verdicts = call.listed("verdicts", verdicts)
    choices = read_choices(call, verdicts, "verdicts").as_text()
    start = aligned(call, "default", default, source, table)
    places = Places(title_key, body_key, meta_key, columns)
    item = review_item(call, table, places, choices, start, notes, tones=tones)
    offered = dict(zip(map(str, choices.values), choices.objects or choices.values, strict=True))
    if v1.active() and type(verdicts) is list and any(map(is_missing, verdicts)):
        # A stored verdict may be a position among today's, which have None too.
        offered = {str(text_for(choice_of(v), choices.stands_for)): v for v in verdicts}
    ids = {"verdicts": table.long_ids}
    shape = Reviewed({"verdicts": offered}, ids, rows=table, frame=frame, columns=added)
    if not table.ids:
        raise _NothingToAsk(shape.joined([]))
    return question_form(question, titled, item, shape)


def _new_columns(call: Call, into: Any, notes: bool, frame: Any) -> tuple[str, ...]:
    """The names for the verdicts and any notes, once it is sure that neither overwrites a thing."""
    fix = 'into=("decision", "remark")'
    names = () if isinstance(into, str | bytes) or not isinstance(into, Sequence) else tuple(into)
    if len(names) not in (2, 1 + bool(notes)) or not all(isinstance(n, str) for n in names):
        raise call.error(
            f"into must be two names, for the verdicts and the notes, as in {fix}, "
            f"and not {into!r}. With notes=False, a tuple of one will do"
        )
    names = names[: 1 + bool(notes)]
    if len(set(names)) < len(names):
        raise call.error(
            f"into names {names[0]!r} twice. Give the notes their own name, as in {fix}"
        )
    if frame is None and "id" in names:
        raise call.error(f"into names 'id', under which each row's id comes back. Use {fix}")
    if frame is not None and (taken := [name for name in names if name in frame.columns]):
        raise call.error(
            f"the frame already has a column {taken[0]!r}. Drop it, or name the new columns "
            f"with {fix}"
        )
    return names
