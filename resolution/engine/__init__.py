"""What the rules of every feature are built on: plain Python, with no Django, clock or randomness."""
