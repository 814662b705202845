"""The implementations of the interfaces in `characters.play`."""
