"""Small form definitions, for tests that are about something other than the form."""

from support.definitions import TEXT, array, definition, record

ROWS = array(record({"id": TEXT, "title": TEXT}, ["id"]))


def form_of(*items, title="Ship it?", optional=(), data=None, example=None):
    """A form of layout items, in which each input carries its field's `schema`."""
    fields = {item["field"]: item["schema"] for item in items if "field" in item}
    required = [name for name in fields if name not in optional]
    layout = [{key: item[key] for key in item if key != "schema"} for item in items]
    return definition(layout, fields, required, data, title, example)


def item(widget, field, schema=TEXT, **keys):
    return {"widget": widget, "field": field, "schema": schema, **keys}


def review_form(*, note=False, **verdict):
    properties = {"id": TEXT, "verdict": {"type": "string", "enum": ["keep", "drop"], **verdict}}
    if note:
        properties["note"] = {"type": "string", "maxLength": 20}
    entry = {"type": "object", "required": ["id", "verdict"], "properties": properties}
    calls = item("review-list", "calls", {"type": "array", "items": entry}, bind="data.rows")
    return form_of(calls, title="Review the sensors", data={"rows": ROWS})


SENSORS = {"rows": [{"id": name.lower(), "title": name} for name in ("Roof", "Cellar", "Porch")]}

VERDICT = form_of(
    {"widget": "markdown", "bind": "data.note"},
    item("select", "verdict", {"type": "string", "enum": ["approve", "reject"]}, label="Verdict"),
    item("text", "why", label="What is wrong?", when={"verdict": "reject"}),
    item("number", "budget", {"type": "integer", "maximum": 500, "default": 0}, label="Budget"),
    data={"note": TEXT},
)

LOGIN = form_of(item("text", "host"), item("text", "token", secret=True), title="Connect")
