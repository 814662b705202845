"""A session's entries, as GMs read them."""
