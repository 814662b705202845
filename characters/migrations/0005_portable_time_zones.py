from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def replace_zones(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    campaigns = apps.get_model("characters", "Campaign").objects.using(schema_editor.connection.alias)
    campaigns.filter(time_zone="localtime").update(time_zone=settings.LOCAL_TIME_ZONE)
    campaigns.filter(time_zone="Factory").update(time_zone="UTC")


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0004_jack_of_all_trades"),
    ]

    operations = [migrations.RunPython(replace_zones, migrations.RunPython.noop)]
