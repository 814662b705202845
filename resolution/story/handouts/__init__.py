"""Writing handouts, and who may read which part."""
