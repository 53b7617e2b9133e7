"""Keep old pickles loading: a pickle names the module that each class was in when it was made."""

import importlib
import sys
from types import ModuleType
from typing import Any


class Obsolete:
    """Takes the place of a part that `Form` or `Ask` makes anew once it is unpickled."""


_OBSOLETE = "pickles.Obsolete"

#: For each module that is gone, where its classes are now.
_MOVED = {
    "authoring.codecs": dict.fromkeys(("Codec", "Json", "Lines", "Loose", "Picks"), _OBSOLETE),
    "authoring.parts": dict.fromkeys(("Leaf", "Record", "Tagged"), _OBSOLETE)
    | {"Absent": "authoring.schemas.starts.Absent"},
    "authoring.schema_forms": {"Nested": _OBSOLETE, "Origin": "authoring.schemas.forms.Origin"},
    "core.collecting": {"Collected": "core.gates.answer_check.Collected"},
    "core.fields": {name: f"core.widgets.fields.{name}" for name in ("PromptField", "RowItem")},
    "core.inputs": {"Input": _OBSOLETE},
    "core.rows": {"Option": "core.widgets.rows.Option"},
    "core.snapshot": {name: f"core.files.snapshot.{name}" for name in ("FileEntry", "Snapshot")},
}


class _MovedModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if (home := _MOVED[self.__name__.removeprefix("askforms.")].get(name)) is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        module, _, name = home.rpartition(".")
        return getattr(importlib.import_module(f"askforms.{module}"), name)


def register_moved_modules() -> None:
    """Let `pickle` import the old names."""
    sys.modules.update({f"askforms.{name}": _MovedModule(f"askforms.{name}") for name in _MOVED})
