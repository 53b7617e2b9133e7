"""What a wait costs: the delay after Submit, the CPU meanwhile, and what 1,000 asks leave."""

import ast
import random
import time
from collections.abc import Iterator

import psutil

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

SIMPLE = "simple = workloads.fields_form(1)"
CALLS = {"ours": "ask(simple)", "theirs": "peers.polled_ask()"}
PEER = "jupyter-ui-poll"


def resuming() -> Iterator[Comparison]:
    with notebook("6.29") as nb:
        run(nb, SIMPLE)
        kernel = psutil.Process(int(nb.evaluate("psutil.Process().pid")))
        delays: dict[str, list[float]] = {name: [] for name in CALLS}
        loads: dict[str, list[float]] = {name: [] for name in CALLS}
        pauses = random.Random(0)  # so that clicks fall anywhere in a poller's cycle
        for turn in range(25):
            for name, call in CALLS.items():
                nb.js("await bench.draw(p, arg, 'button', 1)", f"{call}; resumed = time.time()")
                time.sleep(0.3 + pauses.random() / 10)
                if turn < 5:
                    loads[name].append(kernel.cpu_percent(interval=5))
                pressed = nb.js("return bench.submit(p)")
                nb.wait_done()
                delays[name].append(float(nb.evaluate("resumed")) * 1000 - pressed)
                clear(nb)
    ours, theirs = (Samples(values) for values in delays.values())
    yield Comparison("Submit until the cell resumes, ipykernel 6.29", ours, PEER, theirs, 1 / 3)
    ours, theirs = (Samples(values, "%") for values in loads.values())
    yield Comparison("Kernel CPU while waiting, ipykernel 6.29", ours, PEER, theirs, 1 / 5)


def endurance() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, SIMPLE)
        _ask_many(nb, 100)
        saved = nb.save().stat().st_size / 100
        early = _memory(nb)
        for _ in range(9):
            _ask_many(nb, 100)
        late = _memory(nb)
    for place in late:
        yield Comparison(f"{place} after 1,000 asks", late[place], "after 100", early[place], 1.1)
    size, limit = Samples([saved / 1000], "kB"), Samples([3], "kB")
    yield Comparison("Saved notebook per simple ask", size, "the limit", limit, 1)


def _ask_many(nb: Notebook, count: int) -> None:
    nb.start(f"for _ in range({count}): ask(simple)")
    nb.js("for (let n = 0; n < arg; n++) await bench.submit(p)", count)
    nb.wait_done()


def _memory(nb: Notebook) -> dict[str, Samples]:
    run(nb, "_ = gc.collect()")  # which also clears the receipts: they are meant to stay
    devtools = nb.page.context.new_cdp_session(nb.page)
    for _ in range(3):
        devtools.send("HeapProfiler.collectGarbage")
    page = devtools.send("Runtime.getHeapUsage")["usedSize"]
    kernel = ast.literal_eval(nb.evaluate("psutil.Process().memory_info().rss"))
    return {
        "Kernel memory": Samples([kernel / 1e6], "MB"),
        "Page heap": Samples([page / 1e6], "MB"),
    }
