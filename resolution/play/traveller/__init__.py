"""Traveller's tasks and wounds."""
