"""Plots, and each character's part in them. Only GMs see any of it."""
