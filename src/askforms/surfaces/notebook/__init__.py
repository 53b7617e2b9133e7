"""The notebook as a surface: AskWidget, the wait in a kernel, and the receipt."""
