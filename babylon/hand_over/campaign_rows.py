"""Which rows belong to a campaign. The models' relations tell, so a new model needs nothing here."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import ForeignKey, Model, QuerySet

from characters.models import (
    Campaign,
    DoorCode,
    Invitation,
    LastImport,
    Member,
    Pairing,
    Phone,
    Revocation,
    ShownLink,
    Trip,
)
from resolution.models import Presence

# The alias of a file's database, while it is being taken in.
INCOMING = "incoming"

# Whoever held the file could sign in with these. Each side keeps its own.
SIGN_INS: tuple[type[Model], ...] = (Invitation, Pairing, Revocation, Phone, DoorCode)
# These end with a trip: who is in contact, and how to undo an import, which a file can't be trusted to say.
SHORT_LIVED: tuple[type[Model], ...] = (Presence, LastImport)
# These are in the file, but each side makes its own rows from them.
REMADE: tuple[type[Model], ...] = (Trip, Member, ShownLink)


@cache
def paths_to_campaign() -> dict[type[Model], str]:
    """Every model that belongs to a campaign, each after its owner, with the lookup that leads there."""
    paths: dict[type[Model], str] = {Campaign: "pk"}
    while found := {
        model: f"{key.name}__{paths[target]}"
        for model in apps.get_models(include_auto_created=True)
        for key, target in foreign_keys(model)
        if model not in paths and target in paths and not key.null
    }:
        paths |= found
    return paths


def copied_models() -> list[type[Model]]:
    return [model for model in paths_to_campaign() if model not in (*SIGN_INS, *SHORT_LIVED, *REMADE)]


def foreign_keys(model: type[Model]) -> Iterator[tuple["ForeignKey[Any, Any]", type[Model]]]:
    keys = (field for field in model._meta.fields if isinstance(field, ForeignKey))
    return ((key, key.target_field.model) for key in keys)


def rows_of(campaign: int, model: type[Model], using: str = DEFAULT_DB_ALIAS) -> QuerySet[Any]:
    return model._base_manager.using(using).filter(**{paths_to_campaign()[model]: campaign}).order_by()


def count_copied(campaign: int, using: str = DEFAULT_DB_ALIAS) -> int:
    return sum(rows_of(campaign, model, using).count() for model in copied_models())


def delete_alone(campaign: int, models: Iterable[type[Model]]) -> None:
    """With no cascade, so that other rows can refer to the replacements. Keys are checked at the commit."""
    wanted, quote = set(models), connection.ops.quote_name
    for model in filter(wanted.__contains__, reversed(paths_to_campaign())):
        ids, parameters = rows_of(campaign, model).values("pk").query.sql_with_params()
        table, key = quote(model._meta.db_table), quote(str(model._meta.pk.column))
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {table} WHERE {key} IN ({ids})", parameters)


def refers_outside(campaign: int) -> bool:
    """Whether any of its rows refers to a row that is missing, or is another campaign's."""
    return any(
        rows_of(campaign, model)
        .exclude(**{key.name: None})
        .exclude(**{f"{key.name}__in": rows_of(campaign, target)})
        .exists()
        for model in copied_models()
        for key, target in foreign_keys(model)
        if target in paths_to_campaign()
    )
