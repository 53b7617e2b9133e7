"""The inbox beside a real kernel's page, and in place of one under papermill."""

import subprocess
import sys

import nbformat

from support.front import start_kernel
from support.inbox import PATIENCE
from support.jobs import PRELUDE, answer, ended, listed, opened, submit, type_in, unique


def test_in_a_notebook_the_first_valid_answer_closes_the_other_form(inbox):
    page = inbox.page(inbox.invite("Ana"))
    with start_kernel() as front:
        front.do(
            PRELUDE + "import threading\n"
            "def check(values):\n"
            "    assert threading.current_thread() is threading.main_thread()\n"
            "    return 'No' if values['note'] == 'bad' else None"
        )
        cell = front.run(f"a = ask(NOTE, title={(title := unique())!r}, check=check)")
        form, id = front.form(title), opened(page, title)
        type_in(page, id, "note", "from afar")
        front.until(lambda: "from afar" in str(form.inbox))
        assert submit(page, id, note="bad") == ["No"] == form.submit({"note": "bad"})
        assert submit(page, id, note="there") == []
        assert (cell.finish().status, cell.text, front.forms()) == ("ok", "", [])
        assert "By Ana, in the inbox." in cell.outputs[0]["text/plain"]
        assert front.value("(dict(a), a.by)") == ({"note": "there"}, "Ana")

        cell = front.run(f"a = await ask_async(NOTE, title={(title := unique())!r})")
        form, id = front.form(title), opened(page, title)
        form.update(draft={"note": "at the desk"})
        assert page.hear(id, kind="draft")["changes"][0]["value"] == "at the desk"
        form.submit({"note": "here"})
        assert page.hear(id, kind="state")["status"] == "answered"
        assert (cell.finish().status, ended(page, title)["where"]) == ("ok", "job")
        assert front.value("(dict(a), a.by)") == ({"note": "here"}, None)

        for allow_stdin in (True, False):
            cell = front.run(f"ask(NOTE, title={(title := unique())!r})", allow_stdin)
            listed(page, title)
            front.interrupt()
            assert cell.finish().error == "KeyboardInterrupt"
            assert cell.outputs[0]["text/plain"].startswith("Interrupted")
            assert ended(page, title)["status"] == "closed"

        # A notebook whose tab has been closed
        front.greets = False
        front.do("import os; os.environ['ASKFORMS_GRACE'] = '0.2'")
        cell = front.run(f"ask(NOTE, title={(title := unique())!r})")
        front.until(lambda: "Answer it at" in cell.text)
        answer(page, title, note="later")
        assert cell.finish().status == "ok"


def test_papermill_waits_for_the_inbox_and_saves_the_receipt_without_the_key(inbox, page, tmp_path):
    first, second = unique(), unique()
    cells = [
        PRELUDE + f"a = ask(NOTE, title={first!r})",
        f"print(a['note'], (await ask_async(NOTE, title={second!r}))['note'])",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbformat.write(notebook, tmp_path / "in.ipynb")
    command = [
        sys.executable,
        "-m",
        "papermill",
        "in.ipynb",
        "out.ipynb",
        "-k",
        "python3",
        "-l",
        "python",
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            answer(page, first, note="one")
            answer(page, second, note="two")
            log = process.communicate(timeout=PATIENCE)[1]
        finally:
            process.kill()
    saved = (tmp_path / "out.ipynb").read_text()
    assert process.returncode == 0, log
    assert log.count("Answer it at") == 2 == saved.count("Answer it at")
    assert "one two" in saved and f"Answered: {first}" in saved and f"Answered: {second}" in saved
    assert inbox.key not in saved + log
    assert ended(page, second)["status"] == "answered"
