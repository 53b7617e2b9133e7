"""Measurements, and how they are compared and printed."""

import gc
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

HEADER = "| Work | askforms | Peer | askforms ÷ peer | Target | |\n|---|---|---|---|---|---|"


@dataclass(frozen=True)
class Samples:
    """Repeated measurements of one thing, summed up by their median or their 95th percentile."""

    values: Sequence[float]
    unit: str = "ms"
    p95: bool = False

    @property
    def figure(self) -> float:
        if self.p95:
            return statistics.quantiles(self.values, n=20)[-1]
        return statistics.median(self.values)

    def __str__(self) -> str:
        figure = f"{_round(self.figure)} {self.unit}"
        if self.p95 or len(self.values) == 1:
            return figure
        low, _, high = statistics.quantiles(self.values, n=4, method="inclusive")
        return f"{figure} ({_round(low)}–{_round(high)})"


@dataclass(frozen=True)
class Comparison:
    """One row of the report. The target is met if `ours ÷ theirs` is `at_most` or less."""

    work: str
    ours: Samples
    peer: str
    theirs: Samples
    at_most: float

    def __str__(self) -> str:
        ratio = self.ours.figure / self.theirs.figure
        verdict = "met" if ratio <= self.at_most else "**missed**"
        cells = [self.work, self.ours, f"{self.peer}: {self.theirs}", f"{ratio:.3g}"]
        return f"| {' | '.join(map(str, cells))} | ≤ {self.at_most:.3g} | {verdict} |"


def in_turns(contenders: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, Samples]:
    """Measure each contender once a round, so that all meet the same load. One round warms up."""
    values: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, measure in contenders.items():
            values[name].append(measure())
    return {name: Samples(measured[1:]) for name, measured in values.items()}


def stopwatch(work: Callable[[], object]) -> Callable[[], float]:
    """A function that does `work` and returns the milliseconds that it took."""

    def measure() -> float:
        gc.collect()
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return measure


def _round(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
