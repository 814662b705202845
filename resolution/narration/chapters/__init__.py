"""The words for each command, and for each part of the state, in the same chapters as the forms."""
