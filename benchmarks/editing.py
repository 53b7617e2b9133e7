"""An editable table of 10,000 rows by 20 columns: until it is usable, a keystroke, and an edit."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.results import Comparison, Samples, in_turns
from benchmarks.session import HERE, clear, notebook, run
from support.browser import free_port, server
from support.notebook import Notebook

DATA = """
from askforms import edit
frames = {count: workloads.frame(count) for count in (10, 10_000)}
"""
WORK = "10,000 rows by 20 columns"
EDITS = 12
UNTIL_CANVAS = """async box => {
  const has = root => root.querySelector("canvas[data-testid=data-grid-canvas]") ||
    [...root.querySelectorAll("*")].some(one => one.shadowRoot && has(one.shadowRoot));
  const start = performance.now();
  box.click();
  do {
    await bench.frame();
    if (performance.now() - start > 120_000) throw new Error("marimo drew no grid");
  } while (!has(document));
  return await bench.afterPaint() - start;
}"""


def editing() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, DATA)
        with _marimo(nb) as theirs:
            whole = partial(_open, nb, 10_000, "[role=grid]:not([aria-busy])")
            contenders = {"ours": partial(_open, nb, 10_000), "whole": whole, "theirs": theirs}
            drawn = in_turns(contenders, rounds=7)
        peer = ("marimo's data editor", drawn["theirs"])
        yield Comparison(f"{WORK}, until editable", drawn["ours"], *peer, 1 / 2)
        yield Comparison(f"{WORK}, until all rows are in the page", drawn["whole"], *peer, 1)

        times: dict[int, list[float]] = {10: [], 10_000: []}
        for count in [*times] * 4:
            times[count] += _press_keys(nb, count)
        few, many = (Samples(values, p95=True) for values in times.values())
        yield Comparison(f"One keystroke to paint, {WORK}, p95", many, "10 rows", few, 2)

        sent = Samples([max(_bytes_sent(nb))], "bytes")
        yield Comparison(
            f"The most that one edit sends, {WORK}", sent, "limit", Samples([2000], "bytes"), 1
        )


def _open(nb: Notebook, count: int, grid: str = "") -> float:
    nb.page.bring_to_front()
    clear(nb)
    source = f"edit('Mend these rows', frames[{count}])"
    return float(nb.js("return bench.draw(p, ...arg)", [source, f"{grid} [role=gridcell]", 50]))


@contextlib.contextmanager
def _marimo(nb: Notebook) -> Iterator[Callable[[], float]]:
    """Gives a function that times marimo's grid, in another tab of the same browser."""
    port, env = free_port(), {"PYTHONPATH": str(HERE.parent), "MARIMO_SKIP_UPDATE_CHECK": "1"}
    url, app = f"http://127.0.0.1:{port}", str(HERE / "marimo_grid.py")
    command = [sys.executable, "-m", "marimo", "run", app, "--headless", f"--port={port}"]
    with (
        server([*command, "--host=127.0.0.1"], url, nb.folder / "marimo.log", env=os.environ | env),
        nb.lab.context.new_page() as page,
    ):
        page.goto(url)
        page.evaluate((HERE / "page.js").read_text(encoding="utf-8"))
        box, hidden = page.get_by_role("checkbox").first, page.get_by_text("Hidden")

        def measure() -> float:
            page.bring_to_front()
            hidden.wait_for()
            took = box.evaluate(UNTIL_CANVAS)
            box.click()
            hidden.wait_for()
            return float(took)

        yield measure


def _press_keys(nb: Notebook, count: int) -> list[float]:
    """Each key of typing over six cells: those that open, fill and close them."""
    _open(nb, count)
    nb.form().get_by_role("gridcell").first.click()
    nb.js("bench.watchKeys()")
    nb.page.keyboard.type("-12\n" * 6, delay=120)
    nb.form().get_by_text("6 cells changed").wait_for()
    return list(nb.js("return bench.keyTimes"))


def _bytes_sent(nb: Notebook) -> Iterator[int]:
    """All that the page sends to the kernel for each edit, with Jupyter's own headers."""
    _open(nb, 10_000)
    nb.form().get_by_role("gridcell").first.click()
    nb.js("""k.anyMessage.connect((_, {msg, direction}) => {
          if (direction === 'send') p.bytes += new Blob([JSON.stringify(msg)]).size;
        })""")
    for number in range(EDITS):
        nb.js("p.bytes = 0")
        nb.page.keyboard.type(f"-{number}5\n", delay=120)
        nb.page.wait_for_timeout(1000)
        nb.until("p.bytes > 0")
        yield int(nb.js("return p.bytes"))
