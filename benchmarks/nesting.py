"""A list of hundreds of entries, beside one of five."""

from collections.abc import Iterator
from functools import partial

from benchmarks.results import Comparison, Samples, in_turns
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

FEW, MANY = 5, 500
DATA = """
def lines(count):
    items = [ui.text("name"), ui.number("price"), ui.select("unit", ["kg", "m"]), ui.toggle("due")]
    start = [{"name": f"Line {n}", "price": n, "unit": "kg"} for n in range(count)]
    return [ui.repeat("lines", items, default=start)]
"""


def nesting() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, DATA)
        drawn = in_turns({str(n): partial(_draw, nb, n) for n in (FEW, MANY)}, rounds=5)
        few = f"{FEW} entries"
        yield Comparison(f"A list of {MANY} entries", drawn[str(MANY)], few, drawn[str(FEW)], 5)
        times: dict[int, list[float]] = {FEW: [], MANY: []}
        for count in [*times] * 2:
            times[count] += _type(nb, count)
        short, long = (Samples(values, p95=True) for values in times.values())
        yield Comparison(f"One keystroke to paint, {MANY} entries, p95", long, few, short, 2)


def _draw(nb: Notebook, count: int) -> float:
    clear(nb)
    source = f"ask(lines({count}))"
    return float(nb.js("return bench.draw(p, ...arg)", [source, ".entry-title", FEW]))


def _type(nb: Notebook, count: int) -> list[float]:
    _draw(nb, count)
    if (closed := nb.form().locator(".entry-title").first).get_attribute("aria-expanded") != "true":
        closed.click()
    nb.form().get_by_role("textbox").first.focus()
    nb.js("bench.watchKeys()")
    nb.page.keyboard.type("abc" * 6, delay=120)
    return list(nb.js("return bench.keyTimes"))
