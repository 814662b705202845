"""Keeps a restore from unlocking a campaign that was handed over. Two copies would be writable."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import connections

from babylon.backups import tables
from characters.models import Campaign, Trip

READ_ONLY = Trip.objects.filter(stage__in=Trip.READ_ONLY).select_related("campaign")


@contextmanager
def kept(current: Iterable[Trip]) -> Iterator[None]:
    """`current` was read before the restore. Within the block, no restored campaign is read-only."""
    trips = {trip.campaign.public_id: trip for trip in Trip.objects.select_related("campaign")}
    for trip in current:
        if later := _later(trip, trips.get(trip.campaign.public_id)):
            trips[trip.campaign.public_id] = later
    Trip.objects.all().delete()
    yield
    for campaign in Campaign.objects.filter(public_id__in=trips):
        trip = trips[campaign.public_id]
        trip.pk, trip.campaign = None, campaign
        trip.save()
        if trip.is_home:
            tables.skip_ids(connections["default"], trip.last_id + Trip.RESERVED_IDS)


def _later(current: Trip, restored: Trip | None) -> Trip | None:
    if current.is_home:
        return current if not restored or restored.left_at < current.left_at else restored
    if restored and not restored.is_home and restored.left_at <= current.left_at:
        # It keeps its own key, so that home can't take an earlier month's rows for this one's.
        restored.stage, restored.moved_at, restored.moved_by = (
            current.stage,
            current.moved_at,
            current.moved_by,
        )
    return restored
