"""Run as a script, in a process that can be killed: searches texts for patterns.

It reads `[folder of regress, seconds, flags, [[pattern, texts], ...]]`, and writes 0 or 1 for each
text.
"""

import contextlib
import json
import os
import sys


def _main() -> None:
    folder, seconds, flags, jobs = json.load(sys.stdin)
    sys.path.append(folder)
    import regress

    if sys.platform != "win32":
        import resource
        import signal

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        # Processor time, so that a busy machine refuses nothing. It also ends an orphan.
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
    for pattern, texts in jobs:
        regex = regress.Regex(pattern, flags)
        for text in texts:
            os.write(1, b"0" if regex.find(text) is None else b"1")


if __name__ == "__main__":
    _main()
