"""Spans and boxes: a large case against a small one, from an edit to the next paint."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.results import Comparison, Samples
from benchmarks.session import clear, notebook, run
from support.notebook import Notebook

DATA = """
from pathlib import Path
LABELS = ["company", "place", "date"]
SENTENCE = "The 🚲 dock at Ferry Terminal is open again today. "

def spans(count):
    text = "".join(SENTENCE[:-1] + " \\n"[n % 8 == 7] for n in range(count))
    found = [(50 * n + 14, 50 * n + 28, LABELS[n % 3]) for n in range(count)]
    return [ui.spans("marks", text, labels=LABELS, default=found)]

def boxes(count, file, width, height):
    found = [
        {"x": n * 0.618 % 0.9 * width, "y": n / count * 0.9 * height, "label": LABELS[n % 3]}
        | {"width": width / 30, "height": height / 25}
        for n in range(count)
    ]
    return [ui.boxes("marks", Path(file), labels=LABELS, default=found)]
"""
SPANS = "ask(spans(20))", "ask(spans(2000))", ".spans-text mark"
BOXES = (
    "ask(boxes(5, 'small.jpg', 800, 600))",
    "ask(boxes(500, 'large.jpg', 4000, 3000))",
    ".boxes-picture:not([hidden])",
)
ROUNDS = 4


def marking() -> Iterator[Comparison]:
    with notebook() as nb:
        _save_photo(nb.folder / "small.jpg", 800, 600)
        _save_photo(nb.folder / "large.jpg", 4000, 3000)
        run(nb, DATA)
        yield from _compare(
            nb,
            SPANS,
            "2,000 spans in 100,000 characters",
            "20 in 1,000",
            {"an edit by key": _edit_by_keys, "a selection": _select},
        )
        yield from _compare(
            nb,
            BOXES,
            "500 boxes on 12 MP",
            "5 on 0.5 MP",
            {"an edit by key": _edit_by_keys, "a step of a drag": _drag},
        )


def _save_photo(path: Path, width: int, height: int) -> None:
    """Blotches under grain, which compress about as a photo does."""
    random = np.random.default_rng(0)
    blotches = Image.fromarray(random.integers(30, 220, (12, 16, 3), np.uint8))
    grain = random.integers(0, 16, (height, width, 1), np.uint8)
    pixels = np.asarray(blotches.resize((width, height))) + grain
    Image.fromarray(pixels).save(saved := io.BytesIO(), "JPEG", quality=90)
    path.write_bytes(saved.getvalue())


def _compare(
    nb: Notebook,
    case: tuple[str, str, str],
    large: str,
    small: str,
    acts: dict[str, Callable[[Notebook], None]],
) -> Iterator[Comparison]:
    *sources, selector = case
    times: dict[str, tuple[list[float], list[float]]] = {name: ([], []) for name in acts}
    for _ in range(ROUNDS):
        for size, source in enumerate(sources):
            clear(nb)
            nb.js("return bench.draw(p, ...arg)", [source, selector, 1])
            for name, act in acts.items():
                act(nb)
                nb.page.wait_for_timeout(300)
                times[name][size].extend(nb.js("return bench.keyTimes"))
    for name, (few, many) in times.items():
        ours, theirs = Samples(many, p95=True), Samples(few, p95=True)
        yield Comparison(f"{large}: {name} to paint, p95", ours, small, theirs, 2)


def _edit_by_keys(nb: Notebook) -> None:
    """Relabel, resize, delete and undo."""
    nb.form().get_by_role("list", name="Marks").get_by_role("button").first.press("Enter")
    nb.js("bench.watchKeys()")
    for key in ["2", "Shift+ArrowRight", "3", "Shift+ArrowLeft"] * 4 + ["Delete", "Control+z"]:
        nb.page.keyboard.press(key)
        nb.page.wait_for_timeout(120)
    nb.form().get_by_text("yours").wait_for()


def _select(nb: Notebook) -> None:
    marks = nb.form().locator(".spans-text mark")
    nb.js("bench.watchKeys('mouseup')")
    for number in range(1, 7):
        box = marks.nth(2 * number - 1).evaluate("mark => mark.getClientRects()[0].toJSON()")
        nb.page.mouse.move(box["left"] + 1, box["top"] + 8)
        nb.page.mouse.down()
        nb.page.mouse.move(box["left"] + 22, box["top"] + 8)
        nb.page.mouse.up()
        nb.page.wait_for_timeout(120)
    nb.form().get_by_text("26 marks").or_(nb.form().get_by_text("2,006 marks")).wait_for()


def _drag(nb: Notebook) -> None:
    nb.form().get_by_role("list", name="Marks").get_by_role("button").nth(4).click()
    box = nb.form().locator(".boxes-box").evaluate("box => box.getBoundingClientRect().toJSON()")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    nb.page.mouse.move(x, y)
    nb.page.mouse.down()
    nb.js("bench.watchKeys('pointermove')")
    for step in range(1, 21):
        nb.page.mouse.move(x + 6 * step, y + 4 * step)
        nb.page.wait_for_timeout(60)
    nb.page.mouse.up()
    nb.form().get_by_text("yours").nth(1).wait_for()
