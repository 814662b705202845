"""Copying rows from one database to another. Each may be SQLite or PostgreSQL."""

from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BigAutoField, BinaryField, Field, Model, QuerySet
from django.db.utils import ConnectionHandler

# On PostgreSQL, other campaigns go on adding rows while ids are being reserved.
IDS_GIVEN_MEANWHILE = 10_000

Row = dict[str, Any]


@contextmanager
def open_sqlite_file(path: Path, alias: str = "scratch") -> Iterator[Database]:
    """A SQLite file as a second database, for this thread alone."""
    options = {"init_command": "PRAGMA synchronous=OFF"}
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    database = connections[alias] = ConnectionHandler({"default": {}, alias: sqlite})[alias]
    try:
        yield database
    finally:
        database.close()
        del connections[alias]


def snapshot(source: Database, path: Path) -> None:
    """Write a consistent snapshot of the database as a SQLite file, without blocking writers."""
    if source.vendor == "sqlite":
        # Unlike a page-by-page copy, VACUUM leaves out deleted data, such as an erased player's name.
        with source.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(path)])
        return
    with open_sqlite_file(path) as target, transaction.atomic(source.alias):
        with source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        loader = MigrationLoader(source)
        if loader.applied_migrations.keys() == loader.disk_migrations.keys():
            create_tables(target, source)
            replace(source, target, installed_apps)
            return
        # Before an upgrade, the tables match the applied migrations, not the current models.
        applied = list(loader.applied_migrations)
        executor = MigrationExecutor(target)
        everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
        plan = [step for step in everything if (step[0].app_label, step[0].name) in applied]
        replace(source, target, executor.migrate(applied, plan).apps)


def create_tables(empty: Database, like: Database) -> None:
    """Far quicker than running the migrations. They are recorded, so that a later version can upgrade it."""
    with empty.schema_editor() as editor:
        for model in installed_apps.get_models():
            editor.create_model(model)
    recorder = MigrationRecorder(empty)
    for app, name in MigrationRecorder(like).applied_migrations():
        recorder.record_applied(app, name)


def replace(source: Database, target: Database, apps: Apps) -> None:
    """Replace all of the target's rows in one transaction.

    Django's foreign keys are checked at the commit, so the order of the tables doesn't matter.
    """
    every_model = apps.get_models(include_auto_created=True)
    models = [model for model in every_model if model._meta.managed and not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target.alias):
        target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables, reset_sequences=True))
        for model in models:
            with closing(read_rows(model._base_manager.using(source.alias))) as rows:
                insert_rows(model, rows, target)
        # The journal names characters by id, so the id of a deleted one must never be given out again.
        for table in tables:
            if last_id := _last_id(source, table):
                _set_last_id(target, table, last_id)


def read_rows(rows: QuerySet[Any]) -> Generator[Row, None, None]:
    """Close it if its database is a file, or an error's traceback keeps the cursor open for longer."""
    names = [field.attname for field in _stored_fields(rows.model)]
    # By id, because to sort the result of a join, SQLite would hold it all in memory.
    by_id: QuerySet[Any] = rows.model._base_manager.using(rows.db).filter(pk__in=rows.values("pk"))
    yield from by_id.order_by("pk").values(*names).iterator(_batch_size(rows.model))


def insert_rows(model: type[Model], rows: Iterable[Row], target: Database) -> None:
    """Uses SQL, because `bulk_create` would hold every row, and reset each automatic timestamp."""
    fields, quote = _stored_fields(model), target.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quote(model._meta.db_table),
        ", ".join(quote(str(field.column)) for field in fields),
        ", ".join(["%s"] * len(fields)),
    )
    values = ([field.get_db_prep_save(row[field.attname], target) for field in fields] for row in rows)
    with target.cursor() as cursor:
        while batch := list(islice(values, _batch_size(model))):
            cursor.executemany(insert, batch)


def highest_id(database: Database) -> int:
    """That any of our own tables has given out."""
    return max(_last_id(database, table) or 0 for table in _own_numbered_tables())


def skip_ids(database: Database, up_to: int) -> None:
    """None of our own tables will give out an id as low as this. PostgreSQL doesn't roll it back."""
    for table in _own_numbered_tables():
        if (_last_id(database, table) or 0) < up_to:
            _set_last_id(database, table, up_to)


def reserve_ids(database: Database, count: int) -> int:
    """No table will give out the next `count` ids after the one returned, nor has it given out any higher."""
    last = highest_id(database) + IDS_GIVEN_MEANWHILE
    skip_ids(database, last + count)
    return last


def _own_numbered_tables() -> list[str]:
    models = installed_apps.get_models(include_auto_created=True)
    return [model._meta.db_table for model in models if isinstance(model._meta.pk, BigAutoField)]


def _stored_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.fields if field.model is model and not field.generated]


def _batch_size(model: type[Model]) -> int:
    """Small for rows that may hold a picture, or all of a session's state."""
    are_large = any(isinstance(field, BinaryField) or field.one_to_one for field in model._meta.fields)
    return 4 if are_large else 200


def _last_id(database: Database, table: str) -> int | None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT seq FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT last_value FROM pg_sequences WHERE schemaname = current_schema AND sequencename = %s",
                [_sequence(database, table)],
            )
        return next((last for (last,) in cursor.fetchall()), None)


def _set_last_id(database: Database, table: str, last_id: int) -> None:
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last_id])
        else:
            cursor.execute("SELECT setval(%s, %s)", [_sequence(database, table), last_id])


def _sequence(postgres: Database, table: str) -> str | None:
    with postgres.cursor() as cursor:
        return next((each["name"] for each in postgres.introspection.get_sequences(cursor, table)), None)
