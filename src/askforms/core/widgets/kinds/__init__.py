"""The kinds of answer. Most widgets choose one of these, and write only their view."""
