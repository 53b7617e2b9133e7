"""Record what a release promises, for the tests beside this file to hold later code to.

At the commit of a release, add cases for what is new to `calls.py`, `pickled.py`, `names.py` and
`COMMAND_LINES`, and run this from the root of the repository:

    PYTHONPATH=tests .venv/bin/python -m release.record

It writes a folder named after the version, which the tests find by themselves. Commit that, and
never record it again: its worth is that the release itself wrote it.
"""

import base64
import contextlib
import io
import json
import os
import pickle
import re
import shutil
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from release import names
from release.calls import CASES
from release.pickled import SPECIMENS
from release.recorded import FILES, HERE, plain

from askforms.testing import answering

COMMANDS = ["askforms", "askforms ask", "askforms check", "askforms show"]
COMMAND_LINES = [
    "--version",
    "check release.yaml docks.json set.yaml",
    "check set.yaml --form stop",
    "check settings.json",
    "show release.yaml",
    "show docks.json --data docks-data.json",
    "show set.yaml --form stop",
    "show set.yaml",
    "ask release.yaml --answer verdict=ship",
    "ask docks.json --data docks-data.json --answer dock=d2",
    "ask set.yaml --form stop --yes",
    "ask release.yaml",
    "ask release.yaml --yes --answer verdict=ship",
]


def remembered(store):
    cases = {}
    for key, case in CASES.items():
        with answering(case.answer):
            result = case.call(remember=key)
        line = json.loads(store.read_bytes().splitlines()[-1])
        assert line["key"] == key
        cases[key] = {"fingerprint": line["fingerprint"], "returns": plain(result)}
        if "withheld" in line:
            cases[key]["withheld"] = line["withheld"]
        if case.blind_to is not None:
            cases[key]["blind_to"] = case.blind_to
    return cases


def pickles():
    entries = {}
    for name, specimen in SPECIMENS.items():
        value = specimen.make()
        pickled = pickle.dumps(value, protocol=4)
        entries[name] = {
            "names": _classes_named(pickled),
            "facts": specimen.observe(value),
            "pickle": base64.b64encode(pickled).decode(),
        }
    return entries


def _classes_named(pickled):
    found = set()

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            found.add(f"{module}.{name}")
            return super().find_class(module, name)

    Noting(io.BytesIO(pickled)).load()
    return sorted(found)


def command_lines():
    entries = {}
    for line in COMMAND_LINES:
        status, output = names.run_command(line.split())
        entries[line] = {"status": status}
        if line.startswith("ask") and status == 0:  # The rest is for people, and may be reworded.
            entries[line]["prints"] = json.loads(output)
    return entries


def _json_text(value):
    """Indented JSON, with each short list of texts on one line."""
    text = json.dumps(value, indent=1, ensure_ascii=False)

    def joined(match):
        line = json.dumps(json.loads(match[0]), ensure_ascii=False)
        return line if len(line) < 90 else match[0]

    return re.sub(r'\[(?:\n +"(?:[^"\\]|\\.)*",?)+\n *\]', joined, text) + "\n"


def main():
    folder = HERE / version("askforms")
    if folder.exists():
        sys.exit(f"{folder.name} is recorded already.")
    sys.stdin = io.StringIO()
    os.environ.pop("ASKFORMS_UNATTENDED", None)
    with tempfile.TemporaryDirectory() as scratch:
        store = Path(scratch, "answers.jsonl")
        os.environ["ASKFORMS_ANSWERS"] = str(store)
        with contextlib.chdir(shutil.copytree(FILES, Path(scratch, "files"))):
            recordings = {
                "remembered": remembered(store),
                "pickles": pickles(),
                "modules": {name: names.describe_module(name) for name in names.MODULES},
                "members": {name: names.describe_members(name) for name in names.INSTANCES},
                "flags": {command: names.flags_of(command) for command in COMMANDS},
                "command-lines": command_lines(),
            }
        folder.mkdir()
        shutil.copyfile(store, folder / store.name)
    for name, recording in recordings.items():
        (folder / f"{name}.json").write_bytes(_json_text(recording).encode())


if __name__ == "__main__":
    main()
