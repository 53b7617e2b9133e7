"""The file of source code: its imports, its variables, and then the form."""

import builtins
import keyword
import re
from typing import Any

from askforms.handover.python.source import Called, Name, Printer, comment_lines

_OURS = ("ui", "form", "dt", "ipywidgets", "values")
#: The room for an argument that stays in its call: for what is shown, and for any other.
_MAIN, _OTHER = 72, 240


class Module:
    def __init__(self) -> None:
        self.printer = Printer()
        self._names = {*_OURS, *dir(builtins), *keyword.kwlist}
        self._counts: dict[str, int] = {}
        self._variables: list[str] = []
        self._functions: list[str] = []

    def named(self, stem: str, parameter: str, value: Any, *, is_main: bool) -> Any:
        """The value itself if it is short, or else a variable that holds it."""
        if isinstance(value, str):
            is_long = len(value) > 100 or (len(value) > 30 and "\n" in value.rstrip("\n"))
        else:
            room = _MAIN if is_main else _OTHER
            is_long = isinstance(value, list | dict) and not self.printer.fits(value, room)
        if not is_long:
            return value
        name = self._new(stem if stem.endswith(parameter) else f"{stem[:24]}_{parameter}")
        self._variables.append(self.printer.assignment(name, value))
        return Name(name)

    def function(self, stem: str) -> Name:
        """Stands for a live function, whose code cannot be had."""
        name = self._new(stem)
        self._functions.append(
            f"def {name}(values):\n"
            "    # Placeholder: return the items that follow from the values entered above.\n"
            "    return []"
        )
        return Name(name)

    def _new(self, wanted: str) -> str:
        name = stem = (
            re.sub(r"[^a-z0-9]+", "_", wanted.lower()).lstrip("_0123456789")[:40] or "data"
        )
        while name in self._names:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}_{self._counts[stem]}"
        self._names.add(name)
        return name

    def text(self, form: Called) -> str:
        comments = [line for comment in form.comments for line in comment_lines(comment)]
        last = "\n".join([*comments, self.printer.assignment("form", form)])
        imports = sorted(self.printer.imports, key=lambda line: (line.startswith("from"), line))
        others = [line for line in imports if "ipywidgets" in line]
        standard = [line for line in imports if line not in others]
        groups = filter(None, [standard, others, ["from askforms import ui"]])
        head = "\n\n".join([*map("\n".join, groups), *self._variables])
        return ("\n\n\n" if self._functions else "\n\n").join([head, *self._functions, last]) + "\n"
