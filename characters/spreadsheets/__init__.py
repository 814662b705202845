"""Importing and exporting characters.

An import goes through `files`, `parsing`, `planning` and `saving`. A step that has a choice to make guesses,
and records it in `questions` for the GM to change.
"""
