"""Start a thread of our own from any other."""

import threading
from collections.abc import Callable


def background_thread(run: Callable[[], None], name: str) -> threading.Thread:
    """A daemon thread, not yet started, that ipykernel takes for a child of the main thread.

    ipykernel 6 notes each thread's parent by id, and follows those notes at every `print`. Ids are
    reused, so a thread started from a worker can close a circle, in which `print` never returns.
    """
    thread = threading.Thread(target=run, name=name, daemon=True)
    vars(thread)["_ipykernel_parent_thread_ident"] = threading.main_thread().ident
    return thread
