"""Putting an incoming copy's rows in place of this computer's. Call it within one transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import connections
from django.db.models import F, Model
from django.utils import timezone
from django.utils.translation import gettext as _

from babylon.backups import tables
from babylon.backups.tables import Row
from babylon.hand_over import campaign_rows, crew, ids
from babylon.hand_over.progress import Report, RowCounter
from babylon.hand_over.unpacking import DamagedFileError, IncomingCopy
from characters.accounts import withdrawals
from characters.common.refusals import RefusedError
from characters.models import Campaign, DoorCode, LastImport, Phone, Revocation, ShownLink, Withdrawal
from characters.sheets import history
from resolution.journal.renumbering import NewId
from resolution.models import Entry, Presence

CLOCK_ERROR = timedelta(minutes=5)


def delete_copied_rows(campaign: Campaign) -> None:
    campaign_rows.delete_alone(campaign.pk, [Presence, *campaign_rows.copied_models()])


def insert(copy: IncomingCopy, new_id: NewId, users: crew.UserIds, report: Report) -> Campaign:
    counter = RowCounter(campaign_rows.count_copied(copy.campaign_id, tables.ALIAS), report)
    for model in campaign_rows.copied_models():
        rows = counter.counting(tables.read_rows(copy.rows(model)))
        own = (_with_own_users(model, ids.renumbered_row(model, row, new_id), users) for row in rows)
        tables.insert_rows(model, own, connections["default"])
    campaign = Campaign.objects.get(pk=new_id(copy.campaign_id))
    _check(campaign, counter.done)
    # Every process holds timelines under this number, and must read them again.
    campaign.sessions.update(erasures=secrets.randbelow(2**30))
    if new_id is not ids.unchanged:
        # Both hold digests of the old ids.
        history.renew_records(campaign)
        LastImport.objects.filter(campaign=campaign).delete()
    _add_erasures(campaign, new_id)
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
    # The time of play never goes back, and all campaigns share it.
    latest = Entry.objects.filter(
        session__campaign=campaign, session__ended_at=None, number=F("session__revision")
    )
    if latest.filter(at__gt=timezone.now() + CLOCK_ERROR).exists():
        raise RefusedError(
            _("Its running session is ahead of this computer’s clock. Check the clocks, or end it first.")
        )


def _add_erasures(campaign: Campaign, new_id: NewId) -> None:
    """So that no older backup here can bring back a player who was erased on the other side."""
    subjects = [withdrawals.player_subject(player) for player in campaign.players.all()]
    kind = Withdrawal.Kind.ERASURE
    for each in Withdrawal.objects.using(tables.ALIAS).filter(kind=kind, subject__in=subjects):
        edited, kept = each.details["edited_notes"], each.details["kept"]
        details = {"edited_notes": [new_id(int(pk)) for pk in edited], "kept": list(map(str, kept))}
        own = {"kind": kind, "subject": each.subject, "details": details}
        Withdrawal.objects.get_or_create(key=each.key, defaults=own)


@contextmanager
def withdrawing_replaced_links(campaign: Campaign) -> Iterator[None]:
    """Around the replacement. What the other side has revoked stops working here too, phones included."""
    links, players = _secrets(campaign), set(campaign.players.values_list("pk", "token"))
    yield
    now = Campaign.objects.get(public_id=campaign.public_id)
    shut_out = [pk for pk, _token in players.difference(now.players.values_list("pk", "token"))]
    withdrawals.delete_and_record(Phone.objects.filter(player__in=shut_out))
    for model in (DoorCode, Revocation):
        model.objects.filter(player__in=shut_out).delete()
    replaced = links - _secrets(now)
    withdrawals.record_secrets(replaced)
    ShownLink.objects.filter(member__campaign=now, token__in=replaced).delete()


def shown_links(campaign: Campaign) -> list[str]:
    """Whoever has the file has seen these, and removing them from the crew replaces them."""
    players = campaign.players.values_list("token", flat=True)
    return [*filter(None, (campaign.wall_token, campaign.join_token)), *players]


def _secrets(campaign: Campaign) -> set[str]:
    applications = campaign.applications.values_list("token", flat=True)
    return {*shown_links(campaign), *applications, *campaign.props.values_list("token_hash", flat=True)}
