"""What `remember=` knows an embedded object by: its content, less the ids made up for this run."""

import json
import re
from typing import Any

from ipywidgets import Widget, widget_serialization

from askforms.authoring.values import foreign
from askforms.authoring.values.plotly_figures import is_plotly
from askforms.surfaces.notebook.embedding.capturing import Shown
from askforms.surfaces.notebook.embedding.stand_ins import is_bare

_MODEL_ID = re.compile(r"(?:IPY_MODEL_|anywidget:)?([0-9a-f]{32})")
#: An element's id, up to the end of a part that looks random: Styler's `T_3f9a1`, or a UUID.
_ELEMENT_ID = re.compile(r"""\bid=["']([\w-]*?[0-9a-f]{5,}(?:-[0-9a-f]{4,})*)(?![0-9a-z])""")
_MOST_IDS = 100
_NOT_CONTENT = ("_model_module_version", "_view_module_version", "_view_count", "msg_id")


def content_of_outputs(shown: Any, outputs: list[Shown]) -> object | None:
    """`None` if they say nothing of what is in the object."""
    if is_plotly(shown):
        return _plotly(shown)
    if foreign.is_a(shown, "altair", "TopLevelMixin"):
        return [
            "altair",
            _renumbered(json.dumps(shown.to_dict(validate=False), sort_keys=True, default=str)),
        ]
    bundles = [_bundle(one["data"]) for one in outputs]
    if not any(bundles):
        return None
    # A long frame is shown cut short, and the question is about all of it.
    return (
        [bundles, shown.copy()] if foreign.is_a(shown, "pandas", "DataFrame", "Series") else bundles
    )


def _renumbered(spec: str) -> str:
    """Altair numbers its parameters and views through the whole process."""
    seen: dict[str, int] = {}
    return re.sub(r'"(?:param|view)_\d+"', lambda m: f'"#{seen.setdefault(m[0], len(seen))}"', spec)


def _plotly(figure: Any) -> object:
    parts = json.loads(figure.to_json())  # which leaves out the traces' random ids
    return ["plotly", json.dumps(parts, sort_keys=True)]


def _bundle(data: dict[str, Any]) -> dict[str, Any]:
    kept = dict(data)
    if isinstance(plain := kept.get("text/plain"), str) and is_bare(plain):
        del kept["text/plain"]
    for mime in ("text/html", "image/svg+xml"):
        if isinstance(markup := kept.get(mime), str):
            for number, id in enumerate(
                list(dict.fromkeys(_ELEMENT_ID.findall(markup)))[:_MOST_IDS]
            ):
                # Not where it is the text of an element, as a cell that has its key as its id.
                markup = re.sub(rf"(?<=[#\"']){id}", f"\0{number}", markup)
            kept[mime] = markup
    return kept


def with_widgets(value: Any, seen: dict[int, int]) -> Any:
    """`value`, with each widget and each model's id replaced by that widget's class and state."""
    if isinstance(value, str) and (id_ := _MODEL_ID.fullmatch(value)):
        found = widget_serialization["from_json"](f"IPY_MODEL_{id_[1]}", None)
        value = found if isinstance(found, Widget) else value
    if isinstance(value, list | tuple):
        return [with_widgets(one, seen) for one in value]
    if isinstance(value, dict):
        return {key: with_widgets(value[key], seen) for key in sorted(value, key=str)}
    if not isinstance(value, Widget):
        return value
    if id(value) in seen:
        return ["widget", seen[id(value)]]
    seen[id(value)] = len(seen)
    if is_plotly(value):
        return _plotly(value)
    state = {name: one for name, one in value.get_state().items() if name not in _NOT_CONTENT}
    if "outputs" in state and foreign.is_a(value, "ipywidgets", "Output"):
        state["outputs"] = [_bundle(one.get("data", one)) for one in state["outputs"]]
    return [type(value).__name__, with_widgets(state, seen)]
