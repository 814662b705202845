"""Tags: a printed code on a prop, which gives a handout to the player who scans it."""
