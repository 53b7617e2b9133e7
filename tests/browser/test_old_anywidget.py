"""The page's half of anywidget 0.9.21, as Colab has it."""

from playwright.sync_api import expect

from support.kernels import OLD_ANYWIDGET, OVERLAYS
from support.lab import start_lab
from support.playgrounds import open_playground

ASKS = """
import asyncio, anywidget
from askforms import AskWidget, ask, ask_async, ui
order = ask([ui.rank("order", ["Oslo", "Lima"])], title="Rank")
named = await asyncio.gather(*(ask_async([ui.text("name")], title=t) for t in "abcd"))
print(anywidget.__version__, order["order"], [one["name"] for one in named])
"""


def test_a_form_its_module_the_queue_and_the_playground(browser):
    extensions = {"JUPYTER_PATH": str(OVERLAYS / OLD_ANYWIDGET / "share/jupyter")}
    with start_lab(browser, env=extensions) as lab, lab.notebook([ASKS, ""], OLD_ANYWIDGET) as nb:
        loaded = nb.page.evaluate(
            "JSON.parse(document.getElementById('jupyter-config-data').text).federated_extensions"
        )
        (entry,) = (one["load"] for one in loaded if one["name"] == "anywidget")
        assert (OVERLAYS / OLD_ANYWIDGET / "share/jupyter/labextensions/anywidget" / entry).exists()

        nb.run(0)
        nb.form("Rank").get_by_role("button", name="Move up").last.click()
        nb.form("Rank").get_by_role("button", name="Submit").click()
        expect(nb.panel.locator(".askforms-queue")).to_be_visible()
        for title in "abcd":
            nb.form(title).get_by_role("textbox").fill(title.upper())
            nb.form(title).get_by_role("button", name="Submit").click()
        nb.wait_done()
        assert nb.cells()[0][1][-1] == "0.9.21 ['Lima', 'Oslo'] ['A', 'B', 'C', 'D']"

        play = open_playground(nb)
        play.shows("Apply this change?")
        play.retype("Apply this change", "Merge it")
        play.shows("Merge it?")
        assert nb.errors == []
