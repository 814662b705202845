"""Who is in the session: arriving, leaving, hiding, and NPCs who last for one session."""
