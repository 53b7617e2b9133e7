"""The forms and rows that askforms is measured on."""

from typing import Any

from askforms import ui

VERDICTS = ["keep", "fix", "drop"]
CHOICES = ["small", "medium", "large"]
KINDS = ["text", "number", "slider", "toggle", "select"]

_SCHEMAS: dict[str, dict[str, Any]] = {
    "text": {"type": "string", "default": "text"},
    "number": {"type": "integer", "minimum": 0, "default": 1},
    "slider": {"type": "integer", "minimum": 0, "maximum": 10, "default": 5},
    "toggle": {"type": "boolean", "default": False},
    "select": {"type": "string", "enum": CHOICES, "default": "small"},
}


def rows(count: int) -> list[dict[str, str]]:
    return [
        {"id": f"r{n}", "title": f"Message {n}", "body": f"Parcel {n * 7919} is held at the depot."}
        for n in range(count)
    ]


def frame(count: int) -> Any:
    """20 columns, of the types that tables usually have."""
    import numpy as np
    import pandas as pd

    chance = np.random.default_rng(0)
    makers = {
        "count": lambda: chance.integers(0, 100_000, count),
        "price": lambda: chance.uniform(0, 1000, count).round(2),
        "name": lambda: [f"Parcel {n}" for n in chance.integers(0, 10**6, count)],
        "score": lambda: chance.random(count),
    }
    columns = {f"{name} {n}": make() for n in range(4) for name, make in makers.items()}
    seconds = pd.to_timedelta(chance.integers(0, 10**7, count), unit="s")
    return pd.DataFrame(columns).assign(
        size=pd.Categorical(chance.choice(CHOICES, count)),
        verdict=chance.choice(VERDICTS, count),
        paid=chance.random(count) < 0.5,
        sent=pd.Timestamp("2027-01-01") + seconds,
    )


def select_items(rows: list[dict[str, str]]) -> list[ui.Item]:
    """A review written out, with a field for each row."""
    return [
        ui.select(row["id"], VERDICTS, label=row["title"], help=row["body"], style="segmented")
        for row in rows
    ]


def verdicts(count: int) -> dict[str, Any]:
    return {"calls": [{"id": f"r{n}", "verdict": VERDICTS[n % 3]} for n in range(count)]}


def fields_form(count: int) -> dict[str, Any]:
    kinds = {f"field_{n}": KINDS[n % len(KINDS)] for n in range(count)}
    layout = [
        {"widget": kind, "field": field, **({"style": "dropdown"} if kind == "select" else {})}
        for field, kind in kinds.items()
    ]
    answer = {field: _SCHEMAS[kind] for field, kind in kinds.items()}
    return _form(_object({}), _object(answer), layout, {})


def review_form() -> dict[str, Any]:
    text = {"type": "string"}
    row = _object({"id": text, "title": text, "body": text})
    call = _object(
        {
            "id": {**text, "enumFrom": "data.rows[].id"},
            "verdict": {**text, "enum": VERDICTS},
            "note": text,
        },
        required=["id", "verdict"],
    )
    return _form(
        _object({"rows": {"type": "array", "items": row}}),
        _object({"calls": {"type": "array", "items": call}}),
        [{"widget": "review-list", "field": "calls", "bind": "data.rows"}],
        {"rows": rows(2)},
    )


def _object(properties: dict[str, Any], required: list[str] | None = None) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": required or list(properties)}


def _form(data: object, answer: object, layout: object, example: object) -> dict[str, Any]:
    parts = {"data": data, "answer": answer, "layout": layout, "example": example}
    return {"version": 1, "title": "Benchmark", **parts}
