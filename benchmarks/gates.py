"""The gates, without a browser: beside other validators, and against their own growth."""

import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any

import fastjsonschema
import jsonschema_rs

from askforms import core
from benchmarks import workloads
from benchmarks.results import Comparison, Samples, in_turns, stopwatch


def validation() -> Iterator[Comparison]:
    ask = core.prepare(workloads.review_form(), {"rows": workloads.rows(1000)})
    envelope, schema, values = ask.to_dict(), ask.answer_schema, workloads.verdicts(1000)

    def ours() -> float:
        fresh = core.Ask.from_dict(envelope)  # so that nothing is cached from the last round

        def collect() -> None:
            assert not core.collect_answer(fresh, values).problems

        return stopwatch(collect)()

    timed = in_turns(
        {
            "askforms": ours,
            "fastjsonschema": stopwatch(lambda: fastjsonschema.compile(schema)(values)),
            "jsonschema-rs": stopwatch(lambda: jsonschema_rs.validate(schema, values)),
        },
        rounds=31,
    )
    for peer, at_most in {"fastjsonschema": 0.1, "jsonschema-rs": 5}.items():
        yield Comparison("Gate 3, 1,000 rows", timed["askforms"], peer, timed[peer], at_most)


def scaling() -> Iterator[Comparison]:
    for noun, work, small in [("rows", _with_rows, 2000), ("fields", _with_fields, 200)]:
        few, many = work(small), work(10 * small)
        name, peer = f"All gates and the projection, {10 * small:,} {noun}", f"{small:,} {noun}"
        timed = in_turns({"few": stopwatch(few), "many": stopwatch(many)}, rounds=15)
        yield Comparison(f"{name}: time", timed["many"], peer, timed["few"], 12)
        yield Comparison(f"{name}: peak memory", _peak(many), peer, _peak(few), 12)


def _with_rows(count: int) -> Callable[[], None]:
    data, values = {"rows": workloads.rows(count)}, workloads.verdicts(count)
    form = workloads.review_form()
    return lambda: _all_gates(form, data, values)


def _with_fields(count: int) -> Callable[[], None]:
    form = workloads.fields_form(count)
    values = core.auto_answer(core.prepare(form, {}))
    return lambda: _all_gates(form, {}, values)


def _all_gates(form: dict[str, Any], data: object, values: object) -> None:
    assert not core.check_form(form)
    ask = core.prepare(form, data)
    assert not core.collect_answer(ask, values).problems
    core.project_form(ask)


def _peak(work: Callable[[], None]) -> Samples:
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return Samples([peak / 1000], "kB")
