"""Counting how often something is done, for limits on it."""

from django.core.cache import cache


def count_in_minute(key: str) -> int:
    """Count one more, and return the total. A minute starts with its first."""
    return 1 if cache.add(key, 1, 60) else cache.incr(key)
