"""Carries messages between jobs and pages, and knows what is waiting."""
