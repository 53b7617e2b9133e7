from pathlib import Path

import nbformat
from playwright.sync_api import expect

NOTEBOOK = Path(__file__).parents[2] / "notebooks/01-first-ask.ipynb"


def test_a_wrong_answer_is_corrected_and_the_agent_acts_on_it(lab):
    with lab.notebook(NOTEBOOK) as nb:
        nb.run_all()
        form = nb.form("Start this training run?")
        form.get_by_role("radio", name="Find a cheaper plan").check()
        form.get_by_role("button", name="Submit").click()

        expect(form.get_by_role("cell", name="4", exact=True)).to_be_visible()
        form.get_by_role("radio", name="Run it").check()
        form.get_by_label("Run name").fill("churn-v3")
        form.get_by_label("Budget").fill("900")
        form.get_by_role("button", name="Submit").click()
        expect(form.get_by_role("link", name="Budget must be 500 or less")).to_be_visible()
        expect(form.get_by_label("Budget")).to_have_value("900")

        form.get_by_label("Budget").fill("450")
        form.get_by_role("button", name="Submit").click()
        nb.wait_done()
        *receipts, printed = nb.cells()[-1][1]
        assert printed == "Launching 'churn-v3' on 4 GPUs, stopping at €450."
        assert "Find a cheaper plan" in receipts[0] and "churn-v3" in receipts[1]
        assert nb.errors == []

        saved = nbformat.read(nb.save(), as_version=4)
        shown = [output.data for output in saved.cells[-2].outputs if "data" in output]
        assert [sorted(data) for data in shown] == [["text/html", "text/plain"]] * 2
