"""Keeps a restore from unlocking a campaign that is in the hall. Home would then refuse the night's play."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connections

from babylon.backups import tables
from characters.models import Campaign, Trip

AWAY = Trip.objects.filter(stage=Trip.Stage.AWAY).select_related("campaign")


@contextmanager
def kept(away: Iterable[Trip]) -> Iterator[None]:
    """`away` was read before the restore. Within the block, no restored campaign is read-only."""
    trips = {trip.campaign.public_id: trip for trip in Trip.objects.select_related("campaign")}
    for trip in away:
        restored = trips.get(trip.campaign.public_id)
        if not restored or (restored.is_home and restored.left_at < trip.left_at):
            trips[trip.campaign.public_id] = trip
    Trip.objects.all().delete()
    yield
    for campaign in Campaign.objects.filter(public_id__in=trips):
        trip = trips[campaign.public_id]
        trip.pk, trip.campaign = None, campaign
        trip.save()
        if trip.is_home:
            tables.skip_ids(connections["default"], trip.last_id + Trip.RESERVED_IDS)
