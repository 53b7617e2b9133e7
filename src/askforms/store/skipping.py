"""Lines of the store that cannot be used. They are reported, and stay in the file."""

from pathlib import Path

from askforms.core.files.decoding import decode
from askforms.store.records import LaterVersion, StoredAnswer

#: Line numbers, by cause.
Skipped = dict[str, list[int]]

_CONFLICT_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")
_CAUSES = {
    "damaged": "cannot be read. Mend or delete what is there",
    "conflict": "marks a git conflict. Both sides are used, so delete only the markers",
    "later": "comes from a later release. Upgrade askforms to use what is there",
}


def read_or_skip(line: bytes, number: int, skipped: Skipped) -> StoredAnswer | None:
    """The line's answer. If it has none and is not blank, its number is added to `skipped`."""
    try:
        return StoredAnswer.from_line(line)
    except LaterVersion:
        cause = "later"
    except ValueError:
        if not (text := decode(line).text).strip():
            return None
        cause = "conflict" if text.startswith(_CONFLICT_MARKERS) else "damaged"
    skipped.setdefault(cause, []).append(number)
    return None


def warnings_about(path: Path, skipped: Skipped) -> list[str]:
    return [
        f"{path}: {_each_line(numbers)} {_CAUSES[cause]}. Other answers are not affected."
        for cause, numbers in skipped.items()
    ]


def _each_line(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"line {numbers[0]}"
    more = f" and {len(numbers) - 5} more" if len(numbers) > 5 else ""
    return f"each of lines {', '.join(map(str, numbers[:5]))}{more}"
