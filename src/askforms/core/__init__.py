"""The form format alone: the three gates, the automatic answer, the projection and typed answers.

Checks return problems, and neither raise nor change their input. Only the names in `__all__` are
public. The others are internal: they are for the rest of askforms, and may change.
"""

from .automatic import auto_answer
from .automatic import with_defaults as with_defaults
from .catalog import CATALOG as CATALOG
from .catalog import COLUMN_KEYS as COLUMN_KEYS
from .catalog import COMMON_KEYS as COMMON_KEYS
from .catalog import OPTION_KEYS as OPTION_KEYS
from .catalog import TONES as TONES
from .collecting import Collected as Collected
from .collecting import collect_answer
from .collecting import field_of as field_of
from .data_check import check_data, prepare
from .dialect import check_dialect
from .display_text import display_lines as display_lines
from .envelope import Ask
from .envelope import FileRef as FileRef
from .errors import AnswerError, AskError, DataError, FormError, Problem
from .explaining import validate
from .fields import PromptField as PromptField
from .fields import prompt_fields
from .files import format_size as format_size
from .form_check import check_form
from .keywords import KEYWORDS as KEYWORDS
from .layout import effective_item as effective_item
from .layout import is_input as is_input
from .layout import walk as walk
from .layout import when_holds as when_holds
from .numbers import parse_number as parse_number
from .paths import is_valid_path, resolve_path, schema_at_path
from .projection import project_form
from .projection import prompt_lines as prompt_lines
from .references import Blob as Blob
from .resolving import resolve_answer_schema
from .rows import Option as Option
from .rows import row_id as row_id
from .rows import row_label as row_label
from .rows import rows_of as rows_of
from .snapshot import FileEntry as FileEntry
from .text import json_text as json_text
from .text import scalar_text as scalar_text
from .typed import coerce_input, parse_answer_line

__all__ = [
    "AnswerError",
    "Ask",
    "AskError",
    "DataError",
    "FormError",
    "Problem",
    "auto_answer",
    "check_data",
    "check_dialect",
    "check_form",
    "coerce_input",
    "collect_answer",
    "is_valid_path",
    "parse_answer_line",
    "prepare",
    "project_form",
    "prompt_fields",
    "resolve_answer_schema",
    "resolve_path",
    "schema_at_path",
    "validate",
]
