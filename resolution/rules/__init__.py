"""The rules of play: plain Python over frozen values, with no Django, clock or randomness."""

# Importing a chapter registers its rules.
from resolution.rules import (
    asking,
    bleeding,
    cast,
    conditions,
    death,
    fights,
    gear,
    healing,
    injury,
    skills,
    story,
    supplies,
    traveller,
)
from resolution.rules.engine import apply

__all__ = [
    "apply",
    "asking",
    "bleeding",
    "cast",
    "conditions",
    "death",
    "fights",
    "gear",
    "healing",
    "injury",
    "skills",
    "story",
    "supplies",
    "traveller",
]
