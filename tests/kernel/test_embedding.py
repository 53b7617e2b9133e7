"""`ui.embed` in a kernel: what the page is sent, and what is left afterwards."""

from support.front import VIEW

ASKING = """
from IPython.display import HTML, display
from askforms import ui
class Parts:
    def _ipython_display_(self): display(HTML('<p>One</p>')); display(slider)
slider = ipywidgets.IntSlider(1)
items = lambda: [ui.embed(Parts()), ui.embed(slider, field='n')]
def close_all():
    for one in (slider, slider.layout, slider.style): one.close()
"""


def test_a_display_is_captured_and_an_input_is_read_from_its_widget(front):
    front.do(ASKING)
    cell = front.run("print(in_thread(lambda: askforms.ask(items())))")
    form = front.form()
    output, slider = (front.models[ids[0]] for ids in form.state["_embedded"].values())
    one, two = (shown["data"] for shown in output.state["outputs"])
    assert (one["text/html"], two[VIEW]["model_id"]) == ("<p>One</p>", slider.id)
    assert len(cell.outputs) == 1

    slider.update(value=4)
    assert [change["value"] for change in form.inbox[-1][0]["changes"]] == [4]
    slider.post_update(value=5)
    form.submit({"n": 99})
    assert cell.finish().text == "{'n': 5}"
    assert output.is_closed and not slider.is_closed
    front.do("close_all()")


def test_a_change_overrules_the_automatic_answer_and_a_host_may_have_no_views(front):
    front.do(ASKING)
    for value, error in ((1, None), (2, "NobodyThere")):
        cell = front.run("print(askforms.ask(items(), unattended='auto'))")
        form = front.form()
        *_, (model_id, _) = form.state["_embedded"].values()
        front.models[model_id].update(value=value)
        form.send({"kind": "cannot-embed"})
        assert (cell.finish().error, cell.text) == (error, "" if error else "{'n': 1}")
    assert "no widget manager" in cell.message
    front.do("close_all()")
