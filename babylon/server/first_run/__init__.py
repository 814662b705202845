"""A new installation's first page, which makes the first account, restores a backup or opens a campaign."""
