"""A stand-in for VS Code's notebook: a real kernel and the real front end, in a page with its ways.

These were seen in VS Code 1.114, or read in the source of its Jupyter extension 2026.6:

- All outputs lie in one sandboxed frame, 10,000 px taller than the notebook. Cells lie over
  that frame, and only the editor scrolls it.
- A rerun's "outputs cleared" event comes late, and drops the id of the cell's newest display.
- An update whose metadata differs rewrites all of the cell's outputs, from a copy that may be old.
- The rest is in vscode.html.
"""

import base64
import contextlib
import time
from pathlib import Path

from support.front import PATIENCE, start_kernel

#: Requests to it are answered by the test, and never leave the browser.
ADDRESS = "http://localhost/"
ON_A_MAC = "Mozilla/5.0 (Macintosh) Code/1.114.0 Chrome/142.0.0.0 Electron/39.0.0"
HEIGHT = 700
EDITOR = f"""<!doctype html><body style="margin: 0">
<div style="position: relative; height: {HEIGHT}px; overflow: clip">
  <div id="cells" style="position: absolute; width: 100%">
    <iframe src="outputs" sandbox="allow-scripts allow-same-origin allow-forms allow-downloads"
      style="position: absolute; top: -5000px; width: 100%; height: 14000px; border: 0"></iframe>
    <div style="position: absolute; width: 100%; height: 200px; background: grey"></div>
  </div>
</div>
<script>
  var scrolled = 0;
  var scrollCells = (to) => cells.style.top = `${{-(scrolled = Math.max(0, to))}}px`;
</script>"""
THEMES = {
    "light": {"editor-background": "#ffffff", "textLink-foreground": "#005fb8"},
    "dark": {"editor-background": "#1f1f1f", "textLink-foreground": "#4daafc"},
    "high-contrast": {
        "editor-background": "#000000",
        "textLink-foreground": "#21a6ff",
        "contrastBorder": "#6fc3df",
    },
    "high-contrast-light": {
        "editor-background": "#ffffff",
        "textLink-foreground": "#0f4a85",
        "contrastBorder": "#0f4a85",
    },
}


@contextlib.contextmanager
def start_vscode(browser):
    viewport = {"width": 1000, "height": HEIGHT}
    context = browser.new_context(viewport=viewport, user_agent=ON_A_MAC)
    context.set_default_timeout(PATIENCE * 1000)
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    pages = {ADDRESS: EDITOR, f"{ADDRESS}outputs": Path(__file__).with_suffix(".html").read_text()}
    context.route(
        f"{ADDRESS}**",
        lambda route: route.fulfill(body=pages.get(route.request.url), content_type="text/html"),
    )
    with contextlib.closing(context), start_kernel() as front:
        page = context.new_page()
        page.goto(ADDRESS)
        yield VsCode(page, front)


class VsCode:
    """Messages pass between the kernel and the page only within `until`."""

    def __init__(self, page, front):
        self.page, self.frame, self.front = page, page.frames[1], front
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        #: The metadata of each display that can be updated, by its id.
        self._displays = {}
        self._cell = None
        self._forgets = False
        self._inbox = []
        front.greets = False
        front.listeners.append(self._hear)
        self.theme("light")

    def run(self, code):
        """Run the notebook's one cell again, and return its form."""
        self.clear()
        self.scroll(0)
        content = {"code": code, "silent": False, "allow_stdin": True, "stop_on_error": False}
        cell = {"cellId": "vscode-notebook-cell:/work/notebook.ipynb#W0sZmlsZQ%3D%3D"}
        self._cell = self.front.send("execute_request", content, cell)
        self._forgets = True
        return self.shown(self.frame.get_by_role("form"))

    def clear(self):
        self.frame.evaluate("outputs.replaceChildren()")
        self._displays.clear()

    def shown(self, locator):
        self.until(lambda: locator.first.is_visible())
        return locator

    def finish(self):
        """Wait for the cell to end, and return what it printed."""
        self.until(lambda: self.front.is_idle(self._cell))
        assert (self.front.messages(self._cell, "error"), self.errors) == ([], [])
        return "".join(one["text"] for one in self.front.messages(self._cell, "stream")).strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while True:
            self.front.listen()
            if self._forgets and self._displays:
                self._forgets = False
                self._displays.popitem()
            messages, self._inbox = self._inbox, []
            for comm_id, content in self.frame.evaluate("all => exchange(all)", messages):
                data = {"method": "custom", "content": content}
                self.front.send("comm_msg", {"comm_id": comm_id, "data": data})
            if condition():
                return
            assert time.monotonic() < deadline, self.errors

    def theme(self, kind):
        self.frame.evaluate(
            """([kind, colours]) => {
              document.body.dataset.vscodeThemeKind = `vscode-${kind}`;
              document.documentElement.style = Object.entries(colours)
                .map(([name, colour]) => `--vscode-${name}: ${colour};`).join('')
                + 'background: var(--vscode-editor-background)';
            }""",
            [kind, THEMES[kind]],
        )

    def scroll(self, to=None):
        """How far the notebook is scrolled, after scrolling it if `to` is given."""
        return self.page.evaluate("to => (to === null || scrollCells(to), scrolled)", to)

    def is_in_view(self, locator):
        """Whether all of it is on the screen, below the cell's editor and within its output."""
        box = locator.bounding_box()
        output = self.frame.locator("#outputs").bounding_box()
        top, bottom = max(0, output["y"]), min(HEIGHT, output["y"] + output["height"])
        return box is not None and top - 1 <= box["y"] <= bottom + 1 - box["height"]

    def _hear(self, message):
        kind, content = message["msg_type"], message["content"]
        if kind.startswith("comm_"):
            if kind != "comm_open" or "_esm" in content["data"]["state"]:
                buffers = [base64.b64encode(one).decode() for one in message["buffers"]]
                passed = {"id": content["comm_id"], "data": content["data"], "buffers": buffers}
                self._inbox.append({"kind": kind.removeprefix("comm_"), **passed})
        elif kind.endswith("display_data"):
            key = content["transient"].get("display_id", message["msg_id"])
            if kind == "display_data":
                self._displays[key] = content["metadata"]
            if key in self._displays:
                assert content["metadata"] == self._displays[key], "This would rewrite the cell."
                self._inbox.append({"kind": "draw", "id": key, "data": content["data"]})
