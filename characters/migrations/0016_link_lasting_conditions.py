from typing import Any

from django.db import migrations


def link_by_name(apps: Any, schema_editor: Any) -> None:
    """Until now, a lasting condition was the saved one that had its name."""
    database = schema_editor.connection.alias
    saved, lasting, histories = (
        apps.get_model("characters", name).objects.using(database)
        for name in ("SavedCondition", "LastingCondition", "SheetRecord")
    )
    rows = {(row.campaign_id, row.name.casefold()): row.pk for row in saved.all()}
    for condition in lasting.select_related("character"):
        if row := rows.get((condition.character.campaign_id, condition.name.casefold())):
            lasting.filter(pk=condition.pk).update(saved=row)
            # Or the sheet's history would take a renaming for a cure.
            for history in histories.filter(character=condition.character_id):
                if fact := history.facts.pop(f"condition:{condition.name}", None):
                    history.facts[f"saved-condition:{row}"] = fact
                    history.save(using=database)


class Migration(migrations.Migration):
    dependencies = [("characters", "0015_conditions_by_row")]

    operations = [migrations.RunPython(link_by_name, migrations.RunPython.noop)]
