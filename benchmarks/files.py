"""Showing files: how a diff grows with its texts, and what a gallery of photos sends."""

import io
import random
import time
from collections.abc import Callable, Iterator

from PIL import Image, ImageChops

from askforms import ui
from benchmarks.results import Comparison, Samples, in_turns, stopwatch
from benchmarks.session import IMPORTS, new_notebooks
from support.showing import wait_for_files

PHOTOS = 200
COUNT_BYTES = """p.received = 0;
    k.anyMessage.connect((_, {msg, direction}) => {
      if (direction !== 'recv') return;
      p.received += JSON.stringify({...msg, buffers: []}).length;
      for (const buffer of msg.buffers ?? []) p.received += buffer.byteLength;
    })"""
SCROLL = """async tiles => {
      const from = tiles.scrollTop;
      tiles.scrollTop += tiles.clientHeight;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      return tiles.scrollTop > from;
    }"""


def diffing() -> Iterator[Comparison]:
    for kind, distinct in [("distinct lines", 10**9), ("lines that repeat", 50)]:
        for small in (2000, 20_000):
            few, many = _diff(small, distinct), _diff(10 * small, distinct)
            timed = in_turns({"few": stopwatch(few), "many": stopwatch(many)}, rounds=9)
            work = f"`ui.diff`, {10 * small:,} {kind}, one in ten changed"
            yield Comparison(work, timed["many"], f"{small:,} lines", timed["few"], 15)


def _diff(count: int, distinct: int) -> Callable[[], object]:
    dice = random.Random(1)
    old = [f"    total += readings[{dice.randrange(distinct)}]\n" for _ in range(count)]
    new = [line.replace("+=", "-=") if n % 10 == 0 else line for n, line in enumerate(old)]
    before, after = "".join(old), "".join(new)
    return lambda: ui.diff(before, after)


def photos() -> Iterator[Comparison]:
    """Every tile is scrolled into view, and all that the kernel sends meanwhile is counted."""
    with new_notebooks() as new_notebook, new_notebook(setup=IMPORTS) as nb:
        photo = _photo()
        for number in range(PHOTOS):  # A decoder ignores what follows the image.
            (nb.folder / f"{number}.jpg").write_bytes(photo + b"%d" % number)
        nb.js(COUNT_BYTES)
        nb.start(f"ask([ui.gallery([f'{{n}}.jpg' for n in range({PHOTOS})], field='best')])")
        form, seen = nb.form(), set[str]()
        form.wait_for(timeout=120_000)
        deadline = time.monotonic() + 300
        while len(seen) < PHOTOS:
            assert time.monotonic() < deadline, f"Only {len(seen)} tiles were drawn."
            wait_for_files(form)
            seen.update(form.locator(".tile:has(img) .bar-name").all_text_contents())
            form.locator(".tiles").evaluate(SCROLL)
        sent = Samples([nb.js("return p.received") / 1e6], "MB")
        nb.interrupt()
    files = Samples([PHOTOS * len(photo) / 1e6], "MB")
    work = f"A gallery of {PHOTOS} photos of 12 MP: sent with every tile seen (target 10 MB)"
    yield Comparison(work, sent, "the files", files, 10 / files.figure)


def _photo() -> bytes:
    """Detail at every scale, as a photo has, so that its thumbnail is as hard to compress."""
    dice, image = random.Random(1), Image.new("RGB", (4000, 3000), "grey")
    for width, strength in [(8, 2), (32, 3), (128, 4), (512, 5), (2048, 6)]:
        size = width, width * 3 // 4
        noise = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
        layer = noise.point([level // strength for level in range(256)] * 3).resize(image.size)
        image = ImageChops.add(image, layer, offset=-128 // strength)
    image.save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue()
