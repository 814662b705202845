"""Skill tests, merits, and asking players to roll."""
