"""The editable table: its cells as text, the changes made to them, and what a column can hold."""
