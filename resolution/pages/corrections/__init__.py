"""Undoing, striking and amending entries."""
