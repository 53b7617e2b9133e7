"""Photograph each widget's example in real JupyterLab, for the widget reference."""

import argparse
import io
from pathlib import Path

from PIL import Image

from askforms import examples
from support.browser import chromium
from support.lab import start_lab
from support.showing import show_example

IMAGES = Path(__file__).parents[1] / "docs/images/widgets"
#: What to press first, so that a picture shows the widget in use.
PRESSED = {
    "select": [("radio", "Copy last week"), ("radio", "High")],
    "multiselect": [("checkbox", "Hour of the day"), ("checkbox", "Rainfall")],
    "diff-review": [("button", "Reject hunk 2")],
    "table-edit": [("gridcell", "Ferry Terminal")],
    "gallery": [("radio", "Degree 12")],
}


def photograph(notebook, name, width):
    form = show_example(notebook, name)
    form.evaluate("(form, width) => form.getRootNode().host.style.width = `${width}px`", width)
    for role, label in PRESSED.get(name, []):
        form.get_by_role(role, name=label).click()
    notebook.page.mouse.move(0, 0)
    # The browser's own player gives no sign of being ready.
    notebook.page.wait_for_timeout(4000 if name == "media" else 200)
    picture = Image.open(io.BytesIO(form.screenshot(animations="disabled")))
    notebook.interrupt()
    notebook.wait_done()
    return picture.convert("RGB")


def main():
    parser = argparse.ArgumentParser(prog="scripts/screenshots", description=__doc__)
    parser.add_argument("widgets", nargs="*", default=examples.names(), help="default: all")
    parser.add_argument("--into", type=Path, default=IMAGES, metavar="FOLDER")
    parser.add_argument("--theme", choices=["Light", "Dark"], default="Light")
    parser.add_argument("--width", type=int, default=720, metavar="PIXELS")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)

    with chromium() as browser, start_lab(browser) as lab:
        context = lab.new_context(viewport={"width": options.width + 400, "height": 1400})
        with lab.notebook([""], context=context) as notebook:
            notebook.theme(options.theme)
            for name in options.widgets:
                picture = photograph(notebook, name, options.width)
                palette = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
                palette.save(options.into / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
