"""What a saved notebook holds, and what a reloaded page gets back."""

import json

from playwright.sync_api import expect

from support.definitions import TEXT
from support.forms import form_of, shown

MANAGER = "@jupyter-widgets/jupyterlab-manager:plugin"
LOGIN = form_of(
    user=({"widget": "text"}, {**TEXT, "minLength": 5}),
    token=({"widget": "text", "secret": True}, TEXT),
    spare=({"widget": "text", "secret": True}, {**TEXT, "defaultFrom": "data.spare"}),
)
LOGIN["data"]["properties"]["spare"] = TEXT
CELL = f"""
from askforms import AskWidget
w = AskWidget({LOGIN!r}, {{"spare": "quince" + "-key"}})
w._pending.limit(3 * 3600)
w
"""


def saved_state(nb):
    text = nb.save().read_text(encoding="utf-8")
    assert "medlar-key" not in text and "quince-key" not in text
    models = json.loads(text)["metadata"]["widgets"]["application/vnd.jupyter.widget-state+json"]
    return next(model["state"] for model in models["state"].values() if "view" in model["state"])


def test_a_reload_restores_the_draft_and_the_clock_and_no_secret_is_ever_saved(lab):
    lab.set(MANAGER, {"saveState": True})
    try:
        with lab.notebook([CELL], own_page=True) as nb:
            nb.run_all()
            form = shown(nb)
            expect(form.label("token")).to_have_attribute("type", "password")
            form.label("token").fill("medlar-key")
            form.label("user").fill("lab")
            assert len(form.refusal()) == 1
            assert saved_state(nb)["status"] == "open"
            assert nb.evaluate("w.draft") == "{'user': 'lab'}"

            nb.evaluate("w._pending.limit(600)")
            nb.page.reload()
            form = shown(nb.ready())
            expect(form.label("user")).to_have_value("lab")
            expect(form.role("timer")).to_contain_text("9:")
            form.label("user").fill("lab-7")
            form.label("token").fill("medlar-key")
            assert form.answer() == {"user": "lab-7", "token": "medlar-key", "spare": "quince-key"}
            assert saved_state(nb)["status"] == "answered"
            assert "-key" not in nb.evaluate("(w, w.answer, w.get_state(['answer', 'draft']))")
    finally:
        lab.set(MANAGER, {})
