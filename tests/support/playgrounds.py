"""Drive a playground in a notebook."""

from playwright.sync_api import expect

from support.forms import Shown


def open_playground(nb, argument=""):
    """Draw `editor = playground(argument)`, where `argument` is Python."""
    nb.start(
        "from askforms import playground\n"
        "if 'editor' in globals(): editor.close()\n"
        f"editor = playground({argument})\neditor"
    )
    nb.wait_done()
    return Playground(nb)


class Playground(Shown):
    def __init__(self, nb):
        super().__init__(nb)
        self.host = nb.panel.locator(".askforms-playground").first
        self.form = self.host.get_by_role("form")
        self.code = self.host.get_by_role("textbox", name="Form and example data")
        self.status = self.host.locator(".problems").get_by_role("status")
        self.panel = self.host.get_by_role("tabpanel")
        self.alert = self.host.get_by_role("alert").first
        expect(self.code).to_be_visible()

    def _view(self, body, arg=None):
        # As CodeMirror's own `EditorView.findFromDOM` finds it.
        script = f"(code, arg) => {{ const view = code.cmTile.root.view; {body} }}"
        return self.code.evaluate(script, arg)

    def text(self):
        return self._view("return view.state.doc.toString()")

    def select(self, words):
        """Select the first place that has these words."""
        self._view(
            """const anchor = view.state.doc.toString().indexOf(arg);
            if (anchor < 0) throw new Error(`The text has no ${arg}`);
            view.focus();
            const selection = {anchor, head: anchor + arg.length};
            view.dispatch({selection, scrollIntoView: true})""",
            words,
        )

    def retype(self, old, new):
        self.select(old)
        self.keys.type(new)

    def press(self, name):
        self.host.get_by_role("button", name=name, exact=True).click()

    def choose(self, menu, name):
        self.press(menu)
        self.host.get_by_role("menuitem", name=name, exact=True).click()

    def tab(self, name):
        self.host.get_by_role("tab", name=name, exact=True).click()

    def shows(self, title):
        """Wait for the preview to have that title."""
        expect(self.form).to_have_accessible_name(title)
