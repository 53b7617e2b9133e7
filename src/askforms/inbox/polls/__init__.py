"""Polls: links that can only vote. The job counts, and nothing is stored here."""
