"""A labelling run on the wait of a kernel with Colab's versions."""

import json

from support.front import start_kernel
from support.kernels import COLAB

CALL = "done = askforms.annotate('Odd?', [1, 2], ['yes', 'no'], remember='k', id=int, by='first')"


def exchange(form, *acts):
    form.send({"kind": "run", "id": 7, "page": 1, "answer": list(acts)})
    return json.loads(bytes([buffers for _, buffers in form.inbox if buffers][-1][0]))


def test_stop_returns_the_work_and_a_finished_run_needs_no_page(tmp_path):
    with start_kernel(COLAB, cwd=tmp_path) as front:
        front.do("import askforms")
        for count in (1, 2):
            headless = front.run(CALL, allow_stdin=False).finish()
            assert headless.error == "NobodyThere"
            cell = front.run(CALL)
            form = front.form("Odd?")
            card = json.loads(exchange(form)["cards"][0])
            named = {key: card[key] for key in ("position", "serial")}
            act = {"kind": "answer", "number": 1, "values": {"label": "yes"}, **named}
            assert exchange(form, act)["summary"]["done"] == count
            front.interrupt()
            assert cell.finish().status == "ok"
            assert front.value("len(done)") == count
        assert front.run(CALL, allow_stdin=False).finish().status == "ok"
        # This page says hello, and never ends the run.
        assert front.run(CALL).finish().status == "ok"
