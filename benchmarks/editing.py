"""An editable table of 10,000 rows by 20 columns: until it is usable, a keystroke, and an edit."""

from collections.abc import Iterator
from functools import partial

from benchmarks.results import Comparison, Samples, in_turns
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

DATA = """
import panel
from askforms import edit
panel.extension("tabulator", inline=True)
frames = {count: workloads.frame(count) for count in (10, 10_000)}
"""
WORK = "10,000 rows by 20 columns"
EDITS = 12


def editing() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, DATA)
        nb.until("window.Bokeh")
        drawn = in_turns(
            {
                "ours": partial(_open, nb, 10_000),
                "theirs": partial(_tabulator, nb, "pagination='remote', page_size=14"),
                "ours, whole": partial(_open, nb, 10_000, "[role=grid]:not([aria-busy])"),
                "theirs, whole": partial(_tabulator, nb, "pagination=None, height=460"),
            },
            rounds=7,
        )
        paged, whole = "Panel's Tabulator, a page at a time", "Panel's Tabulator, all rows"
        yield Comparison(f"{WORK}, until editable", drawn["ours"], paged, drawn["theirs"], 1 / 2)
        work = f"{WORK}, until all rows are in the page"
        yield Comparison(work, drawn["ours, whole"], whole, drawn["theirs, whole"], 1 / 2)

        times: dict[int, list[float]] = {10: [], 10_000: []}
        for count in [*times] * 4:
            times[count] += _press_keys(nb, count)
        few, many = (Samples(values, p95=True) for values in times.values())
        yield Comparison(f"One keystroke to paint, {WORK}, p95", many, "10 rows", few, 2)

        sent = Samples([max(_bytes_sent(nb))], "bytes")
        yield Comparison(
            f"The most that one edit sends, {WORK}", sent, "limit", Samples([2000], "bytes"), 1
        )


def _draw(nb: Notebook, source: str, cells: str) -> float:
    clear(nb)
    return float(nb.js("return bench.draw(p, ...arg)", [source, cells, 50, True]))


def _open(nb: Notebook, count: int, grid: str = "") -> float:
    return _draw(nb, f"edit('Mend these rows', frames[{count}])", f"{grid} [role=gridcell]")


def _tabulator(nb: Notebook, options: str) -> float:
    return _draw(nb, f"panel.widgets.Tabulator(frames[10_000], {options})", ".tabulator-cell")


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
