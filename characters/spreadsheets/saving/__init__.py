"""Applying an import, and undoing it."""
