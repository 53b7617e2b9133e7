"""`annotate`: from a key to the next item, opening many items, and what many labels leave."""

import time
from collections.abc import Iterator
from functools import partial

import psutil

from benchmarks.endurance import page_heap
from benchmarks.results import Comparison, Samples, in_turns
from benchmarks.session import HERE, IMPORTS, clear, new_notebooks, run
from support.labelling import DELAY
from support.notebook import Notebook

SETUP = f"""{IMPORTS}
import ipywidgets, os
from askforms import annotate, forget
from benchmarks import peers
def texts(count):
    return [f"Mail {{n}}: lunch at one, in the usual place?" for n in range(count)]
mails = {{10_000: texts(10_000)}}
def label(count):
    return annotate("Spam?", mails[count], ["spam", "fine"], remember="bench", by="first")
"""
KEYS = 60
#: Milliseconds from one key to the next: ten a second, which is faster than anybody reads.
PACE = 100
FLAT = 1.05


def labelling() -> Iterator[Comparison]:
    with new_notebooks() as new_notebook, new_notebook(setup=SETUP) as nb:
        nb.page.evaluate((HERE / "labelling.js").read_text(encoding="utf-8"))
        yield from _keys(nb)
        yield from _many_labels(nb)
        run(nb, "forget('bench'); mails = {count: texts(count) for count in (10**5, 10**6)}")
        timed = in_turns({"few": partial(_open, nb, 100_000), "many": partial(_open, nb, 10**6)}, 2)
        work = "`annotate` on 1,000,000 texts, from running the cell to the first"
        yield Comparison(work, timed["many"], "100,000", timed["few"], 12)


def _keys(nb: Notebook) -> Iterator[Comparison]:
    ours, peer = "forget('bench'); done = label(10_000)", "peers.labeller(mails[10_000])"
    near, theirs = _key_times(nb, ours, 0, KEYS), _key_times(nb, peer, 0, KEYS)
    far, theirs_far = _key_times(nb, ours, 300, KEYS), _key_times(nb, peer, 300, KEYS // 5)
    work = "`annotate`, p95 from a key to the next item painted"
    yield Comparison(work, near, "ipywidgets", theirs, 0.5)
    yield Comparison(f"{work}, with 300 ms of delay", far, "ipywidgets", theirs_far, 0.5)
    yield Comparison(f"{work}, with 300 ms of delay", far, "with none", near, 1.25)


def _key_times(nb: Notebook, source: str, delay: int, count: int) -> Samples:
    """The peer has no keys, so it gets Space on its focused button."""
    is_ours = "peers" not in source
    _show_first(nb, source)
    nb.panel.get_by_role("button", name="spam", exact=True).focus()
    nb.js(DELAY, delay)
    times = []
    for number in range(1, count + 1):
        nb.page.wait_for_timeout(PACE - 30)
        nb.js("bench.expectText(p, ...arg)", [f"Mail {number}:", "keydown" if is_ours else "keyup"])
        nb.page.keyboard.press("1" if is_ours else "Space")
        times.append(nb.page.evaluate("bench.textPainted"))
    nb.page.wait_for_timeout(delay)
    nb.js(DELAY, 0)
    clear(nb)
    return Samples(times, p95=True)


def _many_labels(nb: Notebook) -> Iterator[Comparison]:
    sizes: dict[str, list[Samples]] = {"Kernel memory": [], "Page heap": [], "Saved notebook": []}
    # From outside, since the kernel is busy with the run.
    kernel = psutil.Process(int(nb.evaluate("os.getpid()")))
    _show_first(nb, "forget('bench'); done = label(10_000)")
    for total in (500, 5000):
        nb.js("await bench.labelUpTo(p, arg)", total)
        nb.form().get_by_text(f"{total:,} of 10,000 done").wait_for()
        sizes["Kernel memory"].append(Samples([kernel.memory_info().rss / 1e6], "MB"))
        sizes["Page heap"].append(Samples([page_heap(nb) / 1e6], "MB"))
        sizes["Saved notebook"].append(Samples([nb.save().stat().st_size / 1000], "kB"))
    clear(nb)
    for place, (early, late) in sizes.items():
        yield Comparison(f"{place} after 5,000 labels", late, "after 500", early, FLAT)


def _open(nb: Notebook, count: int) -> float:
    start = time.perf_counter()
    _show_first(nb, f"done = label({count})")
    took = time.perf_counter() - start
    clear(nb)
    return took * 1000


def _show_first(nb: Notebook, source: str) -> None:
    nb.start(source)
    nb.panel.get_by_text("Mail 0:").wait_for()
