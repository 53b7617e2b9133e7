"""The contents of a receipt, and how they are written as HTML and as plain text.

The HTML uses only inline styles that JupyterLab's sanitiser keeps. It takes its text colour from
the page and its lines are a translucent grey, so it suits any theme without knowing which.
"""

import re
from dataclasses import dataclass
from html import escape
from typing import Literal

from askforms.core.messages.locales import END, ENGLISH, ISOLATE, spoken
from askforms.core.messages.message import say
from askforms.core.render.escape import escape_controls
from askforms.core.values.formulas import cut_label
from askforms.core.values.widths import padded, width_of
from askforms.page.receipt.formulas import with_maths
from askforms.page.receipt.lines import Line

Tone = Literal["ok", "info", "warn", "bad", "plain"]

LONGEST_LABEL = 120
_LABEL_WIDTH = 28
_TONES = {
    "ok": "#1a7f45",
    "info": "#2563b8",
    "warn": "#96600a",
    "bad": "#bb3a32",
    "plain": "#667",
}
_LINE = "1px solid rgba(128,128,128,0.3)"
_MONO = "font-family:monospace;font-size:12px"
_UNMARKED = str.maketrans("", "", ISOLATE + END)
_PARAMETER = re.compile(f"{ISOLATE}([^{ISOLATE}{END}]*){END}")
_DEEPEST = 4
_FAINT = "opacity:0.75"
_LTR = " dir='ltr'"


@dataclass(frozen=True)
class Ending:
    """A word for how the ask ended, a sentence on it, and code that the sentence leads to."""

    word: str
    tone: Tone
    detail: str = ""
    code: str = ""
    #: What a tally of several asks calls it, if not `word`: "3 automatic".
    tally: str = ""


@dataclass(frozen=True, kw_only=True)
class Sheet:
    title: str
    agent: str | None
    ending: Ending
    shown: list[Line]
    chosen: list[Line]
    #: In pixels, where the title is to be larger than the rest.
    title_size: int | None = None

    def text(self) -> str:
        agent = f" ({_asked_by(_label(self.agent))})" if self.agent else ""
        lines = [f"{self.ending.word}: {_label(self.title)}{agent}"]
        if self.ending.detail:
            lines += f"{self.ending.detail} {self.ending.code}".strip().split("\n")
        entries = [(_label(entry.label), entry) for entry in [*self.shown, *self.chosen]]
        width = max((n for name, _ in entries if (n := width_of(name)) <= _LABEL_WIDTH), default=0)
        for name, entry in entries:
            if width_of(name) > width:
                lines.append(f"  {name}")
            for index, line in enumerate([*entry.lines, *filter(None, [entry.more])]):
                lead = name if index == 0 and width_of(name) <= width else ""
                lines.append(f"  {padded(lead, width)}  {line}")
        return "\n".join(map(escape_controls, lines)).translate(_UNMARKED)

    def html(self) -> str:
        ending, locale = self.ending, spoken()
        agent = (
            f" <span style='{_FAINT}'>{_asked_by(_inline(self.agent))}</span>" if self.agent else ""
        )
        size = f";font-size:{self.title_size}px" if self.title_size else ""
        title = _prose(_label(self.title), self.title_size or 13)
        head = (
            "<div style='display:flex;flex-wrap:wrap;align-items:baseline;column-gap:8px'>"
            f"<span style='padding:1px 8px;border-radius:10px;font-size:12px;font-weight:600;"
            f"color:#fff;background-color:{_TONES[ending.tone]}'>{ending.word}</span> "
            f"<b style='min-width:0{size}'><bdi>{title}</bdi></b>{agent}</div>"
        )
        if ending.detail:
            style = _MONO + ";display:inline-block" * locale.rtl
            code = f" <span{_LTR * locale.rtl} style='{style}'>{_safe(ending.code)}</span>"
            code = code if ending.code else ""
            head += f"<div style='margin-top:6px'>{_isolated(_safe(ending.detail))}{code}</div>"
        sections = "".join(
            f"<div style='margin-top:8px;padding-top:6px;border-top:{_LINE}'>"
            f"{''.join(map(_row, entries))}</div>"
            for entries in (self.shown, self.chosen)
            if entries
        )
        language = f" lang='{locale.tag}' dir='{'rtl' if locale.rtl else 'ltr'}'"
        # MathJax 2 and 3 each have their own class for text that they must not typeset.
        return (
            "<div class='askforms-receipt tex2jax_ignore mathjax_ignore'"
            f"{'' if locale == ENGLISH else language} style='max-width:720px;"
            f"box-sizing:border-box;margin:4px 0;padding:10px 16px;border:{_LINE};"
            "border-radius:10px;font-size:13px;line-height:1.5;white-space:pre-wrap;"
            f"word-wrap:break-word;overflow:hidden'>{head}{sections}</div>"
        ).translate(_UNMARKED)


def _asked_by(agent: str) -> str:
    return say("receipt.asked-by", agent=agent).text()


def _isolated(html: str, *, mono: bool = False) -> str:
    """Among words that run from right to left, each line and parameter keeps its direction."""
    if not spoken().rtl:
        return html
    if mono:
        return f"<div{_LTR}>{html}</div>"
    return "\n".join(f"<bdi>{_with_bdi(line)}</bdi>" for line in html.split("\n"))


def _with_bdi(line: str) -> str:
    """A mark that a cut has parted from its other half stays, and is dropped at the end."""
    for _ in range(_DEEPEST):
        line = _PARAMETER.sub(r"<bdi>\1</bdi>", line)
    return line


def _label(text: str) -> str:
    return cut_label(" ".join(text.split()), LONGEST_LABEL)


def _safe(text: str) -> str:
    return escape("\n".join(map(escape_controls, text.split("\n"))))


def _prose(text: str, size: int = 13) -> str:
    return with_maths(text, [text], _safe, size=size)


def _inline(label: str) -> str:
    return f"<bdi>{_safe(_label(label))}</bdi>"


def _row(entry: Line) -> str:
    style = ";".join(["flex:3 1 220px;min-width:0", *[_MONO] * entry.mono, *[_FAINT] * entry.faint])
    pictures = "".join(
        f"<img src='{url}' alt='{_safe(name)}' style='max-width:160px;max-height:120px;"
        f"margin:4px 6px 0 0;border:{_LINE};border-radius:4px'>"
        for name, url in entry.pictures
    )
    name = _isolated(_prose(_label(entry.label)))
    label = f"<div style='flex:1 1 110px;min-width:0;{_FAINT}'>{name}</div>"
    text = "\n".join(entry.lines)
    lines = entry.html or _isolated(with_maths(text, entry.prose, _safe), mono=entry.mono)
    return (
        "<div style='display:flex;flex-wrap:wrap;column-gap:16px;padding:2px 0'>"
        f"{label if entry.label else ''}<div style='{style}'>{entry.figure}{lines}{_rest(entry)}"
        f"{f'<div>{pictures}</div>' if pictures else ''}</div></div>"
    )


def _rest(entry: Line) -> str:
    if not entry.rest:
        return ""
    if isinstance(entry.rest, str):
        rest = _isolated(with_maths(entry.rest, entry.prose, _safe), mono=entry.mono)
    else:
        rest = "".join(map(_row, entry.rest))
    style = f"cursor:pointer;font-family:sans-serif;font-size:12px;{_FAINT}"
    summary = entry.more or say("receipt.show-rest").text()
    return f"<details><summary style='{style}'>{summary}</summary>{rest}</details>"
