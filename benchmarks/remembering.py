"""An ask beside a large store of answers, against one beside a small store."""

import codecs
import itertools
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

from askforms import ask, testing, ui
from benchmarks.results import Comparison, in_turns, stopwatch

FEW, MANY = 100, 100_000
ASKS = 20
STORES = {
    "": (b"", False),
    ", with a byte-order mark and a second writer": (codecs.BOM_UTF8, True),
}


def remembering() -> Iterator[Comparison]:
    for how, (mark, shared) in STORES.items():
        with tempfile.TemporaryDirectory() as folder:
            few, many = (_asks(Path(folder, f"{n}.jsonl"), n, mark, shared) for n in (FEW, MANY))
            # The round that warms up opens the store.
            timed = in_turns({"few": stopwatch(few), "many": stopwatch(many)}, rounds=15)
        work = f"{ASKS} new and {ASKS} remembered answers, {MANY:,} stored{how}"
        yield Comparison(work, timed["many"], f"{FEW} stored", timed["few"], 2)


def _asks(store: Path, count: int, mark: bytes, shared: bool) -> Callable[[], None]:
    def source_of(key: str, *script: str) -> str:
        with mock.patch.dict(os.environ, ASKFORMS_ANSWERS=str(store)), testing.answering(*script):
            return ask([ui.number("epochs")], remember=key).source

    source_of("stored", "7")
    line = store.read_bytes()

    def line_for(key: str) -> bytes:
        return line.replace(b'"stored"', f'"{key}"'.encode())

    store.write_bytes(mark + b"".join(line_for(f"old-{n}") for n in range(count)))
    numbers = itertools.count()

    def work() -> None:
        for number in itertools.islice(numbers, ASKS):
            known = f"other-{number}" if shared else f"old-{number * 997 % count}"
            if shared:
                with store.open("ab") as file:
                    file.write(line_for(known))
            assert source_of(known) == "remembered"
            assert source_of(f"new-{number}", "7") == "script"

    return work
