"""A crowded inbox, against one with a single ask."""

import contextlib
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil

from askforms import ui
from benchmarks.results import Comparison, Samples, in_turns
from support.browser import chromium
from support.inbox import Inbox, fill_history, running_inbox

JOBS, ASKS_EACH, HISTORY = 100, 10, 100_000
CROWD = f"{JOBS * ASKS_EACH:,} asks from {JOBS} jobs, {HISTORY:,} in the history"
FORM = [ui.markdown("The **canary** has been green for an hour.\n\n" * 20), ui.text("note")]
#: Milliseconds from the start of the navigation to the frame that shows the list.
LISTED = """window.listed = new Promise(resolve => new MutationObserver((_, observer) => {
  if (!document.querySelector('#list li a')) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
}).observe(document, {childList: true, subtree: true}))"""


def inbox() -> Iterator[Comparison]:
    with _filled(JOBS, ASKS_EACH, HISTORY) as crowded, _filled(1, 1, 0) as quiet:
        servers = {"crowded": crowded, "quiet": quiet}
        with chromium() as browser:
            timed = in_turns({k: _opening(browser, one) for k, one in servers.items()}, rounds=20)
        work = f"The inbox's list opens in Chromium: {CROWD}"
        yield Comparison(work, timed["crowded"], "one ask", timed["quiet"], 2)

        timed = in_turns({k: _answering(one) for k, one in servers.items()}, rounds=200)
        work = "There, an answer reaches its job"
        yield Comparison(work, timed["crowded"], "one ask", timed["quiet"], 2)

        page = crowded.page()
        assert len(page.waiting()) == JOBS * ASKS_EACH
        assert all(page.history(query) for query in ("", "d", "ana staging", "build 77777"))
        used = Samples([psutil.Process(crowded.process.pid).memory_info().rss / 1e6], "MB")
        work = "There, the server's memory after those and four searches"
        yield Comparison(work, used, "the limit", Samples([200], "MB"), 1)


@contextlib.contextmanager
def _filled(jobs: int, asks_each: int, history: int) -> Iterator[Inbox]:
    """Each job is a connection of its own with real sessions, and all are in this process."""
    with tempfile.TemporaryDirectory() as folder:
        fill_history(data := Path(folder, "inbox"), history)
        with running_inbox(data) as server:
            for number in range(jobs):
                job = server.job()
                for turn in range(asks_each):
                    job.ask(FORM, title=f"Ship build {number}.{turn}?", timeout=86_400)
            yield server


def _opening(browser, server: Inbox) -> Callable[[], float]:
    page = browser.new_page()
    page.add_init_script(LISTED)
    page.goto(server.link)

    def measure() -> float:
        page.bring_to_front()
        page.goto(server.url)
        return page.evaluate("window.listed")

    return measure


def _answering(server: Inbox) -> Callable[[], float]:
    """Each answered ask is replaced, so that as many wait as before."""
    job, page = server.clients[0], server.page(server.invite("Ana"))

    def measure() -> float:
        ask = next(iter(job.sessions))
        page.open(ask)
        start = time.perf_counter()
        page.say(ask, "submit", answer={"note": "Go"})
        job.unread.append(job.expect("message", ask=ask))
        took = time.perf_counter() - start
        job.step("submit")
        assert job.sessions.pop(ask).pending.answer == {"note": "Go"}
        job.ask(FORM)
        page.unread.clear()
        return took * 1000

    return measure
