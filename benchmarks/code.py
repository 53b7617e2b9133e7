"""From a key press to the next paint, in a long patch and in a long text."""

from collections.abc import Iterator

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

DATA = """
def numbered(count, mark=""):
    return "".join(f"total_{n} = add({n}){mark * (n % 10 == 0)}\\n" for n in range(count))
"""
#: For each: the call for a number of lines, what takes the keys, and the keys.
WORK = {
    "One verdict": (
        "ui.diff_review('r', numbered({0}), numbered({0}, ' + 1'))",
        "form [role=listitem][tabindex='0']",
        "yn" * 9,
    ),
    "One keystroke in code": (
        "ui.code_edit('t', numbered({0}), lang='python')",
        "form [contenteditable]",
        "abc" * 6,
    ),
}


def correcting_code() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, DATA)
        for work, (call, selector, keys) in WORK.items():
            times: dict[int, list[float]] = {200: [], 20_000: []}
            for count in [*times] * 3:
                times[count] += _press_keys(nb, call.format(count), selector, keys)
            few, many = (Samples(values, p95=True) for values in times.values())
            yield Comparison(f"{work} to paint, 20,000 lines, p95", many, "200 lines", few, 2)


def _press_keys(nb: Notebook, call: str, selector: str, keys: str) -> list[float]:
    clear(nb)
    nb.js("return bench.draw(p, ...arg)", [f"ask([{call}])", selector, 1])
    nb.panel.locator(selector).focus()
    nb.js("bench.watchKeys()")
    nb.page.keyboard.type(keys, delay=120)
    nb.page.wait_for_timeout(200)
    return list(nb.js("return bench.keyTimes"))
