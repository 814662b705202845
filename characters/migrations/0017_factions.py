from collections import Counter
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from characters.common.text import clean_line, fold_without_spaces


def make_rows(apps: Any, schema_editor: Any) -> None:
    """Spellings that differ only in capitals or spacing become one faction."""
    database = schema_editor.connection.alias

    def rows(model: str, **filters: Any) -> Any:
        return apps.get_model("characters", model).objects.using(database).filter(**filters)

    for campaign in rows("Campaign"):
        characters, merits = rows("Character", campaign=campaign), rows("Merit", campaign=campaign)
        members = Counter(characters.values_list("faction_text", flat=True))
        typed = {*members, *merits.values_list("only_faction_text", flat=True)}
        ids = {}
        # The commonest spelling names it. Of equals, "Narn" is preferred to "narn" and "NARN".
        for text in sorted(typed, key=lambda text: (-members[text], text.islower(), text.isupper(), text)):
            name, faction = clean_line(text)[:60], None
            if key := fold_without_spaces(text):
                faction, _new = rows("Faction").get_or_create(
                    campaign=campaign, key=key, defaults={"name": name}
                )
                ids[name] = faction.pk
            characters.filter(faction_text=text).update(faction=faction)
            merits.filter(only_faction_text=text).update(only_faction=faction)

        # Or a sheet's history would put the new spelling down to whoever edits it next.
        names = dict(characters.values_list("pk", "faction__name"))
        for record in rows("SheetRecord", character__campaign=campaign):
            if record.facts.get("faction") != (fact := ["", names[record.pk] or ""]):
                record.facts["faction"] = fact
                record.save()
        for last in rows("LastImport", campaign=campaign):
            last.trace["factions"] = ids
            last.save()
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0016_link_lasting_conditions")]

    operations = [
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("key", models.TextField(editable=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="factions",
                        to="characters.campaign",
                        verbose_name="campaign",
                    ),
                ),
            ],
            options={
                "verbose_name": "faction",
                "verbose_name_plural": "factions",
                "ordering": ["key"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="faction_named_once")
                ],
            },
        ),
        migrations.RenameField("character", "faction", "faction_text"),
        migrations.RenameField("merit", "only_faction", "only_faction_text"),
        migrations.AddField(
            model_name="character",
            name="faction",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="characters",
                to="characters.faction",
                verbose_name="faction",
            ),
        ),
        migrations.AddField(
            model_name="merit",
            name="only_faction",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="merits",
                to="characters.faction",
                verbose_name="only for the faction",
            ),
        ),
        migrations.RunPython(make_rows),
        migrations.RemoveField("character", "faction_text"),
        migrations.RemoveField("merit", "only_faction_text"),
    ]
