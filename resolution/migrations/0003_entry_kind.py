from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast


def copy_kinds(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("resolution", "Entry").objects.using(schema_editor.connection.alias)
    entries.update(kind=KeyTextTransform("kind", Cast("command", models.JSONField())))


class Migration(migrations.Migration):
    dependencies = [
        ("resolution", "0002_code_guesses"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="kind",
            field=models.CharField(default="", help_text="The command's own, for queries.", max_length=40),
            preserve_default=False,
        ),
        migrations.RunPython(copy_kinds, migrations.RunPython.noop),
    ]
