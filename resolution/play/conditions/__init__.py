"""Conditions, such as a poison."""
