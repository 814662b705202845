"""A new installation's first page, which makes the first account or restores a backup."""
