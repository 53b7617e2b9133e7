"""From whatever `ask` takes to the text of a form file, with a word on all that differs."""
