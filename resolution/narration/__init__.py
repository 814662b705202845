"""Entries are data. This words them, for a GM or for a player, when they are shown."""
