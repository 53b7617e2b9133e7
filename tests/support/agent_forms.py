"""Small forms for the tests of agents."""

from askforms import Form

TEXT = {"type": "string"}


def record(properties, required=()):
    return {"type": "object", "properties": properties, "required": list(required)}


def form(id, data, answer, layout, example):
    definition = {"version": 2, "title": f"About {id}", "data": data, "answer": answer}
    return Form({**definition, "layout": layout, "example": example}, id=id)


PLAN = form(
    "check-plan",
    record({"plan": TEXT, "rows": {"type": "integer", "minimum": 1}}, ["plan"]),
    record({"verdict": {"type": "string", "enum": ["go", "stop"]}}, ["verdict"]),
    [{"widget": "markdown", "bind": "data.plan"}, {"widget": "select", "field": "verdict"}],
    {"plan": "Drop a row"},
)
LOGIN = form(
    "login",
    record({}),
    record({"user": TEXT, "token": TEXT}, ["token"]),
    [{"widget": "text", "field": "user"}, {"widget": "text", "field": "token", "secret": True}],
    {},
)
GO = {"form": "check-plan", "version": 2, "values": {"verdict": "go"}}
