"""What `import askforms` costs in a fresh process."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.results import Comparison, in_turns


def importing() -> Iterator[Comparison]:
    timed = in_turns({name: partial(_import, name) for name in ("askforms", "ipywidgets")}, 11)
    yield Comparison("Import", timed["askforms"], "ipywidgets", timed["ipywidgets"], 1)


def _import(name: str) -> float:
    code = f"from time import perf_counter as now; t = now(); import {name}; print(now() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code])) * 1000
