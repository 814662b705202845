"""The admin's page for a character."""
