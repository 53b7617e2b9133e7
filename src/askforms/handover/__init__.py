"""A form for someone else: as a page, a JSON Schema or Python code."""
