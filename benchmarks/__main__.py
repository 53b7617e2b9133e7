"""Run the benchmarks and print one Markdown table."""

import argparse
import os
import platform
from importlib.metadata import version

from benchmarks.chats import chatting
from benchmarks.code import correcting_code
from benchmarks.drawing import drawing, typing
from benchmarks.editing import editing
from benchmarks.endurance import endurance
from benchmarks.files import diffing, photos
from benchmarks.gates import scaling, validation
from benchmarks.importing import importing
from benchmarks.inbox import inbox
from benchmarks.labelling import labelling
from benchmarks.marking import marking
from benchmarks.nesting import nesting
from benchmarks.polling import polling
from benchmarks.reacting import reacting
from benchmarks.remembering import remembering
from benchmarks.results import HEADER
from benchmarks.uploads import uploading
from benchmarks.waiting import resuming

GROUPS = {
    group.__name__: group
    for group in (
        drawing,
        typing,
        reacting,
        editing,
        validation,
        resuming,
        importing,
        scaling,
        remembering,
        diffing,
        correcting_code,
        photos,
        marking,
        nesting,
        uploading,
        chatting,
        labelling,
        inbox,
        polling,
        endurance,
    )
}
LEGEND = "A figure with brackets is a median with its quartiles. p95 is the 95th percentile."
PACKAGES = [
    *("jupyterlab", "ipykernel", "anywidget", "ipywidgets", "ipyautoui", "jupyter-ui-poll"),
    *("pydantic", "fastjsonschema", "jsonschema-rs", "marimo"),
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"any of {', '.join(GROUPS)}; all by default")
    names = parser.parse_args().groups or list(GROUPS)
    if unknown := [name for name in names if name not in GROUPS]:
        parser.error(f"{unknown[0]!r} is not a group. Choose from {', '.join(GROUPS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    print(f"\n{LEGEND}\n\n{HEADER}")
    for name in names:
        for comparison in GROUPS[name]():
            print(comparison, flush=True)


if __name__ == "__main__":
    main()
