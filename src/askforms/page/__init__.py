"""All that serves the front end, on any host."""
