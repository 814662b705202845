"""Each rule system's roll, and its odds."""
