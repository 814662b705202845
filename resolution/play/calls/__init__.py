"""A player calls for a GM."""
