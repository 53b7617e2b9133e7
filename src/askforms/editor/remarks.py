"""Notes on how the text differs from what was opened."""

from dataclasses import dataclass
from typing import Any

from askforms.editor.locating import Path


@dataclass(frozen=True)
class Remark:
    """It is shown at `path` for as long as the form has `value` there, or anything if `None`."""

    path: Path
    message: str
    value: Any = None

    def holds(self, document: Any) -> bool:
        for step in self.path:
            if not isinstance(document, dict) or step not in document:
                return False
            document = document[step]
        return self.value is None or bool(document == self.value)
