"""What a poll leaves in the notebook: charts of plain HTML, large enough for a projector.

As in any receipt, its styles are those that JupyterLab's sanitiser keeps, and suit any theme.
"""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from askforms.core import is_input, walk
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.render.escape import escape_controls
from askforms.core.values.formulas import cut_label
from askforms.core.values.widths import padded, width_of
from askforms.page.receipt.endings import ending_of
from askforms.page.receipt.excerpts import shown_entries
from askforms.page.receipt.formulas import with_maths
from askforms.page.receipt.lines import Line, headings, under
from askforms.page.receipt.sheet import Ending, Sheet
from askforms.pending import Pending
from askforms.teaching.polls.ballot import Ballot
from askforms.teaching.polls.charts import Bar, Chart, chart_of

#: The rows that show at first, those that a receipt keeps, and the characters of each.
_SHOWN, _KEPT, _LONGEST = 24, 500, 500
_TEXT_LABEL, _TEXT_BAR = 32, 24
#: In pixels: the text, about one of its characters, and the column of labels at most.
_SIZE, _CHARACTER, _WIDEST_LABEL = 20, 11, 260
_GREY = "rgba(128,128,128,0.16)"


def poll_receipt(ballot: Ballot, votes: Sequence[Pending], board: Pending) -> dict[str, str]:
    counted = say("poll.votes", count=len(votes)).text()
    ending = Ending(say("poll.closed").text(), "ok" if votes else "plain", counted)
    if board.recalled is not None:
        ending = ending_of(board)
        ending = replace(ending, detail=f"{counted} · {ending.detail}")
    return _receipt(ballot, ending, _charts(ballot, votes))


def blank_receipt(ballot: Ballot) -> dict[str, str]:
    """The question and its choices, for a notebook that is being published."""
    charts = [
        Chart(one.label, [replace(bar, length=None, figure="") for bar in one.bars])
        for one in _charts(ballot, [])
    ]
    ending = Ending(say("poll.blank").text(), "info", say("poll.blank.why").text())
    return _receipt(ballot, ending, charts)


def _charts(ballot: Ballot, votes: Sequence[Pending]) -> list[Chart]:
    ask, charts = ballot.ask, []
    for (_, item, _), title in zip(walk(ask.layout), headings(ask.layout), strict=True):
        if is_input(item):
            entry = ask.inputs[item["field"]]
            given = (vote.answer.get(entry.field) for vote in votes if vote.answer is not None)
            values = [value for value in given if value is not None]
            chart = chart_of(entry, "" if ballot.is_plain else under(title, entry.label), values)
            if len(values) < len(votes):
                some = say("poll.votes", count=len(values)).text()
                chart = replace(chart, caption=" · ".join(filter(None, [some, chart.caption])))
            if len(chart.bars) > _SHOWN and chart.bars[0].length is not None:
                chart = replace(chart, bars=sorted(chart.bars, key=lambda bar: -(bar.length or 0)))
            charts.append(chart)
    return charts


def _receipt(ballot: Ballot, ending: Ending, charts: list[Chart]) -> dict[str, str]:
    ask = ballot.ask
    sheet = Sheet(
        title=ask.title,
        agent=None,
        ending=ending,
        shown=shown_entries(ask, {}),
        chosen=[Line("", [], figure=_html(chart)) for chart in charts],
        title_size=_SIZE + 2,
    )
    lines = [replace(sheet, chosen=[]).text(), *(line for one in charts for line in _text(one))]
    return {"text/html": sheet.html(), "text/plain": "\n".join(lines)}


def _html(chart: Chart) -> str:
    longest = max((width_of(bar.label) for bar in chart.bars[:_KEPT]), default=0)
    room = min(longest * _CHARACTER + _CHARACTER, _WIDEST_LABEL)
    rows = [_row(bar, room) for bar in chart.bars[:_KEPT]]
    if dropped := len(chart.bars[_KEPT:]):
        rows.append(f"<div>{say('receipt.last-dropped', count=dropped).text()}</div>")
    if rest := "".join(rows[_SHOWN:]):
        more = say("more.and", count=len(chart.bars) - _SHOWN).text()
        rest = f"<details><summary style='cursor:pointer'>{more}</summary>{rest}</details>"
    label = f"<b>{_words(chart.label, is_own=True)}</b> " if chart.label else ""
    caption = f"<span style='font-size:15px;opacity:0.75'>{_safe(chart.caption)}</span>"
    return (
        f"<div style='font-size:{_SIZE}px;line-height:1.3;padding:6px 0'>"
        "<div style='display:flex;flex-wrap:wrap;align-items:baseline;column-gap:12px'>"
        f"{label}{caption if chart.caption else ''}</div>{''.join(rows[:_SHOWN])}{rest}</div>"
    )


def _row(bar: Bar, room: int) -> str:
    words, figure = _words(bar.label, is_own=bar.is_own), f"<b>{bar.figure}</b>"
    if bar.length is None:
        return (
            "<div style='display:inline-block;box-sizing:border-box;max-width:100%;"
            f"vertical-align:top;margin:6px 6px 0 0;padding:4px 12px;border-radius:6px;"
            f"background-color:{_GREY}'>{words}{f' {figure}' if bar.figure else ''}</div>"
        )
    end = "left" if spoken().rtl else "right"
    aside = (
        f"<div style='width:56px;text-align:{end};font-size:15px;opacity:0.75'>{bar.aside}</div>"
    )
    return (
        "<div style='display:flex;flex-wrap:wrap;align-items:center;column-gap:12px;"
        "margin-top:8px'>"
        f"<div style='flex:1 1 {room}px;min-width:0'>{words}</div>"
        "<div style='flex:99 1 240px;min-width:0;display:flex;align-items:center'>"
        f"<div style='flex:1 1 0px;border-radius:4px;background-color:{_GREY}'>"
        f"<div style='width:{bar.length:.1%};height:26px;border-radius:4px;"
        "background-color:#3584e4'></div></div>"
        f"<div style='width:56px;text-align:{end};white-space:nowrap'>{figure}</div>"
        f"{aside}</div></div>"
    )


def _words(text: str, *, is_own: bool) -> str:
    text = cut_label(text, _LONGEST)
    direction = " dir='ltr'" * (not any(map(str.isalpha, text)))  # as in "< 10"
    inner = with_maths(text, [text] * is_own, _safe, size=_SIZE)
    return f"<span{direction}><bdi>{inner}</bdi></span>"


def _safe(text: str) -> str:
    return escape(escape_controls(text))


def _text(chart: Chart) -> list[str]:
    bars = chart.bars[:_SHOWN]
    labels = [cut_label(" ".join(bar.label.split()), _LONGEST) for bar in bars]
    width = min(max(map(width_of, labels), default=0), _TEXT_LABEL)
    heading = " · ".join(filter(None, [" ".join(chart.label.split()), chart.caption]))
    lines = [heading] if heading else []
    for label, bar in zip(labels, bars, strict=True):
        if bar.length is None:
            lines.append(f"  {label}  {bar.figure}".rstrip())
        else:
            drawn = ("█" * round(bar.length * _TEXT_BAR)).ljust(_TEXT_BAR, "·")
            lines.append(
                f"  {padded(label, width)}  {drawn} {bar.figure:>4} {bar.aside:>4}".rstrip()
            )
    if more := len(chart.bars) - len(bars):
        lines.append(f"  {say('more.trailing', count=more).text()}")
    return list(map(escape_controls, lines))
