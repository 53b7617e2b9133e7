"""Answers that form a series, such as labels: each names its item and who gave it.

A correction is one more line, so the file keeps the history, and a person's last line counts.
"""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from askforms.store.lines import LineBreaks
from askforms.store.location import usual_store
from askforms.store.records import StoredAnswer
from askforms.store.skipping import Skipped, read_or_skip, warnings_about

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

#: Logins that containers and notebook servers give to everybody.
SHARED_LOGINS = frozenset(
    {"root", "jovyan", "ubuntu", "ec2-user", "sagemaker-user", "vscode", "codespace", "web_user"}
    | {"unknown"}
)


def records_in(path: Path) -> Iterator[StoredAnswer]:
    """Every answer in a store, in the order of its lines. Skipped lines are warned about."""
    content, skipped = path.read_bytes(), Skipped()
    for number, (_, line) in enumerate(LineBreaks(content[:4]).split(content), 1):
        if (record := read_or_skip(line, number, skipped)) is not None:
            yield record
    for message in warnings_about(path, skipped):
        warnings.warn(message, RuntimeWarning, stacklevel=1)


def latest_records(key: str, stores: Iterable[Path]) -> tuple[list[StoredAnswer], set[str]]:
    """Each person's last line about each item under `key`, and all the keys that were seen.

    Within a file the later line counts, whatever the clock said. Between files, the later time.
    """
    latest: dict[object, StoredAnswer] = {}
    keys: set[str] = set()
    lines: dict[Path, list[StoredAnswer]] = {}
    for path in stores:
        lines[path] = []
        for record in records_in(path):
            keys.add(record.key)
            if record.key == key:
                lines[path].append(record)
    names = _names_for_shared_logins(lines)
    for path, records in lines.items():
        last: dict[object, StoredAnswer] = {}
        for record in records:
            about = (record.fingerprint,) if record.id is None else record.id
            by = names.get((path, record.by), record.by)
            last[about, by] = record if by == record.by else replace(record, by=by)
        for place, record in last.items():
            if place not in latest or record.given_at >= latest[place].given_at:
                latest[place] = record
    return list(latest.values()), keys


def _names_for_shared_logins(
    lines: Mapping[Path, list[StoredAnswer]],
) -> dict[tuple[Path, str | None], str]:
    """In two stores, a shared login is two people, unless they start alike, as copies do."""
    holders: dict[str, dict[bytes, list[Path]]] = {}
    for path, records in lines.items():
        firsts = {record.by: record for record in reversed(records)}
        for login in SHARED_LOGINS.intersection(firsts):
            holders.setdefault(login, {}).setdefault(firsts[login].to_line(), []).append(path)
    names: dict[tuple[Path, str | None], str] = {}
    for login, people in holders.items():
        if len(people) > 1:
            top = os.path.commonpath([paths[0].absolute() for paths in people.values()])
            for paths in people.values():
                store = paths[0].absolute().relative_to(top).as_posix()
                names |= {(path, login): f"{login} ({store})" for path in paths}
    return names


def find_stores(paths: Paths | None) -> list[Path]:
    """The stores that `paths` names, or has in its folders. By default the usual one, if any."""
    if paths is None:
        return [path] if (path := usual_store().path).exists() else []
    stores: list[Path] = []
    for given in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = Path(given).expanduser()
        if not path.exists():
            raise FileNotFoundError(f"There is no store of answers, and no folder, at {path}.")
        stores += _stores_under(path) if path.is_dir() else [path]
    return list(dict.fromkeys(stores))


def _stores_under(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*.[jJ][sS][oO][nN][lL]*")):
        # Checkpoints hold old copies, and the data set itself is often JSON Lines too.
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not is_hidden and path.is_file() and _looks_like_a_store(path):
            yield path


def _looks_like_a_store(path: Path) -> bool:
    with path.open("rb") as file:
        return b'"askforms"' in file.read(65536).replace(b"\0", b"")
