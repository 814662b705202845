"""The released name of `checks`."""

from resolution.rules.checks import (
    CRITICAL_MARGIN,
    FACES,
    STANDARD_TARGET,
    UNSKILLED_TARGET,
    Check,
    Roll,
    Verdict,
    best_check,
    check,
)

__all__ = [
    "CRITICAL_MARGIN",
    "FACES",
    "STANDARD_TARGET",
    "UNSKILLED_TARGET",
    "Check",
    "Roll",
    "Verdict",
    "best_check",
    "check",
]
