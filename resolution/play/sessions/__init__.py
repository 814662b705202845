"""Starting, ending and reopening a session, and bringing edits from Set-up into it."""
