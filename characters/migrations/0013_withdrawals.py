from hashlib import sha256
from typing import Any

import django.utils.timezone
from django.db import migrations, models

import characters.common.tokens


def give_public_ids(apps: Any, schema_editor: Any) -> None:
    """Made from the link, so that the player gets the same one when an older backup is upgraded."""
    players = apps.get_model("characters", "Player").objects.using(schema_editor.connection.alias)
    for pk, token in list(players.values_list("pk", "token")):
        players.filter(pk=pk).update(public_id=sha256(token.encode()).hexdigest()[:10])


class Migration(migrations.Migration):
    dependencies = [
        ("characters", "0012_members_have_seen_links"),
    ]

    operations = [
        migrations.CreateModel(
            name="Withdrawal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(default=characters.common.tokens.secret, max_length=32, unique=True),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("secret", "Secret"),
                            ("role", "Role"),
                            ("password", "Password"),
                            ("erasure", "Erasure"),
                        ],
                        max_length=10,
                    ),
                ),
                ("subject", models.CharField(max_length=64)),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_undone", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="player",
            name="public_id",
            field=models.CharField(default=characters.common.tokens.public_id, editable=False, max_length=10),
        ),
        migrations.RunPython(give_public_ids, migrations.RunPython.noop),
    ]
