"""How each language writes a date. Every language needs every name, because Django has no fallback."""
