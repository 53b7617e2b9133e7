"""Show one form in the shared notebook, through AskWidget.

form = show(nb, one_field({"widget": "text", "label": "Name"}, {"type": "string"}))
form.role("textbox", "Name").fill("sales-raw")
assert form.answer() == {"x": "sales-raw"}
"""

import ast
import contextlib

from playwright.sync_api import expect

from support.definitions import definition


def form_of(**fields):
    """A form from `name=(item, schema)`. A field is required unless its item says otherwise."""
    layout = [{**item, "field": name} for name, (item, _) in fields.items()]
    required = [item["field"] for item in layout if item.pop("required", True)]
    return definition(layout, {name: schema for name, (_, schema) in fields.items()}, required)


def one_field(item, schema):
    """A form that asks for `x`."""
    return form_of(x=(item, schema))


def show(nb, form, data=None, *, setup="", options=""):
    """Draw a form as `w`. `setup` is Python that runs first and may change `form` and `data`,
    and `options` is Python for further arguments."""
    nb.start(
        "from askforms import AskWidget\n"
        "if 'w' in globals(): w.close()\n"
        f"form, data = {form!r}, {data!r}\n{setup}\n"
        f"w = AskWidget(form, data, {options})\nw"
    )
    return shown(nb)


def shown(nb):
    """The form that the running cell draws."""
    nb.wait_done()
    failures = nb.js(
        """return p.content.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
        .filter(output => output.output_type === 'error').map(error => error.traceback)"""
    )
    assert not failures, "\n".join(failures[0])
    form = Shown(nb)
    expect(form.form).to_be_visible()
    return form


class Shown:
    def __init__(self, nb):
        self.nb, self.page, self.keys = nb, nb.page, nb.page.keyboard
        #: The shadow host, which holds the form and later its receipt.
        self.host = nb.panel.locator(".askforms").first
        self.form = self.host.get_by_role("form")

    def role(self, role, name=None):
        return self.form.get_by_role(role, name=name, exact=name is not None)

    def label(self, text):
        return self.form.get_by_label(text, exact=True)

    def submit(self):
        self.role("button", "Submit").click()

    def accepted(self):
        """Wait until the form has settled, and return the answer, with its Python types."""
        self.host.locator(".settled, .summary:focus").wait_for()
        assert not self.form.count(), self.form.locator(".summary").inner_text()
        return ast.literal_eval(self.nb.evaluate("w.answer and dict(w.answer)"))

    def answer(self):
        """Submit, and return what Python accepts."""
        self.submit()
        return self.accepted()

    def problems(self):
        """Wait for the summary to take the focus, and return its messages."""
        summary = self.form.locator(".summary")
        expect(summary).to_be_focused()
        return summary.get_by_role("listitem").all_inner_texts()

    def refusal(self):
        """Submit, and return the messages with which Python refuses."""
        self.submit()
        return self.problems()

    @contextlib.contextmanager
    def sized(self, width):
        self.host.evaluate("(host, width) => host.style.width = `${width}px`", width)
        try:
            yield
        finally:
            self.host.evaluate("host => host.style.width = ''")

    def overflow(self, width):
        """How many pixels the form sticks out of a space that wide."""
        with self.sized(width):
            return self.host.evaluate("host => host.scrollWidth - host.clientWidth")

    def screenshot(self, path, *, width=1200, theme="Light"):
        self.nb.theme(theme)
        before = self.page.viewport_size
        with self.sized(width):
            for _ in range(2):  # the height depends on the width
                height = int(self.host.bounding_box()["height"])
                self.page.set_viewport_size({"width": width + 400, "height": height + 500})
            self.host.screenshot(path=path, animations="disabled")
        self.page.set_viewport_size(before)

    def violations(self, theme=None):
        """What axe-core finds wrong."""
        if theme:
            self.nb.theme(theme)
        self.host.evaluate("""host => host.shadowRoot.getAnimations()
            .filter(each => each.timeline === document.timeline).forEach(each => each.finish())""")
        return self.nb.violations(self.host)
