"""Text to plain values, within the format's limits."""

from typing import Any, Literal

from askforms.core import CATALOG, limits
from askforms.core.values.strict_json import parse_json

Syntax = Literal["json", "yaml"]

# Such as `labels`, whose keys are the text of a choice.
_KEYED_BY_VALUE = frozenset(
    name
    for widget in CATALOG.values()
    for name, key in widget.keys.items()
    if key.kind in ("string-map", "value-map")
)


def parse_form(text: str, *, syntax: Syntax) -> Any:
    """The values in the text of a form file, before gate 1. Raises `ParseError`.

    >>> parse_form("enum: [on, 007, 8]", syntax="yaml")
    {'enum': ['on', '007', 8]}
    """
    return _parse(text, syntax, limits.MAX_SET_DEPTH, limits.MAX_FORM_BYTES, _KEYED_BY_VALUE)


def parse_data(text: str, *, syntax: Syntax, spelt: bool = False) -> Any:
    """The values in the text of a data file, before gate 2. Raises `ParseError`.

    With `spelt`, YAML's `3.10` is a `SpeltNumber`.

    >>> parse_data("due: 2027-03-01", syntax="yaml")
    {'due': '2027-03-01'}
    """
    return _parse(text, syntax, limits.MAX_VALUE_DEPTH, limits.MAX_DATA_BYTES, frozenset(), spelt)


def _parse(
    text: str, syntax: Syntax, depth: int, size: int, by_value: frozenset[str], spelt: bool = False
) -> Any:
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if syntax == "json":
        return parse_json(text, max_depth=depth, allow_nan=True)  # NaN is a missing value
    from askforms.loading.yaml_text import parse_yaml

    return parse_yaml(text, max_depth=depth, max_size=size, by_value=by_value, spelt=spelt)
