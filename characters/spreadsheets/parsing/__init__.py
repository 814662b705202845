"""Finding the roster among a file's cells, and reading its columns and values."""
