"""Short ways to write a form definition. The other builders rest on these."""

from askforms import core

TEXT = {"type": "string"}
NUMBER = {"type": "number"}
INTEGER = {"type": "integer"}
BOOLEAN = {"type": "boolean"}
FILE = {"type": "file"}
OPAQUE = {"type": "object"}
PNG = b"\x89PNG\r\n\x1a\n" + bytes(24)


def record(properties=None, required=()):
    return {"type": "object", "properties": properties or {}, "required": list(required)}


def array(items, **keywords):
    return {"type": "array", "items": items, **keywords}


ROWS = array(record({"id": TEXT, "title": TEXT, "body": TEXT, "size": NUMBER}, ["id"]))
CALLS = array(
    record(
        {
            "id": TEXT,
            "verdict": {**TEXT, "enum": ["keep", "drop"]},
            "note": {**TEXT, "maxLength": 10},
        },
        ["id", "verdict"],
    )
)
TREES = {"rows": [{"id": name, "title": name.title()} for name in ("ash", "birch", "cedar")]}


def definition(layout, fields=None, required=(), data=None, title="A question", example=None):
    """A whole form. `fields` and `data` are the properties of its two schemas."""
    return {
        "version": 1,
        "title": title,
        "data": record(data),
        "answer": record(fields, required),
        "layout": layout,
        "example": example or {},
    }


def form(fields=None, layout=None, *, data=None, required=(), example=None):
    """A form that is sound but for what is given, and whose data is `ROWS` unless that is."""
    layout = layout or [{"widget": "callout", "text": "Look."}]
    data = {"rows": ROWS} if data is None else data
    return definition(layout, fields, required, data, "Check", example)


def one_field(widget, schema, *, required=True, **keys):
    """A form whose only field is `x`."""
    layout = [{"widget": widget, "field": "x", **keys}]
    return form({"x": schema}, layout, required=["x"] if required else [])


def ask_one(widget, schema, *, data=TREES, **keys):
    return core.prepare(one_field(widget, schema, **keys), data)


def pairs(problems):
    return sorted({(problem.path, problem.code) for problem in problems})
