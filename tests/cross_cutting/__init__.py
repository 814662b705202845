"""Tests that belong to no one feature."""
