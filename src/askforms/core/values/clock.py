"""The clock for deadlines on work, by which a busy machine cuts nothing short."""

import sys
import time

#: Seconds of this thread's processor time. A browser tells only the time that has passed.
work_time = time.monotonic if sys.platform == "emscripten" else time.thread_time
