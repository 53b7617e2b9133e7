"""What the inbox says over HTTP."""
