"""From a slider's move until the text that follows it is painted."""

from collections.abc import Iterator

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook
from support.notebook import Notebook

OURS = """
def twice(values):
    return ui.markdown(f"Twice is {2 * values['n']}.")
ask([ui.slider("n", maximum=999, integer=True, default=0), ui.live(twice)])
"""
THEIRS = """
@ipywidgets.interact(n=ipywidgets.IntSlider(0, 0, 999))
def twice(n):
    print(f"Twice is {2 * n}.")
"""
MOVES = 30

#: From the next key press to the paint of a text.
TIMER = """
const root = bench.root(p);
window.timed = new Promise((done) => addEventListener("keydown", async ({ timeStamp }) => {
  do await bench.frame(); while (!root.textContent.includes(arg));
  done(await bench.afterPaint() - timeStamp);
}, { capture: true, once: true }));
"""


def reacting() -> Iterator[Comparison]:
    times: dict[str, list[float]] = {OURS: [], THEIRS: []}
    with notebook() as nb:
        for source in [*times] * 3:
            times[source] += _move(nb, source)
    for name, p95 in (("Slider to live text", False), ("Slider to live text, p95", True)):
        ours, theirs = (Samples(values, p95=p95) for values in times.values())
        yield Comparison(name, ours, "ipywidgets.interact", theirs, 1)


def _move(nb: Notebook, source: str) -> list[float]:
    clear(nb)
    nb.start(source)
    nb.panel.get_by_text("Twice is 0.", exact=True).wait_for()
    nb.panel.get_by_role("slider").focus()
    times = []
    for move in range(1, MOVES + 1):
        nb.page.wait_for_timeout(100 + move % 17)  # so that moves fall all over a frame
        nb.js(TIMER, f"Twice is {2 * move}.")
        nb.page.keyboard.press("ArrowRight")
        times.append(float(nb.js("return timed")))
    return times
