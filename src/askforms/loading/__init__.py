"""Form files and data files, in JSON or YAML."""

from askforms.loading.files import load_data, load_form, load_forms
from askforms.loading.parsing import parse_data, parse_form
from askforms.loading.syntax import ParseError

__all__ = ["ParseError", "load_data", "load_form", "load_forms", "parse_data", "parse_form"]
