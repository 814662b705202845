"""A campaign: creating it, its overview, its rule system and its settings."""
