"""Quizzes, and polls of the room."""
