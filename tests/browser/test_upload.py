"""Picking, dropping and pasting files, in JupyterLab."""

import hashlib
import random

from playwright.sync_api import expect

from support.answering import form_in
from support.showing import png

ASK = """
import hashlib, pathlib
from askforms import ask, ui
answer = ask([
    ui.upload("data", accept=[".csv", ".bin"]),
    ui.upload("photos", accept="image/*", many=True, required=False),
    ui.text("note", required=False),
], title="Files")
files = [answer["data"], *answer.get("photos", [])]
got = " ".join(f"{f['name']}:{hashlib.sha1(pathlib.Path(f['path']).read_bytes()).hexdigest()}"
               for f in files)
"""
LARGE = random.Random(0).randbytes(3 * 2**20 + 1)
DROP = """(zone, [name, bytes, size]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(size ?? bytes)], name));
  for (const type of ['dragover', 'drop'])
    zone.dispatchEvent(new DragEvent(type, {dataTransfer, bubbles: true, composed: true}));
}"""
#: While `window.losing` holds, a file's third chunk never reaches the kernel.
LOSE = """const send = k.sendShellMessage.bind(k);
window.losing = true;
k.sendShellMessage = (message, ...rest) => {
  const content = message.content.data?.content;
  if (window.losing && content?.arguments?.index === 2) content.kind = 'lost';
  const sent = send(JSON.parse(JSON.stringify(message)), ...rest);
  if (content?.kind === 'lost') content.kind = 'widget';
  return sent;
}"""


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def summary(*files):
    return repr(" ".join(f"{name}:{hashlib.sha1(content).hexdigest()}" for name, content in files))


def test_files_are_picked_dropped_pasted_refused_and_removed(nb):
    # Playwright starts to catch the dialogue only some time after its first listener is added.
    nb.page.once("filechooser", lambda _: None)
    nb.start(ASK)
    form = nb.form("Files")
    data, photos = form.get_by_label("Data", exact=True), form.get_by_label("Photos", exact=True)
    expect(data).to_be_attached()
    form.get_by_role("button", name="Submit").click()
    form.get_by_role("link", name="Add a file for “Data”").click()
    expect(data).to_be_focused()
    with nb.page.expect_file_chooser() as chooser:
        nb.page.keyboard.press("Enter")
    chooser.value.set_files(file("first.csv", b"a,b"))
    expect(form.get_by_role("button", name="Remove first.csv")).to_be_visible()

    data.set_input_files(file("notes.txt", b"x"))
    expect(form.get_by_role("alert")).to_contain_text("Add a file of the type .csv or .bin")
    data.evaluate(DROP, ["huge.csv", None, 200 * 2**20 + 1])
    expect(form.get_by_role("alert")).to_contain_text("larger than the limit of 200 MiB")
    expect(form.get_by_role("button", name="Remove first.csv")).to_be_visible()

    for width in (3, 4):
        photos.evaluate(DROP, ["dock.png", list(png(width)), None])
    expect(form.get_by_role("button", name="Remove dock.png")).to_have_count(2)
    nb.page.evaluate(
        """bytes => navigator.clipboard.write([new ClipboardItem(
            {'image/png': new Blob([new Uint8Array(bytes)], {type: 'image/png'})})])""",
        list(png(5)),
    )
    form.get_by_text("or drop or paste them here").click()
    nb.page.keyboard.press("ControlOrMeta+V")
    expect(form.get_by_role("button", name="Remove image.png")).to_be_visible()
    assert nb.violations(form) == []
    form.get_by_role("button", name="Remove image.png").press("Enter")
    expect(photos).to_be_focused()

    data.set_input_files(file("second.csv", b""))
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()
    expected = summary(("second.csv", b""), ("dock.png", png(3)), ("dock.png", png(4)))
    assert nb.evaluate("got") == expected
    expect(nb.panel.get_by_text("second.csv (empty)")).to_be_visible()
    assert nb.errors == []


def test_submit_waits_for_a_lost_chunk_and_a_reload_keeps_what_has_arrived(lab):
    with lab.notebook([ASK], own_page=True) as nb:
        nb.js(LOSE)
        nb.run_all()
        form = form_in(nb.page, "Files")
        data, submit = (
            form.get_by_label("Data", exact=True),
            form.get_by_role("button", name="Submit"),
        )
        form.get_by_label("Photos", exact=True).set_input_files(file("dock.png", png(3)))
        data.set_input_files(file("cancelled.bin", LARGE))
        expect(form.get_by_role("progressbar", name=".bin")).to_have_attribute(
            "aria-valuenow", "85"
        )
        submit.click()
        expect(form.get_by_role("alert")).to_contain_text("as soon as its files have arrived")
        form.get_by_role("button", name="Cancel cancelled.bin").click()
        expect(form.get_by_role("alert")).to_have_count(0)

        data.set_input_files(file("large.bin", LARGE))
        expect(form.get_by_role("progressbar", name=".bin")).to_have_attribute(
            "aria-valuenow", "85"
        )
        nb.page.reload()
        expect(form.get_by_role("button", name="Remove dock.png")).to_be_visible()
        expect(form.get_by_text("This file is missing or incomplete")).to_be_visible()
        submit.click()
        expect(form.get_by_role("link", name="“large.bin” has not fully arrived")).to_be_visible()

        nb.js(LOSE)
        data.set_input_files(file("large.bin", LARGE))
        expect(form.get_by_role("progressbar", name=".bin")).to_have_attribute(
            "aria-valuenow", "85"
        )
        submit.click()
        expect(form.get_by_role("alert")).to_contain_text("as soon as its files have arrived")
        nb.page.evaluate("window.losing = false")
        expect(form).to_have_count(0)
        assert nb.evaluate("got") == summary(("large.bin", LARGE), ("dock.png", png(3)))
