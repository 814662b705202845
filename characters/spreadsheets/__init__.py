"""Importing and exporting characters.

An import goes through `files`, `parsing`, `planning` and `saving`. Guesses follow the rule in `guessing`.
"""
