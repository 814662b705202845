"""Quick lines, handouts and tags: who gets them, and what they read."""
