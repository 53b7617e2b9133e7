"""Form files and data files, in JSON or YAML."""

from askforms.core.values.syntax import ParseError
from askforms.loading.files import load_data, load_definition, load_definitions
from askforms.loading.parsing import parse_data, parse_form

__all__ = [
    "ParseError",
    "load_data",
    "load_definition",
    "load_definitions",
    "parse_data",
    "parse_form",
]
