"""The notebook as a surface: the anywidget, and the wait in a kernel."""
