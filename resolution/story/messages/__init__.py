"""Sending a quick line or a handout to players, and their replies."""
