"""Experience points: the ledger, what can be bought, and purchases."""
