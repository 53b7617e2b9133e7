"""Jobs in processes of their own."""

import os
import signal

import psutil

from support.inbox import PATIENCE
from support.jobs import answer, ended, job, listed, opened, submit, unique

WORKERS = """
    import multiprocessing, os, sys, threading

    def note(who):
        return ask(NOTE, title=f"{sys.argv[1]} {who}")["note"]

    def last():
        threading.main_thread().join()
        print(note("late"), flush=True)

    if __name__ == "__main__":
        print(note("parent"))
        for method in ("fork", "spawn"):
            with multiprocessing.get_context(method).Pool(1) as pool:
                print(pool.apply(note, [method]))
        print(note("again"))
        by_name = os.environ["ASKFORMS_INBOX"].replace("127.0.0.1", "localhost")
        os.environ["ASKFORMS_INBOX"] = by_name
        threading.Thread(target=last).start()
"""


def test_workers_and_threads_ask_and_their_endings_outlast_them(inbox, page, tmp_path):
    name, asks = unique(), ["parent", "fork", "spawn", "again", "late"]
    with job(tmp_path, inbox.variable, WORKERS, name) as process:
        for who in asks:
            answer(page, f"{name} {who}", note=who)
        out, err = process.communicate(timeout=PATIENCE)
    assert out.split() == asks
    assert [line.split(" waits. ")[0] for line in err.splitlines()] == [
        f'askforms: "{name} {who}"' for who in asks
    ]
    assert inbox.key not in err
    rows = [ended(page, f"{name} {who}") for who in asks]
    assert {(row["status"], row["program"]) for row in rows} == {("answered", "job.py")}


def test_ctrl_c_closes_the_ask_and_a_killed_job_is_away_though_its_child_lives(
    inbox, page, tmp_path
):
    code = """
        import os, signal, sys, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            ask(NOTE, title=sys.argv[1])
        except KeyboardInterrupt:
            if not (child := os.fork()):
                time.sleep(120), os._exit(0)
            print(child, flush=True)
            ask(NOTE, title=sys.argv[2])
    """
    with job(tmp_path, inbox.variable, code, first := unique(), second := unique()) as process:
        id = listed(page, first)
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in (page.change_of(id, status="closed") and page.open(id)["receipt"])
        id, child = listed(page, second), int(process.stdout.readline())
    try:
        assert not psutil.Process(child).net_connections()
        assert page.change_of(id, job="away")["status"] == "open"
    finally:
        os.kill(child, signal.SIGKILL)


def test_the_ask_of_a_daemon_thread_ends_with_its_process(inbox, page, tmp_path):
    code = """
        import os, sys, threading, time
        threading.Thread(target=lambda: ask(NOTE, title=sys.argv[1]), daemon=True).start()
        while not os.path.exists("go"):
            time.sleep(0.02)
    """
    with job(tmp_path, inbox.variable, code, title := unique()) as process:
        listed(page, title)
        (tmp_path / "go").touch()
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
    assert ended(page, title)["status"] == "closed"


def test_dask_posts_an_ask_once_and_its_mirror_not_at_all(inbox, tmp_path):
    code = """
        import sys
        from distributed import Client
        from askforms.agents.dask import connect
        from support.dask_tasks import local_cluster

        def note(title):
            given = ask(NOTE, title=title)
            return given["note"], given.by

        with local_cluster(1, processes=False) as cluster, Client(cluster) as client:
            connect(client)
            print(*client.submit(note, sys.argv[1]).result())
    """
    page = inbox.page(inbox.invite("Ana"))
    with job(tmp_path, inbox.variable, code, title := unique()) as process:
        id = opened(page, title)
        # It says so only once the mirror has found that nobody is at the client.
        assert any("Answer it at" in line for line in process.stderr)
        assert submit(page, id, note="spread") == []
        assert process.stdout.readline() == "spread Ana\n"
    assert ended(page, title)["by"] == "Ana"
    assert title not in [row["title"] for row in page.waiting().values()]
