from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from characters.common.text import clean_line, fold_without_spaces


def link_factions(apps: Any, schema_editor: Any) -> None:
    """A faction that nobody is in any more gets a row too, so that its handout stays for nobody else."""
    database = schema_editor.connection.alias
    factions = apps.get_model("characters", "Faction").objects.using(database)
    for model, owner in (("Addressee", "handout"), ("Role", "scene")):
        picks = apps.get_model("resolution", model).objects.using(database).filter(kind="faction")
        for pk, name, campaign in list(picks.values_list("pk", "name", f"{owner}__campaign")):
            faction, _new = factions.get_or_create(
                campaign_id=campaign, key=fold_without_spaces(name), defaults={"name": clean_line(name)[:60]}
            )
            picks.filter(pk=pk).update(faction=faction)
    # PostgreSQL makes no index on a table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0017_factions"),
        ("resolution", "0010_withheld_deliveries_and_reveals"),
    ]

    operations = [
        *(
            migrations.AddField(
                model_name=model,
                name="faction",
                field=models.ForeignKey(
                    null=True,
                    on_delete=django.db.models.deletion.RESTRICT,
                    related_name="%(class)ss",
                    to="characters.faction",
                ),
            )
            for model in ("addressee", "role")
        ),
        migrations.RunPython(link_factions),
    ]
