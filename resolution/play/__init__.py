"""What happens to characters in a session. Each folder is one feature."""
