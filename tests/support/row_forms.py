"""Small forms around one widget that shows `data.rows` and answers the field `rows`."""

from support.definitions import TEXT, definition

AWKWARD = [
    "<img src=x onerror=alert(1)>",
    "</div><style>* {display: none}</style>",
    "$5 and $6, \\(\\odd\\) &amp; 'a' \"b\"",
    "__proto__",
]


def form_of(fields, layout, *, data=None, required=None):
    required = list(fields) if required is None else required
    return definition(layout, fields, required, data, title="Rows")


def rows_form(widget, schema=None, *, required=True, default=None, row=None, **keys):
    schema = schema or {"type": "array", "items": TEXT}
    if default is not None:
        schema = schema | {"default": default}
    shape = {"properties": row, "required": ["id"]} if row else {}
    return form_of(
        {"rows": schema},
        [{"widget": widget, "field": "rows", "label": "Calls", "bind": "data.rows", **keys}],
        data={"rows": {"type": "array", "items": {"type": "object", **shape}}},
        required=["rows"] if required else [],
    )


def review_form(verdicts, *, usual=None, note=TEXT, **keys):
    kind = {str: "string", bool: "boolean"}.get(type(verdicts[0]), "number")
    verdict = {"type": kind, "enum": verdicts} | ({} if usual is None else {"default": usual})
    parts = {"id": TEXT, "verdict": verdict} | ({"note": note} if note else {})
    entry = {"type": "object", "required": ["id", "verdict"], "properties": parts}
    return rows_form("review-list", {"type": "array", "items": entry}, **keys)


def table_form(source=None, **keys):
    source = source or {"type": "array", "items": {"type": "object"}}
    layout = [{"widget": "table", "label": "Calls", "bind": "data.rows", **keys}]
    return form_of({}, layout, data={"rows": source})
