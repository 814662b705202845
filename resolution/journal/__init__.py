"""Storing a session's entries, and reading them back."""
