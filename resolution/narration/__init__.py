"""Entries are data. This puts them into words, for a GM or for a player, when they are shown."""
