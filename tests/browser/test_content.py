"""Text and files cannot run script, restyle the page or fetch an address."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from askforms import examples
from askforms.core import auto_answer, prepare
from support.showing import bound_to_file, png, show, wait_for_files

PROSE_KEYS = {
    *("label", "help", "title", "text", "caption", "name", "lang", "unit", "placeholder"),
    *("minLabel", "maxLabel", "beforeLabel", "afterLabel", "notePlaceholder"),
}
MARKUP = "<i class=ran>odd</i><img src=x onerror=window.ran=1>"
UNTOUCHED = "[window.ran, getComputedStyle(document.body).outlineWidth === '7px']"


@pytest.fixture
def elsewhere():
    """A server on loopback that notes the paths it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(204)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def assert_inert(page, elsewhere):
    assert page.evaluate(UNTOUCHED) == [None, False]
    # A request of our own shows that the server can be reached, and gives others time to arrive.
    page.evaluate("url => fetch(`${url}/ours`, {mode: 'no-cors'}).then(() => 0)", elsewhere.url)
    assert elsewhere.asked == ["/ours"]
    elsewhere.asked.clear()


def awkward_text(url):
    return (
        f"\"'><i class=ran>odd</i><img src={url}/img onerror=window.ran=1>"
        "<script>window.ran=1</script><style>body{outline:7px solid}</style>"
        f" ![x]({url}/markdown) [y](javascript:window.ran=1) &amp; $\\href{{{url}}}{{z}}$"
    )


def reworded(node, text, key=""):
    """A layout with `text` wherever it has words."""
    if isinstance(node, list):
        return [reworded(one, text, key) for one in node]
    if isinstance(node, dict) and key in {"labels", "descriptions", "tones"}:
        return dict.fromkeys(node, text)
    if isinstance(node, dict) and key != "options":
        return {name: reworded(value, text, name) for name, value in node.items()}
    return text if key in {*PROSE_KEYS, "suggest"} else node


def refilled(schema, value, text, folder):
    """Data with `text` in every free string and id, and with awkwardly named files."""
    if schema["type"] == "array":
        return [
            refilled(schema["items"], one, f"{text} {n}", folder) for n, one in enumerate(value)
        ]
    if schema["type"] == "object":
        known = schema.get("properties")
        if known is None:
            # A prediction, a table's row or a message, whose other keys have a meaning.
            words = {key: text for key in ("name", "content") if key in value}
            labels = {"label": value["label"] + MARKUP} if "label" in value else {}
            return {**value, **words, **labels, text: [text]}
        return {name: refilled(known[name], one, text, folder) for name, one in value.items()}
    if schema["type"] == "file":
        schema.pop("accept", None)
        name = f'"><i class=ran><img src=x onerror=window.ran=1>.{value.rsplit(".")[-1]}'
        cell = '"' + text.replace('"', '""') + '"'
        content = f"dock,{cell}\n{cell},+{cell}\n".encode()
        (folder / name).write_bytes(png(640, 400) if value.endswith(".png") else content)
        return name
    if schema["type"] == "string" and value.startswith("diff --git"):
        return f"--- a/{text}\n+++ b/{text}\n@@ -1 +1 @@ {text}\n-{text}\n+{text} {text}\n"
    return text if schema["type"] == "string" and "format" not in schema else value


def test_awkward_text_in_every_widget_stays_text_in_form_and_receipt(nb, elsewhere):
    text = awkward_text(elsewhere.url)
    calls = []
    for name in examples.names():
        form = examples.definition(name)
        form["title"] = f"{name} <i class=ran>odd</i>"
        form["layout"] = reworded(form["layout"], text)
        for field in form["answer"]["properties"].values():
            for limit in ("pattern", "patternHint", "maxLength"):
                field.pop(limit, None)
            label = field.get("items", {}).get("properties", {}).get("label", {})
            if "enum" in label:
                label["enum"] = [one + MARKUP for one in label["enum"]]
        data = refilled(form["data"], form["example"], text, nb.folder)
        ask = prepare(form, data, roots=[nb.folder])
        calls.append((form, data, auto_answer(ask)))
        ask.discard()
    nb.start(
        f"import askforms\ncalls = {calls!r}\n"
        f"widgets = [askforms.AskWidget(form, data, agent={text!r}) for form, data, _ in calls]\n"
        "display(*widgets)"
    )
    expect(nb.form()).to_have_count(len(calls))
    for form in nb.form().all():
        wait_for_files(form)
        expect(form.locator(".form-body")).to_contain_text("<i class=ran>")
    assert_inert(nb.page, elsewhere)
    expect(nb.panel.locator(".ran")).to_have_count(0)

    # Receipts are drawn within a widget, and as the plain output that replaces a waiting form.
    nb.evaluate("[setattr(widget, 'answer', call[2]) for widget, call in zip(widgets, calls)]")
    expect(nb.form().locator("#title")).to_have_text([])
    assert_inert(nb.page, elsewhere)
    expect(nb.panel.locator(".ran")).to_have_count(0)
    nb.start(
        "from askforms.page.receipt import receipt\n"
        "for widget in widgets: display(receipt(widget._pending), raw=True)"
    )
    nb.wait_done()
    expect(nb.panel.locator(".jp-RenderedHTML", has_text="<i class=ran>")).to_have_count(len(calls))
    assert_inert(nb.page, elsewhere)
    expect(nb.panel.locator(".ran, .jp-OutputArea mjx-container")).to_have_count(0)
    assert nb.errors == []


def test_svg_is_harmless_in_the_form_enlarged_and_alone(nb, elsewhere):
    (nb.folder / "plot.svg").write_text(f"""<?xml-stylesheet href="{elsewhere.url}/sheet"?>
        <svg xmlns="http://www.w3.org/2000/svg" width="200" height="100" onload="window.ran=1">
        <script>window.ran = 1; fetch("{elsewhere.url}/script")</script>
        <style>@import "{elsewhere.url}/style"; body {{ outline: 7px solid }}</style>
        <rect width="200" height="100" fill="#008080"/>
        <image href="{elsewhere.url}/image" width="9" height="9"/></svg>""")
    form = show(nb, bound_to_file("image"), {"file": "plot.svg"})
    colour = form.get_by_role("img").evaluate("""async image => {
        await image.decode();
        const pen = new OffscreenCanvas(200, 100).getContext('2d');
        pen.drawImage(image, 0, 0);
        return [...pen.getImageData(190, 90, 1, 1).data]}""")
    assert colour == [0, 128, 128, 255]
    form.get_by_role("button", name="Enlarge").click()
    dialog = form.get_by_role("dialog")
    expect(dialog.get_by_role("img")).to_have_js_property("naturalWidth", 200)
    with nb.page.context.expect_page() as opened:
        dialog.get_by_role("link", name="Open").click()
    with opened.value as tab:
        tab.wait_for_load_state()
        assert tab.evaluate("[document.documentElement.tagName, window.ran]") == ["svg", None]
    assert_inert(nb.page, elsewhere)
