import pytest

from support.kernels import EVERY
from support.matrix import EveryRelease, prepared_kernel


@pytest.fixture(scope="module", params=[version for version in EVERY if version.startswith("6.")])
def kernel(request):
    with prepared_kernel(request.param) as front:
        assert front.value("sys.modules['ipykernel'].__version__").startswith(request.param)
        yield front


class TestWaiting(EveryRelease):
    pass


def test_threads_that_ask_and_print_never_hang(front):
    # Each batch reuses the ids of the threads before it, ours among them.
    cell = front.run(
        "for batch in range(15):\n"
        "    run = lambda n: print(get(f'{batch}.{n}'))\n"
        "    threads = [threading.Thread(target=run, args=[n]) for n in range(3)]\n"
        "    for thread in threads: thread.start()\n"
        "    for thread in threads: thread.join()\n"
        "print(len(sys.stdout._thread_to_parent), 'threads have a worker as their parent')"
    )
    for batch in range(15):
        for number in range(3):
            front.form(f"{batch}.{number}").submit({"name": "yes"})
    assert cell.finish().text.count("yes") == 45
    assert cell.text.endswith("0 threads have a worker as their parent")


def test_the_thread_of_a_dask_link_is_no_child_of_the_worker_that_connects():
    with prepared_kernel(EVERY[0]) as front:  # of its own, since Dask leaves threads behind
        front.do(
            "from askforms.agents.dask import connect\n"
            "from distributed import Client\n"
            "from support.dask_tasks import local_cluster\n"
            "with local_cluster(workers=0) as cluster, Client(cluster) as client:\n"
            "    in_thread(lambda: connect(client))\n"
            "    (link,) = (t for t in threading.enumerate() if t.name == 'askforms-dask')\n"
            "    parent = link._ipykernel_parent_thread_ident\n"
        )
        assert front.value("parent == threading.main_thread().ident")
