"""How much a form, its data, its files and its answer may hold. Each figure itself is allowed."""

MIB = 1024 * 1024

MAX_FORMS = 256
MAX_FORM_BYTES = 4 * MIB
MAX_DATA_BYTES = 32 * MIB
MAX_ANSWER_BYTES = 8 * MIB

MAX_SET_DEPTH = 256
MAX_FORM_DEPTH = MAX_SET_DEPTH - 2  # A form sits two objects down in a set.
MAX_VALUE_DEPTH = 257
#: In version 2 of form files. Each list and each object is a level.
MAX_SCHEMA_DEPTH = 40
#: Of one `repeat`, with all those inside it.
MAX_ENTRIES = 10_000
MAX_ENTRY_DEPTH = 16

#: Of the `ui.live` items in one form, and of their fields that have gone and may come back.
MAX_LIVE_PARTS = 200
MAX_LIVE_DEPTH = 16
MAX_ABSENT_FIELDS = 1_000

MAX_FILES = 5_000
MAX_FILE_BYTES = 200 * MIB
MAX_ALL_FILES_BYTES = 1024 * MIB
MAX_TEXT_FILE_BYTES = 16 * MIB

# Rows are padded to the widest, so a small ragged file could otherwise fill the memory.
MAX_TABLE_CELLS = 4_000_000
MAX_TABLE_COLUMNS = 1000
# Firefox draws no taller box than this many rows need.
MAX_EDITED_ROWS = 500_000

#: Of the text that stands for an embedded object.
MAX_EMBEDDED_TEXT = 10_000

MAX_MARKED_CHARS = 1_000_000
MAX_PREDICTIONS = 10_000

# A browser cannot scroll through many more.
MAX_PATCH_LINES = 400_000

MAX_LINE_PROBLEMS = 50
MAX_FORM_PROBLEMS = 1_000
MAX_VALUE_PROBLEMS = 100_000

PATTERN_SECONDS = 1.0


def limit_text(size: int) -> str:
    """A limit in bytes as the manual writes it: `32 MiB`."""
    return f"{size // (1024 * MIB)} GiB" if size >= 1024 * MIB else f"{size / MIB:g} MiB"
