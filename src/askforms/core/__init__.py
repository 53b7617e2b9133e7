"""The form format alone: the three gates, the automatic answer, the projection and typed answers.

Checks return problems, and neither raise nor change their input. Only the names in `__all__` are
public. The others are internal: they are for the rest of askforms, and may change.
"""

from askforms.core.envelope import Ask
from askforms.core.envelope import FileRef as FileRef
from askforms.core.errors import AnswerError, AskError, DataError, FormError, Problem
from askforms.core.files.copying import format_size as format_size
from askforms.core.files.references import Blob as Blob
from askforms.core.files.snapshot import FileEntry as FileEntry
from askforms.core.gates.answer_check import Collected as Collected
from askforms.core.gates.answer_check import collect_answer
from askforms.core.gates.answer_check import field_of as field_of
from askforms.core.gates.automatic import auto_answer
from askforms.core.gates.automatic import with_defaults as with_defaults
from askforms.core.gates.data_check import check_data, prepare
from askforms.core.gates.form_check import check_form
from askforms.core.schema.dialect import check_dialect
from askforms.core.schema.explaining import validate
from askforms.core.schema.keywords import KEYWORDS as KEYWORDS
from askforms.core.schema.paths import is_valid_path, resolve_path, schema_at_path
from askforms.core.schema.resolving import resolve_answer_schema
from askforms.core.text.fields import prompt_fields
from askforms.core.text.projection import display_lines as display_lines
from askforms.core.text.projection import project_form
from askforms.core.text.projection import prompt_lines as prompt_lines
from askforms.core.text.typed_line import coerce_input, parse_answer_line
from askforms.core.values.numbers import parse_number as parse_number
from askforms.core.values.text import json_text as json_text
from askforms.core.values.text import scalar_text as scalar_text
from askforms.core.widgets.fields import PromptField as PromptField
from askforms.core.widgets.keys import COLUMN_KEYS as COLUMN_KEYS
from askforms.core.widgets.keys import COMMON_KEYS as COMMON_KEYS
from askforms.core.widgets.keys import OPTION_KEYS as OPTION_KEYS
from askforms.core.widgets.keys import TONES as TONES
from askforms.core.widgets.layout import effective_item as effective_item
from askforms.core.widgets.layout import is_input as is_input
from askforms.core.widgets.layout import walk as walk
from askforms.core.widgets.layout import when_holds as when_holds
from askforms.core.widgets.registry import CATALOG as CATALOG
from askforms.core.widgets.rows import Option as Option
from askforms.core.widgets.rows import row_id as row_id
from askforms.core.widgets.rows import row_label as row_label
from askforms.core.widgets.rows import rows_of as rows_of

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
