"""What an emptied queue leaves: a tally, and a line for each ask that opens to its receipt."""

import collections
from dataclasses import dataclass
from html import escape

from askforms.core.messages.locales import ENGLISH, Locale, speaking
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.page.receipt import receipt
from askforms.page.receipt.answers import answer_entries
from askforms.page.receipt.endings import ending_of
from askforms.pending import Pending

#: The lines in view. The rest are folded away.
SHOWN = 8
_CARD = (
    "max-width:720px;box-sizing:border-box;margin:4px 0;padding:10px 16px;font-size:13px;"
    "line-height:1.5;border:1px solid rgba(128,128,128,0.3);border-radius:10px"
)
_LINE = "padding:3px 0;cursor:pointer;white-space:nowrap;overflow:hidden;text-overflow:ellipsis"


@dataclass(frozen=True)
class _Entry:
    ending: str
    html: str
    text: str
    locale: Locale


class QueueSummary:
    def __init__(self) -> None:
        self._entries: dict[int, _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, number: int, pending: Pending, detail: str) -> None:
        """Keep the receipt now, while the ask's files are still there."""
        with speaking(locale := pending.ask.locale):
            whole, ending = receipt(pending), ending_of(pending)
            outcome = " · ".join(filter(None, (_outcome(pending, ending.word), detail)))
        line = (
            f"<span style='opacity:0.75'>{number}.</span> <b>{_inline(pending.ask.title, 50)}</b> "
            f"<span style='opacity:0.75'>·</span> {_inline(outcome, 160)}"
        )
        html = _folded(line, whole["text/html"])
        self._entries[number] = _Entry(
            ending.tally or ending.word.lower(), html, f"{number}. {whole['text/plain']}", locale
        )

    def bundle(self) -> dict[str, str]:
        entries = [self._entries[number] for number in sorted(self._entries)]
        counts = collections.Counter(entry.ending for entry in entries).most_common()
        locale = entries[0].locale if entries else ENGLISH
        parts = tuple(say("queue.ending", count=n, ending=word) for word, n in counts)
        tally = say("queue.tally", count=len(entries), parts=parts).text(locale)
        direction = " dir='rtl'" * locale.rtl
        lines = "".join(entry.html for entry in entries[:SHOWN])
        if rest := entries[SHOWN:]:
            lines += _folded(
                say("more.and", count=len(rest)).text(locale), "".join(entry.html for entry in rest)
            )
        return {
            "text/html": f"<div class='askforms-record tex2jax_ignore mathjax_ignore'{direction} "
            f"style='{_CARD}'><div style='margin-bottom:4px'><b>{tally}</b></div>{lines}</div>",
            "text/plain": "\n".join([tally, *(entry.text for entry in entries)]),
        }


def _outcome(pending: Pending, ending: str) -> str:
    if pending.answer is None:
        return ending
    entries = answer_entries(pending.ask, pending.answer)
    values = ", ".join(entry.lines[0] for entry in entries if entry.lines and not entry.faint)
    if not values:
        return ending
    return values if pending.answer.source == "person" else f"{ending}: {values}"


def _inline(text: str, length: int) -> str:
    return f"<bdi>{escape(cut(' '.join(text.split()), length))}</bdi>"


def _folded(line: str, html: str) -> str:
    return f"<details><summary style='{_LINE}'>{line}</summary>{html}</details>"
