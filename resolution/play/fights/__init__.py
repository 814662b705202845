"""Fights in rounds, and their forecasts."""
