"""Putting an incoming copy's rows in place of this computer's. Call it within one transaction."""

import secrets
from contextlib import closing
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connections
from django.db.models import F, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from babylon.backups import tables
from babylon.backups.tables import Row
from babylon.hand_over import campaign_rows, crew, ids, renumbering
from babylon.hand_over.campaign_rows import INCOMING
from babylon.hand_over.progress import Report, RowCounter
from babylon.hand_over.unpacking import DamagedFileError, IncomingCopy
from characters.common.refusals import RefusedError
from characters.models import Campaign
from characters.sheets import history
from resolution.journal import storage
from resolution.models import Entry

CLOCK_ERROR = timedelta(minutes=5)


def delete_copied_rows(campaign: Campaign) -> None:
    campaign_rows.delete_alone(campaign.pk, [*campaign_rows.SHORT_LIVED, *campaign_rows.copied_models()])


def insert(copy: IncomingCopy, new_id: ids.NewIds, users: crew.UserIds, report: Report) -> Campaign:
    counter = RowCounter(campaign_rows.count_copied(copy.campaign_id, INCOMING), report)
    for model in campaign_rows.copied_models():
        with closing(tables.read_rows(copy.rows(model))) as stored:
            rows = (renumbering.renumbered_row(model, row, new_id) for row in counter.counting(stored))
            own = (_with_own_users(model, row, users) for row in rows)
            tables.insert_rows(model, own, connections["default"])
    campaign = Campaign.objects.get(pk=new_id(copy.campaign_id))
    _check(campaign, counter.done)
    # Every process holds timelines under this number, and must read them again.
    campaign.sessions.update(cache_version=secrets.randbelow(2**30))
    if new_id.change_any:
        history.renew_records(campaign)
    return campaign


def _with_own_users(model: type[Model], row: Row, users: crew.UserIds) -> Row:
    keys = (key.attname for key, target in campaign_rows.foreign_keys(model) if target is User)
    return row | {name: users[row[name]] for name in keys if row[name] is not None}


def _check(campaign: Campaign, inserted: int) -> None:
    """Refuse whatever could reach, or break, another campaign."""
    campaign.clean_fields(exclude=["import_answers"])
    others = Campaign.objects.exclude(pk=campaign.pk).exclude(join_token="")
    if (
        campaign_rows.count_copied(campaign.pk) != inserted
        or campaign_rows.refers_outside(campaign.pk)
        or others.filter(join_token=campaign.join_token).exists()
    ):
        raise DamagedFileError
    storage.check_sessions(campaign.sessions.all())
    # The time of play never goes back, and all campaigns share it.
    latest = Entry.objects.filter(
        session__campaign=campaign, session__ended_at=None, number=F("session__revision")
    )
    if latest.filter(at__gt=timezone.now() + CLOCK_ERROR).exists():
        raise RefusedError(
            _("Its running session is ahead of this computer’s clock. Check the clocks, or end it first.")
        )
