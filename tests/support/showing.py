"""Ask in a notebook with a widget's example, or a variation of it."""

import atexit
import functools
import json
import struct
import tempfile
import zlib

from playwright.sync_api import expect

from askforms import examples


def show(nb, form, data=None, root=None):
    """Start a cell that waits for `answer`, and return the form. `form` may name an example."""
    form = examples.definition(form) if isinstance(form, str) else form
    call = [form, form["example"] if data is None else data, str(root or nb.folder)]
    (nb.folder / "call.json").write_text(json.dumps(call))
    nb.start(
        "import askforms, json, pathlib\n"
        "form, data, root = json.loads(pathlib.Path('call.json').read_text())\n"
        "answer = askforms.ask(form, data, root=root)"
    )
    expect(nb.form(form["title"])).to_be_visible()
    return nb.form(form["title"])


def submit(nb, form):
    """Press Submit, and return what the waiting cell got."""
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()
    return json.loads(nb.evaluate("json.dumps(answer)")[1:-1])


def bound_to_file(name):
    """The example of a text widget, with a file in place of its text."""
    form = examples.definition(name)
    key = form["layout"][0]["bind"].removeprefix("data.")
    form["data"] = {"type": "object", "properties": {"file": {"type": "file"}}}
    form["layout"] = [{"widget": name, "bind": "data.file"}]
    return form | {"example": {"file": key}}


def png(width, height=10):
    """A grey image, which tests tell from others by its width."""

    def chunk(kind, body):
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + b"\x80" * width) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def wait_for_files(form):
    """Bring each file on screen in turn, until it has arrived or says why it cannot."""
    form.evaluate("""async form => {
      const arriving = '.placeholder:not(:has(.why, bdi)), p[aria-busy], .pdf[aria-busy=true],'
        + '.pdf-page:first-child[data-state=waiting]';
      const frame = () => new Promise(requestAnimationFrame);
      for (const end = Date.now() + 60000; Date.now() < end; await frame()) {
        const next = [...form.querySelectorAll(arriving)].find(one => one.checkVisibility());
        if (next) next.scrollIntoView({block: 'nearest'});
        else if ([...form.querySelectorAll('img')].every(one => one.complete)) return frame();
      }
      throw new Error('A file never arrived');
    }""")


@functools.cache
def example_folder():
    folder = tempfile.TemporaryDirectory(prefix="examples-")
    atexit.register(folder.cleanup)
    return examples.make_files(folder.name)


def show_example(nb, name):
    """An example as it is, with its files loaded."""
    form = show(nb, name, root=example_folder())
    wait_for_files(form)
    return form
