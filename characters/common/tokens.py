"""The random ids, tokens and codes that are used in links."""

import secrets
import unicodedata

from django.utils.crypto import get_random_string

# A code is read from a screen in a dim hall, so similar characters are left out: 0/O, 1/I/L, 2/Z, 5/S, 8/B,
# U/V and 6/G.
CODE_ALPHABET = "3479ACDEFHJKMNPRTWXY"
CODE_LENGTH = 8


def public_id() -> str:
    """Not a secret. It is random only so that a URL doesn't reveal how many campaigns there are."""
    return get_random_string(10, "abcdefghjkmnpqrstuvwxyz23456789")


def secret() -> str:
    return secrets.token_urlsafe(16)


def short_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def normalise_code(code: str) -> str:
    """Capitals, spaces and dashes don't matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).upper()))
