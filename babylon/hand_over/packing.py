"""The hand-over file. Its database has every table, as a backup's has, but the rows of only one campaign."""

from pathlib import Path

from django.contrib.auth.models import User
from django.db import connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.utils import timezone
from django.utils.translation import gettext as _

from babylon.backups import archive, tables
from babylon.hand_over import campaign_rows, crew, moves, withdrawn
from babylon.hand_over.progress import Report, RowCounter
from babylon.installation import environment
from characters.accounts import withdrawals
from characters.accounts.roles import CrewRole
from characters.common.refusals import RefusedError
from characters.models import Campaign, Member, Withdrawal

MANIFEST = "babylon-desk-campaign.json"
# Not "zip", which Safari would unpack.
EXTENSION = "babylon"


def file_name(campaign: Campaign) -> str:
    trip = campaign.trip
    # Translators: a file's name. Home is the computer that keeps the campaign between games.
    name = _("%(campaign)s, to the hall, %(date)s") if trip.is_home else _("%(campaign)s, to home, %(date)s")
    return name % {"campaign": campaign, "date": timezone.localdate(trip.moved_at, campaign.zone)}


def write_file(campaign: Campaign, to: Path, report: Report) -> None:
    """For a read-only campaign, so nothing changes meanwhile, and it can be written again at any time."""
    with environment.data_folder().scratch() as scratch:
        with tables.open_sqlite_file(scratch / archive.DATABASE) as database:
            tables.create_tables(database, connections["default"])
            with transaction.atomic(database.alias):
                _copy_campaign(campaign, database, report)
                _require_unmoved(campaign)
        report(_("Packing the file…"), None)
        archive.pack(scratch / archive.DATABASE, "", to, name=MANIFEST)


def _copy_campaign(campaign: Campaign, database: Database, report: Report) -> None:
    counter = RowCounter(campaign_rows.count_copied(campaign.pk), report)
    for model in campaign_rows.copied_models():
        rows = tables.read_rows(campaign_rows.rows_of(campaign.pk, model))
        tables.insert_rows(model, counter.counting(rows), database)
    for model in campaign_rows.REMADE:
        tables.insert_rows(model, tables.read_rows(campaign_rows.rows_of(campaign.pk, model)), database)
    # Also of those who came to the hall, and have been deleted there.
    subjects = [*map(withdrawals.player_subject, campaign.players.all()), *campaign.trip.players]
    tables.insert_rows(Withdrawal, tables.read_rows(withdrawn.erasures(subjects)), database)

    # Home's administrators run every campaign, so in the hall they are GMs.
    administrators = crew.administrators() if campaign.trip.is_home else {}
    people = crew.named_in(campaign.pk) | administrators
    User.objects.using(database.alias).bulk_create(crew.name_only(each, pk) for pk, each in people.items())
    for pk in administrators:
        members = Member.objects.using(database.alias)
        members.update_or_create(campaign_id=campaign.pk, user_id=pk, defaults={"role": CrewRole.GM})


def _require_unmoved(campaign: Campaign) -> None:
    now = Campaign.objects.filter(pk=campaign.pk).first()
    if not (now and now.is_read_only and moves.version(now) == moves.version(campaign)):
        raise RefusedError(_("The campaign was taken back meanwhile, so no file was made."))
