"""Attacks, hazards, and changing Health by hand."""
