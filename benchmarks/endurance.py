"""What 1,000 asks in a row leave in the kernel, the page and the saved notebook."""

from collections.abc import Iterator

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

PER_CELL = 50  # JupyterLab draws no more outputs of one cell
FLAT = 1.01


def endurance() -> Iterator[Comparison]:
    with notebook() as nb:
        _ask_many(nb, 100)
        saved = nb.save().stat().st_size / PER_CELL
        kernel, page = [_kernel_bytes(nb)], [_page_bytes(nb)]
        _ask_many(nb, 900)
        kernel.append(_kernel_bytes(nb))
        page.append(_page_bytes(nb))
        _show_inert(nb, 100)
        inert = [_page_bytes(nb)]
        _show_inert(nb, 900)
        inert.append(_page_bytes(nb))
    for place, sizes in {"Kernel memory": kernel, "Page heap": page}.items():
        early, late = (Samples([size / 1e6], "MB") for size in sizes)
        yield Comparison(f"{place} after 1,000 asks", late, "after 100", early, FLAT)
    ours, floor = (Samples([(last - first) / 900 / 1000], "kB") for first, last in (page, inert))
    yield Comparison("Page heap kept per ask", ours, "inert anywidget", floor, 1)
    size, limit = Samples([saved / 1000], "kB"), Samples([3], "kB")
    yield Comparison("Saved notebook per simple ask", size, "the limit", limit, 1)


def _ask_many(nb: Notebook, count: int) -> None:
    for _ in range(count // PER_CELL):
        nb.start(f"for _ in range({PER_CELL}): ask(simple)")
        nb.js("for (let n = 0; n < arg; n++) await bench.submit(p)", PER_CELL)
        nb.wait_done()


def _show_inert(nb: Notebook, count: int) -> None:
    source = f"for _ in range({PER_CELL}): display(peers.Inert())"
    for _ in range(count // PER_CELL):
        nb.js("await bench.draw(p, ...arg)", [source, "button", PER_CELL])
        clear(nb)


def _kernel_bytes(nb: Notebook) -> int:
    run(nb, "_ = gc.collect()")
    return int(nb.evaluate("psutil.Process().memory_info().rss"))


def _page_bytes(nb: Notebook) -> int:
    run(nb, "pass")  # which clears the receipts: they are meant to stay
    return page_heap(nb)


def page_heap(nb: Notebook) -> int:
    devtools = nb.page.context.new_cdp_session(nb.page)
    for _ in range(3):
        devtools.send("HeapProfiler.collectGarbage")
    return int(devtools.send("Runtime.getHeapUsage")["usedSize"])
