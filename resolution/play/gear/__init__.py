"""Weapons and armour changing hands."""
