"""Downtime: what players write between games, and the GMs' answers."""
