"""What stays in the notebook once an ask has ended: small, static, and readable with no kernel."""

from askforms.core.messages.locales import speaking
from askforms.page.receipt.answers import answer_entries, question_entries
from askforms.page.receipt.endings import ending_of, values_of
from askforms.page.receipt.excerpts import shown_entries
from askforms.page.receipt.sheet import Sheet
from askforms.pending import Pending


def receipt(pending: Pending) -> dict[str, str]:
    """The receipt as `text/html` and `text/plain`. Call it before the ask's files are discarded."""
    locale = pending.ask.locale
    with speaking(locale._replace(isolates=locale.rtl)):
        return pending.own_receipt() if pending.own_receipt else _usual(pending)


def _usual(pending: Pending) -> dict[str, str]:
    ask, values = pending.ask, values_of(pending)
    sheet = Sheet(
        title=ask.title,
        agent=ask.agent,
        ending=ending_of(pending),
        shown=shown_entries(ask, values or {}),
        chosen=question_entries(ask) if values is None else answer_entries(ask, values),
    )
    return {"text/html": sheet.html(), "text/plain": sheet.text()}
