"""What a docstring says of its class or function, and of each field or argument."""

import inspect
import re
from typing import Any

_SECTION = re.compile(r"^(?:Args|Arguments|Attributes|Keyword Args|Parameters)(:|\n-+)\n", re.M)
_SPHINX = re.compile(r"^:(?:param|ivar) (?:[^:\n]* )?(\w+):(.*(?:\n +\S.*)*)", re.M)
_GOOGLE = re.compile(r"^( +)(\w+)(?: \(.*?\))?:(.*(?:\n\1 +\S.*)*)", re.M)
_NUMPY = re.compile(r"^()(\w+)(?: ?:.*)?((?:\n +\S.*)+)", re.M)


def read_docstring(source: Any) -> tuple[str | None, dict[str, str]]:
    """Its first paragraph, and its notes by name in Google's, NumPy's or Sphinx's style."""
    written = vars(source).get("__doc__") if isinstance(source, type) else source.__doc__
    text = inspect.cleandoc(written or "")
    if text.startswith(f"{getattr(source, '__name__', '')}("):  # which `dataclass` made up
        return None, {}
    notes = dict(_SPHINX.findall(text))
    for section in _SECTION.finditer(text):
        is_google, rest = section[1] == ":", text[section.end() :]
        body = re.split(r"\n(?=\S)" if is_google else r"\n\w[\w ]*\n-+\n", rest, maxsplit=1)[0]
        notes |= {name: note for _, name, note in (_GOOGLE if is_google else _NUMPY).findall(body)}
    first = re.split(rf"\n\n|^:|^>>>|{_SECTION.pattern}", text, maxsplit=1, flags=re.M)[0]
    return " ".join(first.split()) or None, {k: " ".join(v.split()) for k, v in notes.items()}
