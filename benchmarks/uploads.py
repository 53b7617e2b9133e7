"""Sending a file to the kernel, beside the upload of JupyterLab's own file browser."""

import random
import time
from collections.abc import Iterator

from benchmarks.results import Comparison, in_turns
from benchmarks.session import IMPORTS, new_notebooks

MIB = 50
PEER = """const input = document.createElement('input');
    input.type = 'file';
    input.id = 'peer';
    document.body.append(input)"""
#: As the file browser does it: chunks of 1 MiB in base64, one after another.
PEER_UPLOAD = """const file = document.getElementById('peer').files[0];
    for (let start = 0, chunk = 1; start < file.size; start += 2 ** 20, chunk++) {
      const reader = new FileReader();
      reader.readAsDataURL(file.slice(start, start + 2 ** 20));
      await new Promise(loaded => reader.onload = loaded);
      await window.jupyterapp.serviceManager.contents.save('peer.bin', {
        type: 'file', format: 'base64', name: 'peer.bin', content: reader.result.split(',')[1],
        chunk: start + 2 ** 20 >= file.size ? -1 : chunk,
      });
    }"""


def uploading() -> Iterator[Comparison]:
    with new_notebooks() as new_notebook, new_notebook(setup=IMPORTS) as nb:
        (path := nb.folder / "large.bin").write_bytes(random.Random(1).randbytes(MIB * 2**20))
        nb.js(PEER)
        nb.page.locator("#peer").set_input_files(path)
        nb.start("ask([ui.upload('file')])")
        picker = nb.form().get_by_label("File", exact=True)
        remove = nb.form().get_by_role("button", name="Remove large.bin")

        def ours() -> float:
            picker.wait_for(state="attached")
            start = time.perf_counter()
            picker.set_input_files(path)
            remove.wait_for()
            took = time.perf_counter() - start
            remove.click()
            return took * 1000

        def peer() -> float:
            start = time.perf_counter()
            nb.js(PEER_UPLOAD)
            return (time.perf_counter() - start) * 1000

        timed = in_turns({"ours": ours, "peer": peer}, rounds=5)
        nb.interrupt()
    work = f"`ui.upload` of {MIB} MiB, until the kernel has it"
    yield Comparison(work, timed["ours"], "Jupyter's contents API", timed["peer"], 1)
