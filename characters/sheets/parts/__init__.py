"""A form for each part of a character's page. Each is opened and saved alone."""
