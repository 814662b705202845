"""A session as a list of entries: replaying them, and correcting one."""
