"""What a user can pickle, and what must still be true of it once it is loaded."""

import dataclasses
import tempfile
from collections.abc import Callable
from unittest import mock

import pandas as pd
from release import calls, models
from release.recorded import FILES, plain

import askforms
from askforms import Answer, Form, Problem, ask, core, ui
from askforms.agents import Toolbox
from askforms.testing import answering

LOGIN = {"user": "ada", "token": "hunter2"}
PROBLEMS = [Problem("budget", "max", "Budget must be 500 or less"), Problem("", "check", "No")]
TYPED = {"workers": 4, "sizes": [16, 8], "pin": True}


@dataclasses.dataclass(frozen=True)
class Specimen:
    make: Callable
    observe: Callable


def _login(**options):
    return ask([ui.text("user"), ui.text("token", secret=True)], **options)


def _scripted(answer, call):
    with answering(answer):
        return call()


def _raised(answer, call):
    try:
        _scripted(answer, call)
    except Exception as error:
        return error
    raise AssertionError("Nothing was raised.")


def _refusing(error):
    def check(values):
        raise error

    return _raised(LOGIN, lambda: _login(check=check))


def _remembered():
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict("os.environ", ASKFORMS_ANSWERS=f"{folder}/answers.jsonl"),
    ):
        _scripted({"rate": 3.0}, lambda: ask([ui.number("rate")], remember="rate"))
        return ask([ui.number("rate")], remember="rate")


def _typed_items():
    return [
        ui.select("workers", ["auto", 4]),
        ui.multiselect("sizes", [8, 16]),
        ui.toggle("pin", when={"workers": 4}),
    ]


def _rich_items():
    return [
        ui.tabs({"Plot": ui.image(calls.PNG), "Rows": ui.table(pd.DataFrame(calls.COLUMNS))}),
        ui.group([ui.columns(ui.markdown("Mark these"), ui.rank("order", calls.RUNS))]),
        ui.review_list("marks", calls.CARDS, verdicts=[1, 2], default=2),
    ]


def _docks():
    return Form.load(FILES / "docks.json")


def _prepared():
    return core.prepare(_docks().to_dict(), calls.DOCKS, id="docks")


def _used():
    """An ask as `answering` lists it, which carries what it has cached."""
    with answering({"dock": "d2"}) as asked:
        ask(_docks(), calls.DOCKS, agent="Planner")
    return asked[0]


def _with_file():
    """Rebuilt from its envelope, since a prepared ask names a temporary folder."""
    prepared = core.prepare(calls.PUBLISH, {"notes": "notes/march.md"}, roots=[FILES])
    prepared.discard()
    return core.Ask.from_dict(prepared.to_dict())


def answer_facts(answer):
    masked = [name for name, value in answer.items() if repr(value) not in repr(answer)]
    return {"answer": plain(answer), "source": answer.source, "masked": masked}


def problem_facts(problem):
    return [problem.path, problem.code, problem.message, str(problem)]


def error_facts(error):
    facts = {"class": type(error).__name__, "notes": getattr(error, "__notes__", [])}
    facts["is_public"] = type(error) is getattr(askforms, facts["class"], None)
    if hasattr(error, "problems"):
        facts["problems"] = [problem_facts(problem) for problem in error.problems]
        facts["says_them"] = all(problem.message in str(error) for problem in error.problems)
    elif hasattr(error, "reason"):
        facts["reason"] = error.reason
    else:
        facts["message"] = str(error)
    if hasattr(error, "values"):
        facts["values"] = answer_facts(error.values)
    return facts


def asked_with(answer, data=None):
    def observe(form):
        with answering(answer) as asked:
            result = ask(form, data)
        facts = {"title": asked[0].title, "result": plain(result)}
        if isinstance(form, Form):
            facts |= {"id": form.id, "definition": form.to_dict()}
        return facts

    return observe


def ask_facts(loaded):
    return {
        "is_public": type(loaded) is core.Ask,
        "envelope": loaded.to_dict(),
        "fields": [field.field for field in core.prompt_fields(loaded)],
        "accepted": core.collect_answer(loaded, {"dock": "d2", "ok": True}).values,
        "refused": [[p.path, p.code] for p in core.collect_answer(loaded, {"dock": 9}).problems],
    }


def _collected_facts(collected):
    return {"values": collected.values, "problems": [*map(problem_facts, collected.problems)]}


def _field_facts(fields):
    return [[f.field, f.label, f.required, core.coerce_input(f, "2")] for f in fields]


def _toolbox_facts(toolbox):
    return _scripted({"dock": "d2"}, lambda: toolbox.call("docks", calls.DOCKS))


_ANSWERS = {
    "person": lambda: Answer(LOGIN, form="login", version=2, source="person", secrets=["token"]),
    "script": lambda: _scripted(TYPED, lambda: ask(_typed_items())),
    "script_with_secret": lambda: _scripted(LOGIN, _login),
    "auto": lambda: _scripted(
        askforms.NobodyThere(), lambda: ask([ui.number("epochs", default=3)], unattended="auto")
    ),
    "remembered": _remembered,
    "nested": lambda: _scripted(
        {"address": {"city": "Oslo"}}, lambda: ask(Form.from_schema(models.DELIVERY))
    ),
}
_ERRORS = {
    "ask_error": lambda: askforms.AskError("Stopped"),
    "form_error": lambda: askforms.FormError(PROBLEMS),
    "form_error_with_note": lambda: _raised({}, lambda: Form(models.DELIVERY)),
    "data_error": lambda: _raised({}, lambda: ask(_docks(), {"usual": "four"})),
    "answer_error": lambda: _raised({"dock": "d9"}, lambda: ask(_docks(), calls.DOCKS)),
    "answer_error_with_values": lambda: _refusing(askforms.AnswerError(PROBLEMS)),
    "declined": lambda: _raised(askforms.Declined(), _login),
    "declined_with_reason": lambda: _raised(askforms.Declined("Too dear"), _login),
    "nobody_there": lambda: askforms.NobodyThere("Nobody can answer this form."),
    "timeout": lambda: askforms.AskTimeout("Nobody answered in 5 seconds."),
    "raised_by_check": lambda: _refusing(ValueError("No such user")),
}
SPECIMENS = {
    **{f"answer_{name}": Specimen(make, answer_facts) for name, make in _ANSWERS.items()},
    **{name: Specimen(make, error_facts) for name, make in _ERRORS.items()},
    "problem": Specimen(lambda: PROBLEMS[0], problem_facts),
    "form": Specimen(_docks, asked_with({"dock": "d2"}, calls.DOCKS)),
    "form_of_items": Specimen(lambda: ui.form(_typed_items(), id="typed")[0], asked_with(TYPED)),
    "form_with_data": Specimen(lambda: ui.form(_rich_items(), title="Mark"), asked_with({})),
    "items": Specimen(_typed_items, asked_with(TYPED)),
    "items_with_data": Specimen(_rich_items, asked_with({})),
    "form_of_model": Specimen(
        lambda: Form.from_model(models.Nested), asked_with({"name": "March", "window": calls.MARCH})
    ),
    "form_of_model_with_start": Specimen(
        lambda: Form.from_model(models.Flat), asked_with({"epochs": 3}, {"name": "June"})
    ),
    "form_of_model_with_lists": Specimen(
        lambda: Form.from_model(models.Lists), asked_with({"tags": ["a"], "splits": ["test"]})
    ),
    "form_of_model_with_unions": Specimen(
        lambda: Form.from_model(models.Unions),
        asked_with({"optimiser": {"kind": "sgd"}, "workers": 4}),
    ),
    "form_of_model_with_optionals": Specimen(
        lambda: Form.from_model(models.Optionals), asked_with({"window": calls.MARCH})
    ),
    "form_of_model_with_secret": Specimen(
        lambda: Form.from_model(models.Login), asked_with({"user": "ada", "password": "hunter2"})
    ),
    "form_of_schema": Specimen(
        lambda: Form.from_schema(models.EVERY_CONTROL), asked_with({"size": 2, "extra": {"a": 1}})
    ),
    "form_of_scalar_schema": Specimen(
        lambda: Form.from_schema({"type": "integer"}), asked_with({"value": 8})
    ),
    "core_ask": Specimen(_prepared, ask_facts),
    "core_ask_used": Specimen(_used, ask_facts),
    "core_ask_with_file": Specimen(_with_file, ask_facts),
    "core_collected": Specimen(
        lambda: core.collect_answer(_prepared(), {"bikes": 2}), _collected_facts
    ),
    "core_prompt_fields": Specimen(lambda: core.prompt_fields(_prepared()), _field_facts),
    "toolbox": Specimen(lambda: Toolbox([_docks()]), _toolbox_facts),
}
