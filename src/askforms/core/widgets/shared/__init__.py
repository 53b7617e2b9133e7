"""Pieces of views and of text that several widgets use."""
