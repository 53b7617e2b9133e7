"""Characters that cannot be seen are spelled out wherever a form draws them."""

from support.forms import shown

FORM = """
from askforms import AskWidget, ui
t = "pay\\u202egpj.exe"
rows = [{"id": "a", "title": t, "body": t, t: t}]
w = AskWidget([
    ui.markdown(t), ui.callout(t), ui.code(t, name=t), ui.json({t: t}), ui.diff("a", t),
    ui.table(rows, label=t), ui.rank("rank", rows, label=t), ui.review_list("review", rows),
    ui.group([ui.text("text", label=t, help=t, placeholder=t, default=t)], title=t),
    ui.select("one", [t, "b"]), ui.select("many", [t, *"abcdefghijklmnopq"], default=t),
], title=t, agent=t)
w
"""
TEXTS = """form => [
  form.textContent,
  ...[...form.querySelectorAll('*')].flatMap(one => [one.title, one.placeholder ?? '']),
  form.querySelector('[role=combobox]').value,
].join(' ')"""


def test_no_title_label_or_cell_can_reorder_the_form(nb):
    nb.start(FORM)
    form = shown(nb)
    text = form.form.evaluate(TEXTS)
    assert "\u202e" not in text
    assert text.count("pay‹U+202E›gpj.exe") >= 20
    form.role("radio", "b").check()
    form.form.get_by_role("button", name="Mark the remaining").first.click()
    answer = form.answer()
    assert answer["text"] == answer["many"] == "pay\u202egpj.exe"
