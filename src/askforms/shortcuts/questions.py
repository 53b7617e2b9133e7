"""`confirm`, `choose`, `rank` and `review`: the commonest asks, in one call each."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeVar, Unpack, overload

from askforms.asking import AskOptions, ask
from askforms.authoring.builders.choices import ChoiceList, Tone, read_choices, several
from askforms.authoring.builders.displays import callout
from askforms.authoring.builders.galleries import gallery_item
from askforms.authoring.builders.row_inputs import picks, rank_item, table_item, verdict_schema
from askforms.authoring.builders.rows import OPAQUE_ROWS, as_frame, cards, read_rows
from askforms.authoring.compile import MAX_TITLE, compile_items
from askforms.authoring.items import Bound, Call, Item, choice_of
from askforms.authoring.shapes import Shape, text_for
from askforms.authoring.values import foreign
from askforms.shortcuts.offers import Offer, Picked, Reviewed

T = TypeVar("T")


def confirm(question: str, *, default: bool = False, **options: Unpack[AskOptions]) -> bool:
    """Ask for a yes or a no. Neither is preselected.

    `default` is only the automatic answer, for `unattended="auto"`.

    >>> from askforms import testing
    >>> with testing.answering("yes"):
    ...     confirm("Delete 3 old checkpoints?")
    True
    """
    call = _call("confirm", "select", "answer", "Your answer", question, options)
    if not isinstance(default, bool):
        raise call.error("default must be True or False")
    # The rows give the order on screen, and the first of `enum` is the automatic answer.
    rows = [{"id": "y", "label": "Yes"}, {"id": "n", "label": "No"}]
    item = call.item(
        {"type": "string", "enum": ["y", "n"] if default else ["n", "y"]},
        bound={"from": Bound(rows, OPAQUE_ROWS)},
        style="segmented",
        tones={"y": "ok", "n": "bad"},
    )
    return bool(_ask(question, item, Picked("answer", {"y": True, "n": False}), options))


@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[False] = False,
    default: T | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> T: ...
@overload
def choose(
    question: str,
    options: Iterable[T],
    *,
    many: Literal[True],
    default: Iterable[T] | None = None,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]: ...
def choose(
    question: str,
    options: Iterable[Any],
    *,
    many: bool = False,
    default: Any = None,
    label: Callable[[Any], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> Any:
    """Ask for one of `options`, and return that very object. With `many=True`, a list of them.

    Figures and images are shown as a gallery, and rows as a table. Of a mapping the key comes
    back, and of a DataFrame the row, or a frame of rows. `label` says what to call an option.

    >>> from askforms import testing
    >>> with testing.answering("16"):
    ...     choose("Which batch size?", [8, 16, 32])
    16
    """
    call = _call("choose", "select", "choice", "Your choice", question, keywords)
    offer = Offer.of(call, options, label)
    chosen = None if default is None else offer.ids_of(call, default if many else [default])
    start = chosen if many or chosen is None else chosen[0]
    if offer.kind == "list":
        rows = offer.rows
        choices = ChoiceList([*rows.ids], [str(row["title"]) for row in rows.cells], [])
        call = dataclasses.replace(call, widget="multiselect" if many else "select")
        schema = choices.schema()
        schema = several(call, schema, 0, None, chosen) if many else schema | {"default": start}
        item = call.item(schema, **choices.keys(call, labels=None))
    else:
        call = dataclasses.replace(call, widget=offer.kind)
        schema = picks(call, offer.rows, many, start, 0 if many else None, None)
        if offer.kind == "gallery":
            item = gallery_item(call, offer.rows, schema)
        else:
            item = table_item(call, offer.rows, schema, None)
    return _ask(question, item, offer.shape("choice"), keywords)


def rank(
    question: str,
    options: Iterable[T],
    *,
    label: Callable[[T], str] | None = None,
    **keywords: Unpack[AskOptions],
) -> list[T]:
    """Ask for `options` to be put in order, and return them so. A DataFrame comes back as one.

    >>> from askforms import testing
    >>> with testing.answering("cost, quality"):
    ...     rank("What matters most?", ["speed", "cost", "quality"])
    ['cost', 'quality', 'speed']
    """
    call = _call("rank", "rank", "order", "Your order, from first to last", question, keywords)
    offer = Offer.of(call, options, label, pictures=False)
    item = rank_item(call, offer.rows, None, None, None)
    ranked: list[T] = _ask(question, item, offer.shape("order"), keywords)
    return ranked


def review(
    question: str,
    rows: Iterable[Any],
    *,
    verdicts: Iterable[Any] = ("approve", "reject"),
    default: object = None,
    notes: bool = True,
    title_key: str | None = None,
    body_key: str | None = None,
    meta_key: str | None = None,
    tones: Mapping[Any, Tone] | None = None,
    into: tuple[str, str] = ("verdict", "note"),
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
    call = _call("review", "review-list", "verdicts", "Your verdicts", question, options)
    source = as_frame(rows)
    frame = source if foreign.is_frame(source) else None
    added = into if notes else into[:1]
    if frame is not None and (taken := [name for name in added if name in frame.columns]):
        raise call.error(
            f"the frame already has a column {taken[0]!r}. Drop it, or name the new columns "
            'with into=("decision", "remark")'
        )
    table = read_rows(call, source, strict=False)
    offered = verdicts if isinstance(verdicts, Mapping) else call.listed("verdicts", verdicts)
    choices = read_choices(call, offered, "verdicts").as_text()
    item = call.item(
        verdict_schema(call, table, choices, default, notes),
        bound={"bind": Bound(cards(call, table, title_key, body_key, meta_key), OPAQUE_ROWS)},
        **choices.keys(call, labels=None, tones=choices.usual_tones() if tones is None else tones),
    )
    objects = {str(text_for(choice_of(v), choices.stands_for)): v for v in offered}
    shape = Reviewed({"verdicts": objects}, table, frame, added)
    if not table.ids:  # nothing to ask about
        return shape.joined([])
    return _ask(question, item, shape, options)


def _call(
    name: str, widget: str, field: str, label: str, question: str, options: AskOptions
) -> Call:
    call = Call(widget, field, label, required=True, name=f"{name}(…)")
    if not isinstance(question, str) or not question.strip():
        raise call.error("the first argument is the question, as text")
    if strangers := options.keys() - AskOptions.__annotations__.keys():
        raise TypeError(f"{name}() got an unexpected keyword argument {min(strangers)!r}")
    return call


def _ask(question: str, item: Item, shape: Shape, options: AskOptions) -> Any:
    question, items = question.strip(), [item]
    title = question.partition("\n")[0].strip()
    if len(title.encode("utf-16-le", "surrogatepass")) > 2 * MAX_TITLE:
        title = title[: MAX_TITLE // 2 - 1].rstrip() + "…"
    if options.get("title") or not question.startswith(title):
        items.insert(0, callout(question))
    elif rest := question.removeprefix(title).strip():
        items.insert(0, callout(rest))
    return ask(compile_items(items, title=title, shape=shape), **options)
