"""text, textarea, number, slider, toggle and date."""

from askforms.core import Ask, scalar_text
from askforms.core.schema.paths import Schema
from askforms.core.widgets.layout import LayoutItem
from askforms.page.view.drawing import Drawing, Drawn, picked
from askforms.page.view.track import track_for

KEYBOARDS = {"email": "email", "uri": "url"}


def _text(ask: Ask, item: LayoutItem) -> Drawn:
    entry = ask.inputs[item["field"]]
    kind, default = entry.schema.get("format"), entry.default()
    if not entry.secret:
        if kind in ("date", "date-time"):
            return {"widget": "date", "time": kind == "date-time"}
        if isinstance(default, str) and "\n" in default:  # which a one-line box would drop
            return {"widget": "textarea", **_textarea(ask, item)}
    drawn = picked(item, "placeholder", "mono", "secret") | picked(entry.schema, "maxLength")
    return drawn | ({"mode": KEYBOARDS[kind]} if kind in KEYBOARDS else {})


def _textarea(ask: Ask, item: LayoutItem) -> Drawn:
    schema = ask.inputs[item["field"]].schema
    return {"rows": 3} | picked(item, "placeholder", "rows", "mono") | picked(schema, "maxLength")


def _number(ask: Ask, item: LayoutItem) -> Drawn:
    schema = ask.inputs[item["field"]].schema
    drawn = picked(item, "placeholder", "unit") | {"range": _range_text(schema)}
    if schema.get("minimum", -1) >= 0:
        drawn["mode"] = "numeric" if schema["type"] == "integer" else "decimal"
    return drawn


def _range_text(schema: Schema) -> str:
    low, high = (scalar_text(schema.get(key)) for key in ("minimum", "maximum"))
    if low and high:
        return f"{low} to {high}"
    return f"{low} or more" if low else f"{high} or less" if high else ""


def _slider(ask: Ask, item: LayoutItem) -> Drawn:
    track = track_for(ask.inputs[item["field"]].schema)
    if track is None:
        return {"widget": "number", **_number(ask, item)}
    return picked(item, "unit") | {
        "min": float(track.low),
        "max": float(track.high),
        "step": float(track.step),
        "decimals": track.decimals,
        "minLabel": item.get("minLabel") or f"{track.low.normalize():f}",
        "maxLabel": item.get("maxLabel") or f"{track.high.normalize():f}",
    }


def _toggle(ask: Ask, item: LayoutItem) -> Drawn:
    entry = ask.inputs[item["field"]]
    return {"start": False} if entry.required and entry.default() is None else {}


INPUTS = {
    "text": Drawing(_text),
    "textarea": Drawing(_textarea),
    "number": Drawing(_number),
    "slider": Drawing(_slider),
    "toggle": Drawing(_toggle),
    "date": Drawing(lambda _, item: {}),
}
