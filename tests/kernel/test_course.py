"""Notebooks of the course, run in a real kernel and answered as a page would answer."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest

from support.front import start_kernel

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
# On a busy machine, the threads of a tiny fit spend their time waiting for each other.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@pytest.fixture(scope="module")
def kernel():
    with start_kernel(env=ONE_THREAD) as front:
        yield front


@pytest.fixture
def front(kernel):
    kernel.do("%reset -f")
    kernel.forget()
    return kernel


def cells(number):
    (path,) = NOTEBOOKS.glob(f"0{number}-*.ipynb")
    return nbformat.read(path, as_version=4).cells


def run_all(front, number):
    return [front.run(cell.source) for cell in cells(number) if cell.cell_type == "code"]


def printed(running):
    """All that the cells print and return, once each has succeeded."""
    for cell in running:
        assert cell.finish().status == "ok", cell.traceback
    shown = ([cell.text, *(data["text/plain"] for data in cell.outputs)] for cell in running)
    return "\n".join(text for texts in shown for text in texts)


def fields(form):
    return re.findall(r'"field":"(\w+)"', form.state["view"]["items"])


@pytest.mark.parametrize("number", [3, 4, 5, 6, 7])
def test_notebook_has_no_outputs_and_points_to_the_next(number):
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells(number))
    following = re.search(r"Next: \[.*\]\((.*?)\)", cells(number)[-1].source)[1]
    assert following.startswith(f"0{number + 1}-")
    assert (NOTEBOOKS / following).exists()


def test_forms_from_python(front):
    running = run_all(front, 3)
    form = front.form("How many bins show the two kinds of trip best?")
    assert form.submit({fields(form)[0]: "20"}) == []
    form = front.form("Keep these odd trips?")
    verdicts = {"1042": "drop", "2210": "drop", "3877": "keep"}
    review = [{"id": row, "verdict": verdict} for row, verdict in verdicts.items()]
    assert form.submit({fields(form)[0]: review}) == []
    settings = {"model": "forest", "test_share": 25, "stop_early": False}
    assert front.form("Set up the run").submit({**settings, "patience": 3}) == []
    form = front.form("Training")
    training = {"optimiser": "sgd", "rate": 0.1, "schedule_epochs": 5}
    (refusal,) = form.submit({**training, "schedule_warm_up": 9})
    assert "The warm-up must be shorter than the run" in refusal
    assert form.submit({**training, "schedule_warm_up": 1}) == []

    text = printed(running)
    assert "\n20\n" in text
    assert re.search(r"3877 .* keep", text)
    assert repr(settings) in text
    assert "Training(optimiser='sgd', rate=0.1, schedule=Schedule(epochs=5, warm_up=1))" in text


def test_playground(front):
    printed(run_all(front, 4))
    form = front.form("Apply this change?")
    assert "workers" in form.state["view"]["items"]
    assert form.submit({"verdict": "reject", "why": "Too many"}) == []
    *_, last = (model for model in front.shown() if "_shown" in model.state)
    assert "problems" in last.state["_shown"]["automatic"]


def test_exercises_start_unsolved_and_their_solutions_solve_them(front):
    running = run_all(front, 5)
    form = front.form("Close a dock for repair?")
    assert form.submit({"close": True, "dock": "Old Town"}) == [
        "That would leave only 4 free places"
    ]
    assert form.submit({"close": True, "dock": "Harbour"}) == []
    text = printed(running)
    assert (text.count("Not yet:"), text.count("Solved.")) == (3, 0)

    folded = "".join(cell.source for cell in cells(5) if cell.source.startswith("<details>"))
    solutions = re.findall(r"```python\n(.*?)```", folded, re.DOTALL)
    assert [front.do(solution) for solution in solutions] == ["Solved."] * 3
    # Passing the gate by asking for less solves nothing.
    for evasion in (
        "check_exercise_1(FORM)",
        "check_exercise_2(lambda feed: FORM['example'])",
        "check_exercise_3({'type': 'number'})",
    ):
        assert front.do(evasion).startswith("Not yet:")


#: Plays a person who reads every digit right.
READER = """
from askforms.surfaces.select import providers

class Reader:
    def wait(self, pending):
        pending.submit({"label": int(digits.target[offered[-1]])}, source="script")

def picture(sample, draw=picture):
    offered.append(sample)
    return draw(sample)

offered = []
providers.append(Reader)
"""


def test_labelling_improves_the_model_and_a_second_run_asks_nothing(front):
    code = [cell.source for cell in cells(6) if cell.cell_type == "code"]
    running = [front.run(source) for source in [*code[:3], READER, *code[3:], "providers.pop()"]]
    assert "With 50 labels" in printed(running)
    assert "image/png" in running[-2].outputs[0]
    assert front.value("counts") == [10, 20, 30, 40, 50]
    scores = front.value("scores")
    assert scores[-1] > front.value("float(baseline[-1])") > scores[0]

    with start_kernel(cwd=front.folder, env=ONE_THREAD) as restarted:
        # With nobody to answer, a cell that asked would fail.
        printed([restarted.run(source, allow_stdin=False) for source in code])
        assert restarted.value("scores") == scores


def test_lecture_can_be_published_and_taken(front):
    shutil.copy(NOTEBOOKS / "08-averages.yaml", front.folder)
    code = [cell.source for cell in cells(8) if cell.cell_type == "code"]
    published = printed([front.run(source, allow_stdin=False) for source in code])
    assert "of days are over 20 minutes" in published and "0 of 4" in published

    order = [r"$n = 100,\ \sigma = 10$", r"$n = 4,\ \sigma = 4$", r"$n = 16,\ \sigma = 12$"]
    tries = [{"answer": answer} for answer in (12, 2, 4, order)]
    front.do(
        f"from askforms import testing\nwith testing.answering(*{tries!r}):\n exec({code[2]!r})"
    )
    assert front.value("result.score") == 4
    assert "[12]" in printed([front.run(code[3])])
