"""A form as the source code of `ui` items."""
