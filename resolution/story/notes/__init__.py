"""A GM's notes in the log."""
