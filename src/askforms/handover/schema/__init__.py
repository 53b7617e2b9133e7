"""The answers of a form as a standard JSON Schema."""
