"""What a later version may store, with no migration to give it away."""

import pytest
from django.db import connection
from django.urls import reverse

from babylon.backups import create
from babylon.cli import upgrade
from babylon.installation.errors import UserError
from resolution.journal import journal
from resolution.play.attacks.rules import Hazard
from tests.babylon.backups.helpers import all_rows, restore, tamper
from tests.resolution.support.stored_session import StoredSession, who
from tests.support.factories import CharacterFactory

pytestmark = pytest.mark.django_db(transaction=True)


def rewrite(column, old, new, table="entry"):
    return f"UPDATE resolution_{table} SET checksum = NULL, {column} = REPLACE({column}, '{old}', '{new}')"


ENTRIES = {
    "format": ("UPDATE resolution_entry SET checksum = NULL, format = 2 WHERE number = 3", "newer"),
    "kind": (rewrite("command", '"hazard"', '"pay"'), "newer"),
    "field": (rewrite("command", '"amount":', '"soaked":1,"amount":'), "newer"),
    "event": (rewrite("outcome", '"what":"health"', '"what":"bled"'), "newer"),
    "cut off": (rewrite("outcome", "}]}", "}"), "damaged"),
}
FINAL_STATES = {
    "state's format": ("UPDATE resolution_finalstate SET checksum = NULL, format = 2", "newer"),
    "state's field": (rewrite("state", '"ended":', '"weather":{},"ended":', "finalstate"), "newer"),
}


def for_each(cases):
    return pytest.mark.parametrize(("sql", "message"), cases.values(), ids=cases)


@pytest.fixture
def table(campaign, gm):
    ana = CharacterFactory(campaign=campaign)
    table = StoredSession(campaign, gm)
    table.do(Hazard(victims=(who(ana),), amount=1))
    return table


def store(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
    journal.clear_cache()


@for_each(ENTRIES | FINAL_STATES)
def test_a_backup_is_refused_with_nothing_changed(table, tmp_path, sql, message):
    table.end()
    create.write_backup(file := tmp_path / "backup.zip")
    before = all_rows()
    with pytest.raises(UserError, match=message):
        restore(tamper(file, sql))
    assert all_rows() == before


@for_each(ENTRIES)
def test_a_running_session_stops_the_start(table, sql, message):
    upgrade.upgrade_database()
    store(sql)
    with pytest.raises(UserError, match=message):
        upgrade.upgrade_database()


def test_an_unknown_kind_in_an_ended_session_stops_the_start(table):
    table.end()
    store(rewrite("kind", "hazard", "pay"))
    with pytest.raises(UserError, match="newer"):
        upgrade.upgrade_database()


@for_each(ENTRIES | FINAL_STATES)
def test_an_ended_sessions_page_says_why_it_cannot_open(table, gm_client, sql, message):
    table.end()
    store(sql)
    page = gm_client.get(reverse("session-log", args=[table.campaign.public_id, 1]))
    assert page.status_code == 503
    assert message in page.text
