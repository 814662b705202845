"""The random names that stand in links."""

import secrets

from django.utils.crypto import get_random_string

# No 0 or O, 1, I or L, 2 or Z, 5 or S, 8 or B, U or V, 6 or G: a code is read off a screen in a dim hall.
CODE_ALPHABET = "3479ACDEFHJKMNPRTWXY"
CODE_LENGTH = 8


def public_id() -> str:
    """Not a secret: it only keeps one campaign from counting the others."""
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


def secret() -> str:
    return secrets.token_urlsafe(16)


def short_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)
