"""The messages that the kernel had taken in before a wait began, and has not come to."""

from collections.abc import Callable
from typing import Any


def sift_backlog(kernel: Any, take: Callable[[list[Any]], bool]) -> None:
    """Offer each to `take`, in order. The others keep their places. Only for the main thread."""
    channel = getattr(kernel, "shell_channel_thread", None)
    pair = getattr(getattr(channel, "manager", None), "_shell_channel_to_main", None)
    if (stream := getattr(pair, "to_stream", None)) is not None:  # ipykernel 7
        # What is passed on waits for the cell's lock, as it does whenever a cell awaits.
        downstream = stream._recv_callback
        stream._recv_callback = lambda frames: None if take(frames) else downstream(frames)
        try:
            stream.flush()
        finally:
            stream._recv_callback = downstream
    elif (waiting := getattr(getattr(kernel, "msg_queue", None), "_queue", None)) is not None:
        for entry in list(waiting):  # ipykernel 6
            if entry[1] == kernel.dispatch_shell and take(*entry[2]):
                waiting.remove(entry)
