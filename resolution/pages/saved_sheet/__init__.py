"""Save my sheet: one file with what a player's phone may show, to read with no desk."""
