"""Who may do what: accounts, roles, invitations and pairings, and the checks on every view."""
