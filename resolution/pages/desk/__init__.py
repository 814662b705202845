"""The GM's main page: the roster and the alerts."""
