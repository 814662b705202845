from zlib import crc32

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SUMMED = {
    "Entry": ("number", "key", "format", "kind", "command", "outcome"),
    "FinalState": ("format", "state"),
}


def add_checksums(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for name, fields in SUMMED.items():
        model = apps.get_model("resolution", name)
        rows = model.objects.using(schema_editor.connection.alias).values_list("pk", *fields).iterator()
        sums = [(crc32("\n".join(map(str, values)).encode()), pk) for pk, *values in rows]
        # bulk_update would take a minute for a few years of play.
        with schema_editor.connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {model._meta.db_table} SET checksum = %s WHERE {model._meta.pk.column} = %s", sums
            )


class Migration(migrations.Migration):
    dependencies = [
        ("resolution", "0003_entry_kind"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="checksum",
            field=models.BigIntegerField(
                help_text="SQLite can't tell if a byte of a row has changed.", null=True
            ),
        ),
        migrations.AddField(
            model_name="finalstate", name="checksum", field=models.BigIntegerField(null=True)
        ),
        migrations.RunPython(add_checksums, migrations.RunPython.noop),
    ]
