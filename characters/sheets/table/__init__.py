"""The table of characters, and finding one from any page."""
