"""What each page shows, shaped from the state of play so that its template needs no logic."""
