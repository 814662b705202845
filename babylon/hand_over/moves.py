"""The steps of a trip that need no file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connections, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock

from babylon.backups import tables
from babylon.hand_over import campaign_rows
from babylon.installation import environment
from characters import play
from characters.common.refusals import RefusedError
from characters.models import Campaign, Trip
from characters.players import erasure
from resolution import live

Stage = Trip.Stage


def one_at_a_time() -> FileLock:
    """Every move holds it. Take it before any transaction."""
    return environment.data_folder().lock("hand-over")


@contextmanager
def moving(campaign: Campaign) -> Iterator[None]:
    """A transaction that waits for the edits and taps that are under way, and then tells open pages."""
    with transaction.atomic():
        campaign.lock(even_if_read_only=True)
        list(campaign.sessions.select_for_update().values_list("pk"))
        yield
        live.announce([live.desk(campaign.pk), live.phones(campaign.pk), live.wall(campaign.pk)])


def version(campaign: Campaign) -> str:
    return campaign.trip.version if campaign.last_trip else ""


def _require_version(campaign: Campaign, seen: str | None) -> None:
    """`seen` is the version that the user's page showed."""
    if seen not in (None, version(campaign)):
        raise RefusedError(_("The campaign has moved since you opened that page, so nothing was done."))


def hand_over(campaign: Campaign, by: User | None, seen: str | None = None) -> None:
    """Make it read-only, as it leaves for the hall or for home. A second press by one GM does nothing."""
    with one_at_a_time(), moving(campaign):
        if campaign.is_read_only and (not by or campaign.trip.moved_by == by.username):
            return
        _require_version(campaign, seen)
        if not campaign.last_trip or campaign.trip.stage in (Stage.BACK, Stage.TAKEN_BACK):
            _leave_home(campaign, by)
        elif campaign.trip.stage == Stage.IN_HALL:
            set_stage(campaign.trip, Stage.SENT_HOME, by)


def _leave_home(campaign: Campaign, by: User | None) -> None:
    last_id = tables.reserve_ids(connections["default"], Trip.RESERVED_IDS)
    Trip.objects.filter(campaign=campaign).delete()
    trip = Trip(campaign=campaign, last_id=last_id, home_address=settings.PHONE_ADDRESS)
    set_stage(trip, Stage.AWAY, by)


def take_back(campaign: Campaign, by: User, seen: str) -> None:
    """Unlock it as it left, without the other side."""
    with one_at_a_time(), moving(campaign):
        if campaign.is_read_only:
            _require_version(campaign, seen)
            set_stage(campaign.trip, Stage.TAKEN_BACK if campaign.trip.is_home else Stage.IN_HALL, by)


def make_home(campaign: Campaign, seen: str) -> None:
    """For a laptop whose home is gone."""
    with one_at_a_time(), moving(campaign):
        if campaign.last_trip and campaign.trip.stage == Stage.IN_HALL:
            _require_version(campaign, seen)
            campaign.trip.delete()


def delete_copy(campaign: Campaign, seen: str) -> None:
    # After a double press it has gone already.
    with suppress(Campaign.DoesNotExist), one_at_a_time(), moving(campaign):
        _require_version(campaign, seen)
        if not (campaign.last_trip and campaign.trip.stage == Stage.SENT_HOME):
            raise RefusedError(_("Only a copy that has been sent home can be deleted here."))
        close_pages(campaign)
        erasure.forget_edits_of(campaign.players.all())
        campaign_rows.delete_alone(campaign.pk, campaign_rows.paths_to_campaign())


def set_stage(trip: Trip, stage: Stage, by: User | None) -> None:
    trip.stage, trip.moved_at, trip.moved_by = stage, timezone.now(), by.username if by else ""
    trip.save()
    transaction.on_commit(environment.data_folder().mark_changed)


def close_pages(campaign: Campaign) -> None:
    """Those that still have access connect again, and hear of the characters that they now have."""
    play.live_pages.disconnect(campaign)
    for player in campaign.players.all():
        play.live_pages.disconnect(player)
    for user in User.objects.filter(memberships__campaign=campaign):
        play.live_pages.disconnect(user)
