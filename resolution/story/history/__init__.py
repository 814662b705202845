"""Past sessions: recaps, XP awards, and one character's career."""
