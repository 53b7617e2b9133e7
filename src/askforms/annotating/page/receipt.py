"""What a run leaves in the notebook: as small for a million items as for ten."""

import asyncio

from askforms.annotating.run import Run
from askforms.core.messages.message import say
from askforms.core.values.text import cut
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.page.receipt.lines import Line
from askforms.page.receipt.sheet import Ending, Sheet

_MOST_LABELS = 10
_PAUSES = (AskTimeout, Declined, NobodyThere, KeyboardInterrupt, asyncio.CancelledError)


def run_receipt(run: Run, error: BaseException | None) -> dict[str, str]:
    ledger = run.ledger
    used = [(label, count) for label, count in ledger.labels.most_common() if count]
    counts = [f"{cut(label, 60)}: {count:,}" for label, count in used[:_MOST_LABELS]]
    if rest := len(used[_MOST_LABELS:]):
        counts.append(say("more", count=rest).text())
    lines = [Line(say("labelling.labels").text(), [" · ".join(counts)])] if counts else []
    tallies = {
        say("labelling.skipped").text(): ledger.states["skipped"],
        say("labelling.flagged").text(): ledger.states["flagged"],
        say("labelling.outdated").text(): ledger.states["outdated"],
        say("labelling.not-saved").text(): len(ledger.unsaved),
    }
    lines += [Line(name, [f"{count:,}"]) for name, count in tallies.items() if count]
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
        return Ending(say("labelling.failed").text(), "bad", f"{progress.text()}.")
    if run.is_complete:
        return Ending(say("labelling.all-done").text(), "ok", f"{progress.text()}.")
    detail = f"{progress.text()}. {say('labelling.resume').text()}"
    return Ending(say("labelling.paused").text(), "info", detail)
