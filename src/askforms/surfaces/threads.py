"""Start a thread of our own from any other."""

from askforms.threads import background_thread as background_thread
