"""Released names, kept for programs that use them."""

from django.contrib.sessions.backends.db import SessionStore

__all__ = ["SessionStore"]
