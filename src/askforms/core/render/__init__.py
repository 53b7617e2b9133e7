"""Text made fit to be shown. Markdown, highlighting and CSV are imported on first use."""
