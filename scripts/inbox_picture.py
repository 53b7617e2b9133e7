"""Photograph the inbox on a laptop and on a phone, with real jobs waiting, for its guide."""

import contextlib
import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from askforms import examples
from support.browser import driver
from support.inbox_pages import PHONE, Job, Visitor, lan_chromium, lan_inbox
from support.showing import wait_for_files

PICTURE = Path(__file__).parents[1] / "docs/images/inbox.png"
#: Each job's script and question, in the order of asking.
JOBS = {
    "forecast.py": """from pathlib import Path
ask([
    ui.image(Path("forecast.png")),
    ui.select("next", ["Publish", "Train longer", "Stop"], label="What next?"),
], title="Does this forecast look right?", agent="forecaster", timeout=2 * 3600)""",
    "nightly.py": """ask([
    ui.callout("Dock 14 has sent no readings since Tuesday.", tone="warn"),
    ui.select("gaps", ["Fill from last week", "Leave the dock out"], label="Its gaps"),
    ui.number("days", label="Days to look back", default=7, integer=True),
    ui.text("note", required=False),
], title="How should the gaps be filled?", to=["ops"], timeout=1800)""",
    "cleanup.py": 'confirm("Delete 412 checkpoints older than a month?", agent="janitor")',
    "agent.py": 'edit("Run this query?", "DELETE FROM rides", lang="sql", agent="analyst")',
}


@contextlib.contextmanager
def scene(browser):
    """The inbox, and somebody at a laptop who sees the asks of all the jobs."""
    with contextlib.ExitStack() as stack:
        inbox = stack.enter_context(lan_inbox())
        folder = examples.make_files(stack.enter_context(tempfile.TemporaryDirectory()))
        size = {"width": 1100, "height": 720}
        laptop = Visitor(browser, inbox.invite("ops"), viewport=size, device_scale_factor=2)
        for number, (name, source) in enumerate(JOBS.items()):
            source = f"import socket; socket.gethostname = lambda: 'gpu-2'\n{source}"
            stack.enter_context(contextlib.closing(Job(inbox, folder, source, name)))
            laptop.rows.nth(number).wait_for()
        yield inbox, laptop


def photograph(visitor, title, choice):
    form = visitor.open(title)
    wait_for_files(form)
    form.get_by_role("radio", name=choice).check()
    visitor.page.mouse.move(0, 0)
    visitor.page.evaluate("scrollTo(0, 0)")
    picture = Image.open(io.BytesIO(visitor.page.screenshot(animations="disabled")))
    return ImageOps.expand(picture.convert("RGB"), 2, "#b9bdc4")


def main():
    with (
        driver() as playwright,
        lan_chromium(playwright) as browser,
        scene(browser) as (inbox, laptop),
    ):
        options = {**PHONE, "color_scheme": "dark", "device_scale_factor": 2}
        phone = Visitor(browser, inbox.invite("ops"), **options)
        left = photograph(laptop, "Does this forecast look right?", "Publish")
        right = photograph(phone, "How should the gaps be filled?", "Fill from last week")
    both = Image.new("RGB", (left.width + 48 + right.width, left.height), "white")
    both.paste(left)
    both.paste(right, (left.width + 48, 0))
    both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
