"""From running a cell until its form is usable, and from a key press to the next paint."""

from collections.abc import Iterator
from functools import partial

from benchmarks.results import Comparison, Samples, in_turns
from benchmarks.session import IMPORTS, NewNotebook, clear, new_notebooks, notebook, run
from support.notebook import Notebook

DATA = """
fields, review_form = workloads.fields_form(50), workloads.review_form()
rows = {count: workloads.rows(count) for count in (20, 200, 2000, 20000)}
"""
VERDICT = "form input[type=radio]"

#: The ways in which people write a review of 200 rows, each with the controls of its first screen.
WRITTEN = {
    "review(...)": ("review('Keep these?', rows[200], verdicts=workloads.VERDICTS)", 3),
    "one ui.review_list": (
        "ask([ui.review_list('calls', rows[200], verdicts=workloads.VERDICTS)])",
        3,
    ),
    "200 ui.select items": ("ask(workloads.select_items(rows[200]))", 90),
}


def drawing() -> Iterator[Comparison]:
    with new_notebooks() as new_notebook, new_notebook() as nb:
        run(nb, DATA)
        few = in_turns(
            {
                "ours": partial(_draw, nb, "ask(fields)", "form input, form select", 50),
                "theirs": partial(_draw, nb, "peers.fields(50)", ".widget-vbox > *", 51),
                "floor": partial(_draw, nb, "peers.Inert()", "button", 1),
            },
            rounds=15,
        )
        yield Comparison("50 mixed fields", few["ours"], "ipywidgets", few["theirs"], 1 / 2.5)
        yield Comparison("50 mixed fields", few["ours"], "inert anywidget", few["floor"], 2)

        many = in_turns(
            {
                **{str(count): partial(_review, nb, count) for count in (200, 2000, 20000)},
                **{way: partial(_draw, nb, code, VERDICT, n) for way, (code, n) in WRITTEN.items()},
                "first": partial(_first_form, nb, new_notebook, WRITTEN["review(...)"][0]),
                "grid": partial(_draw, nb, "peers.grid(rows[2000])", ".lm-DataGrid canvas", 1),
                "theirs": partial(
                    _draw, nb, "peers.review(rows[200])", ".widget-toggle-button", 600
                ),
            },
            rounds=7,
        )
        grid = "ipyautoui's grid, 2,000 rows"
        yield Comparison("Review of 200 rows", many["200"], "ipywidgets", many["theirs"], 1 / 20)
        for way in WRITTEN:
            yield Comparison(f"200 rows as {way}", many[way], "ipywidgets", many["theirs"], 1 / 40)
        first = "200 rows as a notebook's first form"
        yield Comparison(first, many["first"], "ipywidgets", many["theirs"], 1 / 25)
        yield Comparison("Review of 2,000 rows", many["2000"], grid, many["grid"], 1 / 4)
        yield Comparison("Review of 20,000 rows", many["20000"], grid, many["grid"], 1)


def typing() -> Iterator[Comparison]:
    with notebook() as nb:
        run(nb, DATA)
        for work, in_note in [("One verdict", False), ("One keystroke in a note", True)]:
            times: dict[int, list[float]] = {20: [], 20000: []}
            for count in [*times] * 5:
                times[count] += _press_keys(nb, count, in_note)
            few, many = (Samples(values, p95=True) for values in times.values())
            yield Comparison(f"{work} to paint, 20,000 rows, p95", many, "20 rows", few, 2)


def _draw(nb: Notebook, source: str, selector: str, count: int) -> float:
    clear(nb)
    nb.page.bring_to_front()
    return float(nb.js("return bench.draw(p, ...arg)", [source, selector, count]))


def _first_form(other: Notebook, new_notebook: NewNotebook, source: str) -> float:
    """In a new page and kernel, after a cell that imports askforms and nothing else of note."""
    clear(other)
    with new_notebook(setup=f"{IMPORTS}\nrows = {{200: workloads.rows(200)}}") as nb:
        nb.page.wait_for_timeout(3000)  # for JupyterLab to finish starting
        return float(nb.js("return bench.draw(p, ...arg)", [source, VERDICT, 3]))


def _review(nb: Notebook, count: int) -> float:
    return _draw(nb, f"ask(review_form, {{'rows': rows[{count}]}})", VERDICT, 3)


def _press_keys(nb: Notebook, count: int, in_note: bool) -> list[float]:
    _review(nb, count)
    nb.form().get_by_role("radio").first.focus()
    if in_note:
        nb.page.keyboard.type("1")
        nb.page.keyboard.press("ArrowUp")
        nb.page.keyboard.press("n")
    nb.js("bench.watchKeys()")
    nb.page.keyboard.type("123" * 6, delay=120)
    nb.form().get_by_text(f"{1 if in_note else 18} of {count:,} decided").first.wait_for()
    return list(nb.js("return bench.keyTimes"))
