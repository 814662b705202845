"""Finding and sorting names, however their letters are typed."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from anyascii import anyascii
from django.db.models import Case, IntegerField, Model, QuerySet, When

M = TypeVar("M", bound=Model)


def search_key(text: str) -> str:
    """For sorting and searching: Åsa is filed under A, "sorensen" finds Sørensen, and "kareth" Ka’Reth."""
    return anyascii(text).lower().replace("'", "")


def by_name(rows: Iterable[M]) -> list[M]:
    """In Python, because SQLite puts Épée after Zither."""
    return sorted(rows, key=lambda row: search_key(str(row)))


def place_by_name(rows: Iterable[Model]) -> Case:
    """The order of `by_name`, for what must stay a QuerySet."""
    places = (When(pk=row.pk, then=place) for place, row in enumerate(by_name(rows)))
    # With no rows it is only the default, and ORDER BY takes a constant for a column's number.
    return Case(*places, default="pk", output_field=IntegerField())


def in_name_order(rows: QuerySet[M]) -> QuerySet[M]:
    return rows.order_by(place_by_name(rows))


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
