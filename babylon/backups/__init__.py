"""Backups: `create.py` makes one, `checks.py` checks one, and `restore.py` restores one."""
