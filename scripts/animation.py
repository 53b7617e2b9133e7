"""Film one ask in real JupyterLab, for the README."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator

from support.browser import chromium
from support.lab import start_lab
from support.notebook import Notebook

TARGET = Path(__file__).parents[1] / "docs/images/ask.gif"
SETUP = """from askforms import ask, ui
before = "lr = 0.1\\nwarmup = 0\\n"
after = "lr = 0.003\\nwarmup = 500\\n"
"""
CELL = """answer = ask([
    ui.diff(before, after, name="config.py"),
    ui.select("verdict", ["approve", "reject"], style="segmented"),
    ui.number("budget", maximum=500, unit="€", when={"verdict": "approve"}),
], title="Retrain with this change?", agent="Tuning agent")
print(answer)"""
HEIGHT = 724
POINTER = """(element) => {
  const box = element.getBoundingClientRect();
  const dot = window.dot ??= document.body.appendChild(document.createElement("div"));
  dot.style.cssText = `position: fixed; z-index: 9999; pointer-events: none; padding: 13px;
    border-radius: 50%; background: #f5a62366; border: 2px solid #f5a623;
    left: ${box.left + Math.min(box.width / 2, 60) - 15}px;
    top: ${box.top + box.height / 2 - 15}px`;
}"""


class Film:
    def __init__(self, notebook: Notebook) -> None:
        self.page = notebook.page
        self.cell = notebook.panel.locator(".jp-Cell")
        self.frames: list[tuple[Image.Image, int]] = []

    def hold(self, milliseconds: int) -> None:
        box = self.cell.bounding_box()
        assert box is not None
        shot = self.page.screenshot(clip={**box, "height": HEIGHT}, animations="disabled")
        self.frames.append((Image.open(io.BytesIO(shot)).convert("RGB"), milliseconds))

    def press(self, control: Locator) -> None:
        control.evaluate(POINTER)
        self.hold(600)
        control.click()
        self.page.evaluate("window.dot.style.display = 'none'")

    def type(self, text: str) -> None:
        for character in text:
            self.page.keyboard.type(character)
            self.hold(220)

    def save(self, path: Path) -> None:
        # One palette for all the frames, or the pale colours would flicker.
        strip = Image.new("RGB", (self.frames[0][0].width, HEIGHT * len(self.frames)))
        for index, (picture, _) in enumerate(self.frames):
            strip.paste(picture, (0, HEIGHT * index))
        strip = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
        tops = range(0, strip.height, HEIGHT)
        pictures = [strip.crop((0, top, strip.width, top + HEIGHT)) for top in tops]
        durations = [milliseconds for _, milliseconds in self.frames]
        pictures[0].save(
            path, save_all=True, append_images=pictures[1:], duration=durations, loop=0
        )


def act(notebook: Notebook) -> Film:
    film, form = Film(notebook), notebook.form()
    submit = form.get_by_role("button", name="Submit")
    notebook.start(CELL)
    submit.wait_for()
    film.hold(2000)
    film.press(form.get_by_role("radio", name="approve"))
    film.press(form.get_by_role("textbox", name="Budget"))
    film.type("900")
    film.press(submit)
    problem = form.get_by_role("link", name="Budget must be 500 or less")
    problem.wait_for()
    film.hold(2000)
    film.press(problem)
    notebook.page.keyboard.press("ControlOrMeta+a")
    film.type("450")
    film.press(submit)
    notebook.wait_done()
    film.hold(4000)
    return film


def main() -> None:
    with chromium() as browser, start_lab(browser) as lab:
        context = lab.new_context(viewport={"width": 860, "height": HEIGHT + 400})
        with lab.notebook([""], context=context) as notebook:
            notebook.page.add_style_tag(
                content=".jp-cell-toolbar, .jp-Notebook-footer {opacity: 0}"
            )
            notebook.start(SETUP)
            notebook.wait_done()
            act(notebook).save(TARGET)


if __name__ == "__main__":
    main()
