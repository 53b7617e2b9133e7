"""Remembered answers, and the drafts that lead to them."""

from askforms.store.remembering import forget, remember_answer

__all__ = ["forget", "remember_answer"]
