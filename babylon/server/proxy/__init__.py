"""Running behind a proxy that serves https."""
