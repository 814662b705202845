"""Set-up: who people are, between sessions."""
