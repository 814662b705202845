"""Released names, kept for programs that use them."""

from characters.search import folded

__all__ = ["folded"]
