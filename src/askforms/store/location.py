"""Which file is the store, and what may be a key in it."""

import functools
import os

from askforms.core.files.roots import real_path
from askforms.store.answers_file import AnswersFile

_DEFAULT_NAME = "askforms-answers.jsonl"

_file_at = functools.lru_cache(maxsize=8)(AnswersFile)


def usual_store() -> AnswersFile:
    """The file that `ASKFORMS_ANSWERS` names, or the one in the working directory."""
    named = os.environ.get("ASKFORMS_ANSWERS", "").strip() or _DEFAULT_NAME
    # Through links, so that every process takes the same lock. pathlib's own calls can raise.
    return _file_at(real_path(os.path.expanduser(named)))  # noqa: PTH111


def check_key(key: object) -> None:
    if not isinstance(key, str):
        raise TypeError(f'The key to remember by must be text, such as "review-1", not {key!r}.')
    if not key.strip():
        raise ValueError("The key to remember by must not be blank.")
