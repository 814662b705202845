"""A backup from when factions were text."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from django.contrib.auth.models import User

from babylon.backups import archive, checks, restore
from characters.models import Campaign, LastImport, SheetChange
from characters.sheets import history
from resolution.models import Addressee, Role

TYPED = {"Ana": "narn  regime", "Bo": "Narn Regime", "Cy": "NARNREGIME", "Dee": " ", "Scout": "narn regime"}


def type_factions(database):
    for name, faction in TYPED.items():
        database.execute("UPDATE characters_character SET faction = ? WHERE name = ?", [faction, name])
    database.execute(
        "UPDATE characters_sheetrecord SET facts = json_set(facts, '$.faction[1]', "
        "(SELECT faction FROM characters_character WHERE id = character_id))"
    )
    database.execute("UPDATE characters_merit SET only_faction = 'narn regime'")
    for table, name in (("addressee", "Narn regime"), ("role", "Disbanded")):
        database.execute(
            f"UPDATE resolution_{table} SET kind = 'faction', character_id = NULL, name = ?", [name]
        )
    database.execute(
        "INSERT INTO characters_lastimport (campaign_id, at, summary, trace) "
        "SELECT campaign_id, '2020-01-01', '', ? FROM characters_character WHERE name = 'Ana'",
        [json.dumps({})],
    )
    database.commit()


def test_spellings_of_one_faction_are_merged_wherever_it_was_stored(transactional_db):
    path = Path(__file__).parent.with_name("stored") / "format-1-messages.zip"
    with path.open("rb") as file, archive.unpack(file) as backup:
        with closing(sqlite3.connect(backup.database)) as database:
            type_factions(database)
        checks.check_backup(backup)
        restore.restore_backup(backup)
    station, ship = Campaign.objects.order_by("rules")
    disbanded, narn = station.factions.all()
    assert (disbanded.name, narn.name, ship.factions.get().name) == (
        "Disbanded",
        "Narn Regime",
        "narn regime",
    )
    assert sorted(each.name for each in narn.characters.all()) == ["Ana", "Bo", "Cy"]
    assert {each.only_faction for each in station.merits.all()} == {narn}
    assert {each.faction for each in Addressee.objects.all()} == {narn}
    assert {each.faction for each in Role.objects.all()} == {disbanded}
    assert LastImport.objects.get().trace["factions"]["narn regime"] == narn.pk

    history.record_changes(station, User.objects.get())
    assert "faction" not in str(list(SheetChange.objects.values_list("differences")))
