"""What GMs prepare and tell. Each folder is one feature."""
