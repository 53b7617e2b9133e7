"""What a wait costs: the delay after Submit, and the CPU meanwhile."""

import random
import time
from collections.abc import Iterator

import psutil

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook

CALLS = {"ours": "ask(simple)", "theirs": "peers.polled_ask()"}
PEER = "jupyter-ui-poll"


def resuming() -> Iterator[Comparison]:
    with notebook("6.29") as nb:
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
