"""The same work written with other libraries. This module is imported in the kernel."""

import time
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as w
import pandas as pd
from ipyautoui.custom.editgrid import EditGrid
from IPython.display import display
from jupyter_ui_poll import ui_events

from benchmarks.workloads import CHOICES, KINDS, VERDICTS

_CONTROLS: dict[str, Callable[..., Any]] = {
    "text": lambda **label: w.Text("text", **label),
    "number": lambda **label: w.IntText(1, **label),
    "slider": lambda **label: w.IntSlider(5, min=0, max=10, **label),
    "toggle": lambda **label: w.Checkbox(False, **label),
    "select": lambda **label: w.Dropdown(options=CHOICES, **label),
}


class Inert(anywidget.AnyWidget):
    """The least that an anywidget can do."""

    _esm = "export default { render({ el }) { el.innerHTML = '<button>Submit</button>' } }"


def fields(count: int) -> Any:
    controls = [_CONTROLS[KINDS[n % len(KINDS)]](description=f"field_{n}") for n in range(count)]
    return w.VBox([*controls, w.Button(description="Submit")])


def review(rows: list[dict[str, str]]) -> Any:
    lines = [
        w.HBox(
            [
                w.Label(f"{row['title']}: {row['body']}"),
                w.ToggleButtons(options=VERDICTS, value=None),
                w.Text(placeholder="Note"),
            ]
        )
        for row in rows
    ]
    return w.VBox([*lines, w.Button(description="Submit")])


def grid(rows: list[dict[str, str]]) -> Any:
    columns = {name: {"type": "string", "title": name} for name in [*rows[0], "verdict", "note"]}
    schema = {"type": "array", "items": {"type": "object", "properties": columns}}
    value = pd.DataFrame(rows).assign(verdict="keep", note="").to_dict("records")
    return EditGrid(schema=schema, value=value)


def polled_ask() -> None:
    """Wait for a button with jupyter-ui-poll, at the pace of its own `run_ui_poll_loop`."""
    pressed: list[object] = []
    button = w.Button(description="Submit")
    button.on_click(pressed.append)
    display(button)
    with ui_events() as poll:
        while not pressed:
            poll(10)
            time.sleep(0.02)
    button.close()


def labeller(texts: list[str]) -> None:
    """The least that a labeller can do: it keeps its labels in memory."""
    labels: list[str] = []
    text, progress = w.Label(texts[0]), w.IntProgress(max=len(texts))
    buttons = [w.Button(description=choice) for choice in ("spam", "fine")]

    def choose(button: Any) -> None:
        labels.append(button.description)
        text.value, progress.value = texts[len(labels)], len(labels)

    for button in buttons:
        button.on_click(choose)
    display(w.VBox([progress, text, w.HBox(buttons)]))
