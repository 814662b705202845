"""Plays whole nights against the real views and database. See docs/contributing.md."""
