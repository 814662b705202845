"""Every command upgrades the database as it opens it, after making a backup."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from babylon.backups.backup_folder import Reason
from babylon.backups.create import add_backup_to_folder
from babylon.installation import database, environment
from babylon.installation.errors import UserError
from resolution.journal import storage


def upgrade_database() -> None:
    with environment.data_folder().lock("upgrade"), database.explaining_unreadable_data():
        database.check_sqlite_file()
        executor = MigrationExecutor(connection)
        if database.is_from_newer_version(executor.loader):
            raise UserError(database.NEWER_DATA)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations:
                add_backup_to_folder(Reason.UPGRADE)
            database.migrate()
        storage.check()
