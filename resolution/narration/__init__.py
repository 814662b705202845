"""Entries are data. This puts them into words, for a GM or for a player, when they are shown."""

# Importing a chapter registers its words.
from resolution.narration.chapters import (
    asking,
    bleeding,
    cast,
    fights,
    gear,
    healing,
    injury,
    story,
    supplies,
    traveller,
)

__all__ = [
    "asking",
    "bleeding",
    "cast",
    "fights",
    "gear",
    "healing",
    "injury",
    "story",
    "supplies",
    "traveller",
]
