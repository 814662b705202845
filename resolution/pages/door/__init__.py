"""Checking players in, and getting their phones connected."""
