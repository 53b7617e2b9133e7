"""A poll in JupyterLab with a full room, against one with a single voter."""

import bisect
import contextlib
import time
from collections.abc import Iterator

import httpx

from benchmarks.results import Comparison, Samples
from benchmarks.session import new_notebooks
from support.notebook import Notebook
from support.polls import Voter

VOTERS, SECONDS, LONE_POLLS = 300, 10, 15
POLL = "votes = poll('Up or down?', ['up', 'down'])"
#: Collects each count that is painted, with the time of day.
WATCH = """count => {
  const painted = window.painted = [];
  new MutationObserver(async () => {
    await bench.frame();
    const shown = Number(count.querySelector("b").textContent);
    painted.push([shown, performance.timeOrigin + await bench.afterPaint()]);
  }).observe(count, { characterData: true, childList: true, subtree: true });
}"""


def polling() -> Iterator[Comparison]:
    with new_notebooks() as new_notebook, new_notebook(setup="from askforms import poll") as nb:
        _hold(nb, 1)
        lone = [_hold(nb, 1)[0][0] for _ in range(LONE_POLLS)]
        crowded, seconds, returned = _hold(nb, VOTERS)
    work = f"A vote is painted in the count, while {VOTERS} voters come in {SECONDS} s"
    yield Comparison(work, Samples(crowded), "one voter", Samples(lone), 2)
    work = "There, from the first voter to the last count"
    yield Comparison(work, Samples([seconds], "s"), "the limit", Samples([SECONDS], "s"), 1)
    work = "There, the votes sent"
    yield Comparison(work, Samples([VOTERS], "votes"), "returned", Samples([returned], "votes"), 1)


def _hold(nb: Notebook, voters: int) -> tuple[list[float], float, int]:
    """Each vote's milliseconds until it is painted, the seconds for all, and the votes returned."""
    nb.start(POLL)
    link = nb.form().get_by_role("link").get_attribute("href")
    nb.page.locator(".poll-count").evaluate(WATCH)
    nb.page.wait_for_timeout(500)
    sent = []
    with contextlib.ExitStack() as room, httpx.Client(trust_env=False) as web:
        start = time.time()
        for number in range(voters):
            time.sleep(max(0, start + number * 0.9 * SECONDS / voters - time.time()))
            script = web.get(link).text.split('type="module" src="')[1].split('"')[0]
            with web.stream("GET", httpx.URL(link).join(script)) as response:
                assert sum(map(len, response.iter_raw()))
            voter = room.enter_context(Voter(link))
            sent.append(time.time() * 1000)
            voter.send("submit", answer={"answer": ("up", "down")[number % 2]})
        nb.page.wait_for_function("all => painted.at(-1)?.[0] === all", arg=voters)
        counts, times = zip(*nb.page.evaluate("painted"), strict=True)
    nb.form().get_by_role("button", name="Close the poll").click()
    nb.wait_done()
    took = [times[bisect.bisect_left(counts, n)] - at for n, at in enumerate(sent, 1)]
    return took, times[-1] / 1000 - start, int(nb.evaluate("len(votes)"))
