"""Finding a name, however its letters are typed."""

from collections.abc import Sequence
from typing import TypeVar

from anyascii import anyascii
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def search_key(text: str) -> str:
    """For sorting and searching: Åsa is filed under A, "sorensen" finds Sørensen, and "kareth" Ka’Reth."""
    return anyascii(text).lower().replace("'", "")


def matching(rows: QuerySet[M], query: str, fields: Sequence[str]) -> QuerySet[M]:
    """The rows that have every word in one of these fields. A number must match whole.

    It compares in Python, because SQLite folds only ASCII letters.
    """
    if not (words := search_key(query).replace("#", " ").split()):
        return rows
    found = {
        pk
        for pk, *values in rows.prefetch_related(None).values_list("pk", *fields)
        if all(any(_has(value, word) for value in values) for word in words)
    }
    return rows.filter(pk__in=found)


def _has(value: str | int | dict[str, str] | None, word: str) -> bool:
    if isinstance(value, dict):
        value = " ".join(value.values())
    if isinstance(value, str):
        return word in search_key(value)
    return value is not None and word.lstrip("0") == str(value)
