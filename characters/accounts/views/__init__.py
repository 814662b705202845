"""Pages for signing in, members and pairings."""
