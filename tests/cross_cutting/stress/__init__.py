"""Races, crashes and huge input, against a real server."""
