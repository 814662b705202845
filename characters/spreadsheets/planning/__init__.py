"""Working out what an import would change. Nothing here writes to the database."""
