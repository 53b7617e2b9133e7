"""Notebook values, such as frames and figures, as the data of a form."""
