"""`edit` of a table in real JupyterLab, by keyboard, mouse, clipboard and touch."""

import re

from playwright.sync_api import expect

from support.input_method import compose

PARCELS = """
import pandas as pd
from askforms import edit
before = pd.DataFrame({
    "item": ["Lamp", "Chair", "Monitor", "two\\r\\nlines"],
    "depot": pd.Categorical(["Leeds", "Leeds", "Bristol", "York"]),
    "kg": [1.4, 12.5, 5200.0, None],
    "count": pd.array([1, 2, 3, 4], "int8"),
    "fragile": [True, False, True, False],
    "sent": pd.to_datetime(["2027-03-01"] * 4),
}, index=pd.Index(["p1", "p2", "p3", "p4"], name="id"))
proposed = before.drop("p2").assign(kg=[1.5, 5.2, None]).replace("Lamp", "Desk lamp")
"""
KEYS = ["id", "item", "depot", "kg", "count", "fragile", "sent"]


class Grid:
    def __init__(self, nb, source=None, keys=KEYS):
        if source:
            nb.start(source)
        self.nb, self.form, self.keys, self.keyboard = nb, nb.form(), keys, nb.page.keyboard
        self.box = self.form.locator("textarea")
        expect(self.form.get_by_role("grid")).to_be_visible()

    def cell(self, row, key):
        """By its place on screen, from 1."""
        place = f"[aria-rowindex='{row + 1}'] [aria-colindex='{self.keys.index(key) + 2}']"
        return self.form.locator(place)

    def shows(self, key, *texts):
        column = f"[role=gridcell][aria-colindex='{self.keys.index(key) + 2}']"
        expect(self.form.locator(column)).to_have_text(list(texts))

    def is_at(self, name):
        expect(self.form.get_by_role("textbox", name=name, exact=True)).to_be_focused()

    def press(self, *keys):
        for key in keys:
            self.keyboard.press(key)

    def type(self, text):
        for piece in re.split("(\t)", text):
            self.press("Tab") if piece == "\t" else self.keyboard.type(piece)

    def click(self, name):
        self.form.get_by_role("button", name=name, exact=True).click()

    def copy(self):
        self.press("Control+c")
        return self.nb.page.evaluate("navigator.clipboard.readText()")

    def paste(self, text):
        self.nb.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def result(self, expression):
        self.click("Submit")
        expect(self.form).to_have_count(0)
        self.nb.wait_done()
        assert self.nb.errors == []
        return self.nb.evaluate(expression)


def test_the_keys_of_a_spreadsheet(nb):
    grid = Grid(nb, f"{PARCELS}got = edit('Mend', before)")
    grid.form.get_by_role("button", name="Redo").focus()
    grid.press("Tab")
    grid.is_at("id, row 1")
    grid.type("x")
    expect(grid.form).to_contain_text("This cell cannot be changed")
    grid.press("ArrowRight")
    grid.type("Lantern\tbr\t2\n")  # Enter goes back to where the Tabs began.
    grid.is_at("item, row 2")
    grid.type("oops")
    grid.press("Escape", "F2", "Home", "ArrowRight")
    grid.type("-")
    grid.press("Enter")
    compose(nb.page, "画面")
    grid.is_at("item, row 3")
    grid.press("Enter", "Enter", "Enter")  # Opening and closing a cell leaves its CRLF.
    grid.shows("item", "Lantern", "C-hair", "画面", "two↵lines")

    grid.press("Control+Home", "End", "ArrowLeft", "Space", "ArrowLeft")
    grid.type("300")
    grid.press("ArrowDown")
    expect(grid.cell(1, "count")).to_have_attribute("aria-invalid", "true")
    expect(grid.cell(1, "count")).to_have_accessible_description("count must be 127 or less. Was 1")
    grid.click("Submit")
    grid.form.get_by_role("link", name="Count in row 1 must be 127 or less").click()
    grid.is_at("count, row 1")
    grid.type("7\n")
    expect(grid.form.locator(".summary, [aria-invalid]")).to_have_count(0)

    grid.press("ArrowUp", "Control+Shift+ArrowDown", "Control+d")
    grid.shows("count", "7", "7", "7", "7")
    grid.press("Control+z", "Control+z")
    grid.shows("count", "300", "2", "3", "4")
    grid.press("Control+y", "ArrowDown", "Shift+ArrowDown")
    grid.type("9")
    grid.press("Control+Enter")
    grid.shows("count", "7", "9", "9", "4")
    grid.press("ArrowLeft", "Delete", "Control+Home", "ArrowUp", *["ArrowRight"] * 3, "Enter")
    grid.shows("id", "p1", "p3", "p2", "p4")
    grid.press("Escape", "Tab")
    expect(grid.form.get_by_role("button", name="Add row")).to_be_focused()
    assert grid.result("got.drop(columns='sent').to_csv(lineterminator='|')") == repr(
        "id,item,depot,kg,count,fragile|p1,Lantern,Bristol,2.0,7,False|p2,C-hair,Leeds,,9,False|"
        "p3,画面,Bristol,5200.0,9,True|p4,two\r\nlines,York,,4,False|"
    )
    assert nb.evaluate("got.dtypes.equals(before.dtypes)") == "True"
    expect(nb.panel.locator(".askforms-receipt")).to_contain_text("Row 1 (p1), kg: 1.4 → 2")


def test_the_clipboard_the_mouse_and_rows_that_come_and_go(nb):
    rows = [{"name": name, "n": n} for name, n in [("=1+1", -1), ("a\tb", 20), ("Ünal", 3)]]
    grid = Grid(nb, f"from askforms import edit\ngot = edit('Mend', {rows})", ["name", "n"])
    grid.cell(1, "name").drag_to(grid.cell(2, "n"))
    assert grid.copy() == '\'=1+1\t-1\n"a\tb"\t20'
    grid.cell(3, "name").click()
    grid.press("Control+v")
    grid.shows("name", "=1+1", "a b", "=1+1", "a b")
    grid.click("Undo")
    grid.cell(3, "n").click()
    grid.paste('4\tspare\r\n"5\n"\tspare\r\n')
    expect(grid.form).to_contain_text("1 column did not fit, and was not pasted")
    grid.cell(1, "n").click()
    grid.cell(2, "n").click(modifiers=["Shift"])
    grid.paste("8\r\n")
    grid.shows("n", "8", "8", "4", "5↵")

    grid.form.get_by_role("columnheader", name="n", exact=True).click()
    grid.shows("n", "4", "5↵", "8", "8")
    grid.cell(1, "n").dblclick()
    grid.type("00\n")
    grid.shows("n", "400", "5↵", "8", "8")  # No row moves while it is edited.
    grid.form.get_by_role("searchbox").fill("unal")
    grid.shows("n", "400")
    grid.cell(1, "name").click()
    grid.click("Insert row")
    grid.type("Below\t6\n")
    grid.form.get_by_role("searchbox").fill("")
    grid.shows("n", "400", "6", "5↵", "8", "8")
    grid.form.get_by_role("rowheader", name="3", exact=True).click()
    grid.click("Delete row")
    grid.click("Add row")
    grid.type("Last")  # Submit takes what is still being typed.
    wanted = [["=1+1", 8], ["a\tb", 8], ["Below", 6], [None, 5], ["Last", None]]
    assert grid.result("[list(row.values()) for row in got]") == repr(wanted)


def test_a_proposal_is_marked_and_reverts_by_cell_row_and_column(nb):
    grid = Grid(nb, f"{PARCELS}got = edit('Mend', proposed, before=before)")
    expect(grid.form).to_contain_text("3 rows · 3 cells changed · 1 row deleted")
    expect(grid.cell(3, "kg")).to_have_accessible_description("Was 5200.0")
    grid.cell(1, "depot").dblclick()
    expect(grid.form.get_by_role("option")).to_have_text(["Bristol", "Leeds", "York"])
    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert nb.violations(grid.form) == []
    grid.form.get_by_role("option", name="York").click()
    grid.cell(3, "sent").dblclick()
    grid.form.get_by_label("Pick sent").fill("2027-04-05")
    grid.press("Enter")
    grid.cell(3, "fragile").locator(".edit-tick").click()
    grid.click("Changes only")
    grid.shows("id", "p1", "p2", "p3")
    expect(grid.cell(3, "sent")).to_have_text("2027-04-05")
    expect(grid.cell(3, "fragile")).to_have_text("false")
    grid.click("Revert row")
    grid.shows("kg", "1.5", "12.5", "5200.0")
    grid.cell(3, "kg").click()
    grid.click("Use it")
    grid.shows("kg", "1.5", "12.5", "5.2")
    grid.click("Revert column")
    grid.cell(1, "item").drag_to(grid.cell(1, "depot"))
    grid.click("Revert cell")
    grid.cell(2, "item").click()
    grid.click("Restore row")
    expect(grid.form.locator(".edit-counts")).to_have_text("3 of 4 rows")
    assert grid.result("got.equals(before)") == "True"


LARGE = """
import numpy as np, pandas as pd
from askforms import edit
frame = pd.DataFrame(np.arange(600_000).reshape(10_000, 60), columns=[f"c{n}" for n in range(60)])
got = edit("Mend", frame)
"""


def test_a_large_table_draws_a_window_sends_only_its_changes_and_outlasts_a_reload(lab):
    keys = [f"c{n}" for n in range(60)]
    context = lab.new_context(has_touch=True)
    with context, lab.notebook([LARGE], context=context) as nb:
        nb.run_all()
        grid = Grid(nb, keys=keys)
        expect(grid.form.get_by_role("grid")).to_have_attribute("aria-rowcount", "10001")
        grid.cell(2, "c1").tap()
        expect(grid.box).to_have_attribute("inputmode", "none")
        grid.cell(2, "c1").tap()
        expect(grid.box).to_have_attribute("inputmode", "decimal")
        grid.type("0\n")
        grid.press("Control+End")
        expect(grid.cell(10_000, "c59")).to_have_text("599999")
        expect(grid.cell(10_000, "c59")).to_be_in_viewport()
        assert grid.form.get_by_role("gridcell").count() < 500
        nb.js(
            """p.said = [];
            k.anyMessage.connect((_, {msg, direction}) =>
              direction === 'send' && p.said.push(JSON.stringify(msg)))"""
        )
        grid.type("7\n")
        nb.until('p.said.some(text => /"9999"\\],"value":"7"/.test(text))')
        assert max(map(len, nb.js("return p.said"))) < 1000
        nb.save()
        grid.press("ArrowUp")
        grid.type("-8")
        nb.page.reload()
        nb.until("p.context.isReady")
        grid = Grid(nb, keys=keys)
        expect(grid.form).to_contain_text(re.compile("3 cells changed"))
        grid.click("Submit")
        expect(grid.form).to_have_count(0)
        changed = "got.to_numpy()[got.to_numpy() != frame.to_numpy()].tolist()"
        assert nb.evaluate(changed) == "[610, -8, 7]"
