import subprocess
import sys

import nbformat
import papermill
import pytest

from askforms import ask
from askforms.testing import answering
from support.front import start_kernel
from support.kernels import kernel_spec
from support.lab import write_json
from support.plain_forms import VERDICT

SETUP = "from askforms import ask, testing; from support.plain_forms import VERDICT"
ASK = "answer = ask(VERDICT, {'note': note}, remember='ship')"


def test_frames_and_figures_are_recognised_in_another_process():
    script = """import pandas
from matplotlib.figure import Figure
from askforms import ask, ui
figure = Figure(figsize=(1, 1))
figure.add_subplot().plot([1, 3, 2])
frame = pandas.DataFrame({"title": ["Roof", "Cellar"], "lost": [2.5, None]})
items = [ui.image(figure), ui.table(frame), ui.review_list("calls", frame, verdicts=["keep"])]
print(ask(items, remember="k").source)"""
    with answering("0:keep"):
        exec(script, {})
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, stdin=subprocess.DEVNULL).strip() == b"remembered"


def test_script_answers_a_kernel_and_its_threads():
    with start_kernel() as front:
        front.do(f"""{SETUP}
from concurrent.futures import ThreadPoolExecutor
with testing.answering("verdict=1", "verdict=1 | budget=2"), ThreadPoolExecutor() as pool:
    budgets = [ask(VERDICT)["budget"], pool.submit(ask, VERDICT).result()["budget"]]""")
        assert front.value("budgets") == [0, 2]


def test_papermill_takes_the_stored_answer_until_a_parameter_changes(tmp_path, monkeypatch):
    write_json(tmp_path / "kernels/tested/kernel.json", kernel_spec())
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    with answering("verdict=approve | budget=7"):
        ask(VERDICT, {"note": "same"}, remember="ship")
    sources = [SETUP, "note = 'same'", ASK, "print(answer.source, answer)", "note = 'new'", ASK]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(notebook, "in.ipynb")
    with pytest.raises(papermill.PapermillExecutionError, match="NobodyThere"):
        papermill.execute_notebook(
            "in.ipynb", "out.ipynb", kernel_name="tested", language="python", progress_bar=False
        )
    cells = [c for c in nbformat.read("out.ipynb", 4).cells if c.cell_type == "code"]
    assert "forget" in cells[2].outputs[0].data["text/plain"]
    assert cells[3].outputs[0].text == "remembered {'verdict': 'approve', 'budget': 7}\n"
