"""Declaring, interrupting and confirming a kill, and the other ways to die."""
