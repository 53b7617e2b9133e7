"""An agreement as HTML, with its styles inline and no colour that depends on the theme."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sized
from dataclasses import dataclass
from html import escape

from askforms.core.render.escape import one_line
from askforms.core.values.text import cut

MOST_LABELS = 15
MOST_PAIRS = 15

_FRAME = (
    "max-width:720px;box-sizing:border-box;margin:4px 0;padding:12px 16px;font-size:13px;"
    "border:1px solid rgba(128,128,128,0.3);border-radius:10px;overflow-x:auto"
)
_TABLE = "border-collapse:collapse;margin:12px 0 0;font-size:13px;table-layout:auto;color:inherit"
_CAPTION = "caption-side:top;text-align:left;opacity:0.75;padding:0 0 4px;color:inherit"
_CELL = "padding:6px 10px;border:1px solid rgba(128,128,128,0.3)"


@dataclass(frozen=True)
class Confusion:
    """How often each label met each other one on the same item."""

    #: Each label's text, in the order to show.
    names: Mapping[str, str]
    #: By the labels of two people, of whom the first is first by name.
    cells: Counter[tuple[str, str]]
    #: How many items each pair of people share.
    shared: Counter[tuple[str, str]]
    #: How many items more than one person labelled.
    items: int


def agreement_html(
    alpha: float,
    level: str,
    kappa: Mapping[tuple[str, str], float],
    disputed: Sized,
    confusion: Confusion,
) -> str:
    if not confusion.items:
        body = "No item has been labelled by two people yet."
    else:
        body = (
            f"<b style='font-size:20px'>{_figure(alpha)}</b> Krippendorff’s alpha ({level})"
            f"<div style='opacity:0.75'>Items labelled more than once: {confusion.items:,}. "
            f"Disputed: {len(disputed):,}.</div>{_matrix(confusion)}{_pairs(kappa, confusion)}"
        )
    return f"<div class='tex2jax_ignore mathjax_ignore' style='{_FRAME}'>{body}</div>"


def _matrix(confusion: Confusion) -> str:
    cells, used = confusion.cells, Counter[str]()
    for (first, second), number in cells.items():
        used[first] += number
        used[second] += number
    if len(confusion.shared) == 1:
        [people] = confusion.shared
        caption = "Rows: {}. Columns: {}.".format(*map(_text, people))
    else:  # Neither of a pair comes first, so each disagreement shows on both sides.
        cells = cells + Counter({(b, a): number for (a, b), number in cells.items() if a != b})
        caption = "Pairs of people who gave these two labels to one item."
    if len(used) > MOST_LABELS:
        caption += f" These are the commonest {MOST_LABELS} of {len(used):,} labels."
    commonest = dict(used.most_common(MOST_LABELS))
    names = {key: name for key, name in confusion.names.items() if key in commonest}
    most = max(cells.values())

    def cell(row: str, column: str) -> str:
        number, hue = cells[row, column], "26,127,69" if row == column else "214,110,20"
        shade = f"background-color:rgba({hue},{0.12 + 0.4 * number / most:.2f})"
        return _cell(f"{number:,}", shade if number else "opacity:0.5")

    rows = [
        [_heading(names[row], "row"), *(cell(row, column) for column in names)] for row in names
    ]
    return _table(
        caption, [[_cell(""), *(_heading(name, "col") for name in names.values())], *rows]
    )


def _pairs(kappa: Mapping[tuple[str, str], float], confusion: Confusion) -> str:
    lowest = heapq.nsmallest(MOST_PAIRS, kappa, key=lambda p: (math.isnan(kappa[p]), kappa[p]))
    caption = "Each pair of people."
    if len(kappa) > MOST_PAIRS:
        caption = f"The {MOST_PAIRS} of {len(kappa):,} pairs of people who agree least."
    rows = [
        [
            _heading(" and ".join(cut(name, 18) for name in people), "row"),
            _cell(f"{confusion.shared[people]:,}"),
            _cell(_figure(kappa[people])),
        ]
        for people in lowest
    ]
    top = [_heading(name, "col") for name in ("People", "Items", "Cohen’s kappa")]
    return _table(caption, [top, *rows])


def _table(caption: str, rows: list[list[str]]) -> str:
    body = "".join(f"<tr style='background:none'>{''.join(row)}</tr>" for row in rows)
    return f"<table style='{_TABLE}'><caption style='{_CAPTION}'>{caption}</caption>{body}</table>"


def _heading(text: str, scope: str) -> str:
    return f"<th scope='{scope}' style='{_CELL};text-align:left'>{_text(text)}</th>"


def _cell(html: str, style: str = "") -> str:
    return f"<td style='{_CELL};text-align:right;{style}'>{html}</td>"


def _text(text: str) -> str:
    return f"<bdi>{escape(one_line(cut(text, 41)))}</bdi>"


def _figure(value: float) -> str:
    return "undefined" if math.isnan(value) else f"{value:.2f}"
