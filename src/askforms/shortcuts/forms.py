"""The form that each shortcut compiles to.

A remembered answer knows its question by these functions' names and arguments. So rename none, and
give a new parameter a default. `titled` says that the caller gave a title beside the question.
"""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from askforms.authoring.builders.choices import ChoiceList, Tone, read_choices, several
from askforms.authoring.builders.displays import callout
from askforms.authoring.builders.galleries import gallery_item
from askforms.authoring.builders.row_inputs import picks, rank_item, table_item, verdict_schema
from askforms.authoring.builders.rows import OPAQUE_ROWS, as_frame, cards, read_rows
from askforms.authoring.compile import MAX_TITLE, compile_items
from askforms.authoring.definition import Compiled
from askforms.authoring.items import Bound, Call, Item, choice_of
from askforms.authoring.shapes import Shape, text_for
from askforms.authoring.values import foreign
from askforms.shortcuts.offers import Offer, Picked, Reviewed

Label = Callable[[Any], str] | None


class NothingToAsk(Exception):
    """There are no rows, so the result is known already."""

    def __init__(self, result: Any) -> None:
        self.result = result


def confirm(question: str, titled: bool, default: bool) -> Compiled:
    call = _call("confirm", "select", "answer", "Your answer", question)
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
    return _form(question, titled, item, Picked("answer", {"y": True, "n": False}))


def choose(
    question: str, titled: bool, options: Iterable[Any], many: bool, default: Any, label: Label
) -> Compiled:
    call = _call("choose", "select", "choice", "Your choice", question)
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
    return _form(question, titled, item, offer.shape("choice"))


def rank(question: str, titled: bool, options: Iterable[Any], label: Label) -> Compiled:
    call = _call("rank", "rank", "order", "Your order, from first to last", question)
    offer = Offer.of(call, options, label, pictures=False)
    item = rank_item(call, offer.rows, None, None, None)
    return _form(question, titled, item, offer.shape("order"))


def review(
    question: str,
    titled: bool,
    rows: Iterable[Any],
    verdicts: Iterable[Any],
    default: object,
    notes: bool,
    title_key: str | None,
    body_key: str | None,
    meta_key: str | None,
    tones: Mapping[Any, Tone] | None,
    into: tuple[str, str],
) -> Compiled:
    call = _call("review", "review-list", "verdicts", "Your verdicts", question)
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
    if not table.ids:
        raise NothingToAsk(shape.joined([]))
    return _form(question, titled, item, shape)


def _call(name: str, widget: str, field: str, label: str, question: str) -> Call:
    call = Call(widget, field, label, required=True, name=f"{name}(…)")
    if not isinstance(question, str) or not question.strip():
        raise call.error("the first argument is the question, as text")
    return call


def _form(question: str, titled: bool, item: Item, shape: Shape) -> Compiled:
    question, items = question.strip(), [item]
    title = question.partition("\n")[0].strip()
    if len(title.encode("utf-16-le", "surrogatepass")) > 2 * MAX_TITLE:
        title = title[: MAX_TITLE // 2 - 1].rstrip() + "…"
    if titled or not question.startswith(title):
        items.insert(0, callout(question))
    elif rest := question.removeprefix(title).strip():
        items.insert(0, callout(rest))
    return compile_items(items, title=title, shape=shape)
