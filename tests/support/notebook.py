"""One notebook, open in a page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
VIEW = "application/vnd.jupyter.widget-view+json"
PANEL = (
    """[...window.jupyterapp?.shell.widgets('main') ?? []].find(w => w.context?.path === path)"""
)


class Notebook:
    def __init__(self, lab, page, path):
        self.lab, self.page, self.path = lab, page, path
        self.folder = (lab.root / path).parent
        #: Console errors and uncaught exceptions since the notebook was ready or last cleared.
        self.errors = []
        self._listeners = {
            "console": lambda entry: _is_fault(entry) and self.errors.append(entry.text),
            "pageerror": lambda error: self.errors.append(str(error)),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def js(self, body, arg=None):
        """Run JavaScript with `p` the notebook's panel, `k` its kernel connection, and `arg`."""
        return self.page.evaluate(
            f"async ([path, arg]) => {{ {self._names()} {body} }}", [self.path, arg]
        )

    def until(self, condition, arg=None):
        """Wait for a JavaScript expression over `p`, `k` and `arg`."""
        self.page.wait_for_function(
            f"([path, arg]) => {{ {self._names()} return p && ({condition}) }}",
            arg=[self.path, arg],
            polling=20,
        )

    @staticmethod
    def _names():
        return f"const p = {PANEL}, k = p?.sessionContext.session?.kernel;"

    def ready(self):
        self.page.bring_to_front()  # a tab in the background draws one frame a second
        self.until("p.context.isReady && k?.connectionStatus === 'connected'")
        self.js("await jupyterapp.restored; await k.info; jupyterapp.shell.collapseLeft?.()")
        # Seeing a request through proves that both channels are up.
        self.js("await k.requestExecute({code: '', silent: true}).done")
        self.errors.clear()
        return self

    def dispose(self):
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self.js("if (p) { p.context.model.dirty = false; p.dispose() }")

    def command(self, name, **args):
        """Start a JupyterLab command. It is not awaited: a run ends only when its cells do."""
        self.js("if (p) jupyterapp.shell.activateById(p.id)")
        if name.startswith("notebook:"):
            self.until("jupyterapp.shell.currentWidget === p")
        self.page.evaluate(
            "([name, args]) => { jupyterapp.commands.execute(name, args) }", [name, args]
        )

    def run_all(self):
        self._run("notebook:run-all-cells")

    def run(self, index):
        self.js("p.content.deselectAll(); p.content.activeCellIndex = arg", index)
        self._run("notebook:run-cell")

    def _run(self, command):
        # Returns once the request is on its way, so that `wait_done` cannot overtake it.
        self.js("""p.sent = false;
            const seen = (_, {msg}) => {
              if (msg.header.msg_type !== 'execute_request') return;
              p.sent = true;
              k.anyMessage.disconnect(seen);
            };
            k.anyMessage.connect(seen)""")
        self.command(command)
        self.until("p.sent")

    def start(self, source):
        """Put `source` in the last cell and run it, without waiting for it to end."""
        last = self.js(
            """const cells = p.content.model.cells;
            cells.get(cells.length - 1).sharedModel.setSource(arg);
            return cells.length - 1""",
            source,
        )
        self.run(last)

    def wait_done(self):
        """Wait until no cell runs and all their output has arrived."""
        self.until("[...p.content.model.cells].every(cell => cell.executionState !== 'running')")
        # A reply can overtake the last output, but a later request's idle status cannot.
        self.js(
            "await k.requestKernelInfo(); await k.requestExecute({code: '', silent: true}).done"
        )

    def evaluate(self, expression):
        """The `repr` of a Python expression, once the running cells have ended."""
        reply = self.js(
            """const request = {code: '', silent: true, user_expressions: {value: arg}};
            return (await k.requestExecute(request, false).done).content""",
            f"repr({expression}).encode().hex()",
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", f"{value['ename']}: {value['evalue']}"
        return bytes.fromhex(value["data"]["text/plain"].strip("'")).decode()

    def interrupt(self):
        """Press the Stop button."""
        self.panel.locator("[data-command='notebook:interrupt-kernel']").click()

    def save(self):
        self.js("await p.context.save()")
        return self.lab.root / self.path

    @property
    def panel(self):
        return self.page.locator(f"[id='{self.js('return p.id')}']")

    def form(self, title=None):
        """The form with that title, or the only one."""
        return self.panel.get_by_role("form", name=title, exact=title is not None)

    def cells(self):
        """`(count, [output, ...])` per code cell, from the document, so unseen cells count too.

        An output is its text, an error's name, or "<widget>".
        """
        cells = self.js("return p.content.model.toJSON().cells")
        return [
            (cell["execution_count"], [_summary(output) for output in cell["outputs"]])
            for cell in cells
            if cell["cell_type"] == "code"
        ]

    def theme(self, name):
        """Switch to JupyterLab's "Light" or "Dark" theme."""
        theme = f"JupyterLab {name}"
        if self.page.evaluate("document.body.dataset.jpThemeName") != theme:
            self.command("apputils:change-theme", theme=theme)
            self.until("document.body.dataset.jpThemeName === arg", theme)
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def violations(self, locator):
        return violations(self.page, locator)


def violations(frame, locator):
    """What axe-core finds wrong within `locator`, which is in that page or frame."""
    if not frame.evaluate("'axe' in window"):
        frame.evaluate(AXE.read_text(encoding="utf-8") + "; 0")
    return locator.evaluate("""async element => (await axe.run(element)).violations.flatMap(
        rule => rule.nodes.map(node => `${rule.id}: ${node.html} ${node.failureSummary}`))""")


def _is_fault(entry):
    # On a busy page anywidget's 2 s to start run out, which `bypassStartLimit` makes up for.
    return entry.type == "error" and "[anywidget] Failed to initialize model" not in entry.text


def _summary(output):
    if output["output_type"] == "stream":
        return "".join(output["text"]).strip()
    if output["output_type"] == "error":
        return output["ename"]
    return "<widget>" if VIEW in output["data"] else "".join(output["data"].get("text/plain", ""))
