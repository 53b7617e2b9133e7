"""What a run leaves in the notebook: as small for a million items as for ten."""

import asyncio

from askforms.annotating.run import Run
from askforms.core.messages.hints import as_sentences
from askforms.core.messages.locales import spoken
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.page.receipt.lines import Line
from askforms.page.receipt.sheet import Ending, Sheet

_MOST_LABELS = 10
_PAUSES = (AskTimeout, Declined, NobodyThere, KeyboardInterrupt, asyncio.CancelledError)


def run_receipt(run: Run, error: BaseException | None) -> dict[str, str]:
    ledger, grouped = run.ledger, spoken().notation.grouped
    used = [(label, count) for label, count in ledger.labels.most_common() if count]
    counts = [f"{cut(label, 60)}: {grouped(count)}" for label, count in used[:_MOST_LABELS]]
    if rest := len(used[_MOST_LABELS:]):
        counts.append(say("more", count=rest).text())
    lines = [Line(say("labelling.labels").text(), [" · ".join(counts)])] if counts else []
    tallies = {
        say("labelling.skipped").text(): ledger.states["skipped"],
        say("labelling.flagged").text(): ledger.states["flagged"],
        say("labelling.outdated").text(): ledger.states["outdated"],
        say("labelling.not-saved").text(): len(ledger.unsaved),
    }
    lines += [Line(name, [grouped(count)]) for name, count in tallies.items() if count]
    sheet = Sheet(
        title=run.question, agent=run.agent, ending=_ending(run, error), shown=[], chosen=lines
    )
    return {"text/html": sheet.html(), "text/plain": sheet.text()}


def _ending(run: Run, error: BaseException | None) -> Ending:
    done, by = run.ledger.states["done"], cut(run.by, 60)
    progress = say("labelling.progress", done=done, total=len(run.items), by=by)
    if run.items.has_more:
        progress = say("labelling.progress.open", done=done, by=by)
    if error is not None and not isinstance(error, _PAUSES):
        return Ending(say("labelling.failed").text(), "bad", as_sentences(progress))
    if run.is_complete:
        return Ending(say("labelling.all-done").text(), "ok", as_sentences(progress))
    detail = say("sentences", sentences=(progress, say("labelling.resume"))).text()
    return Ending(say("labelling.paused").text(), "info", detail)
