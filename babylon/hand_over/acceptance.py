"""Whether a file may replace what this computer has. Each refusal is a `RefusedError`."""

from django.utils.translation import gettext as _

from babylon.hand_over.unpacking import IncomingCopy
from characters.common.refusals import RefusedError
from characters.models import Campaign, Trip

Stage = Trip.Stage


def choose(copies: list[IncomingCopy], only: Campaign | None) -> IncomingCopy:
    if not copies:
        raise RefusedError(_("That backup holds no campaign that was taken to the hall."))
    if only:
        copies = [copy for copy in copies if copy.trip.campaign.public_id == only.public_id]
        if not copies:
            raise RefusedError(_("That file holds another campaign."))
    awaited = Trip.objects.filter(stage=Stage.AWAY).values_list("key", flat=True)
    wanted = [copy for copy in copies if copy.trip.key in awaited]
    if len(wanted) > 1:
        raise RefusedError(_("That backup holds several campaigns from here. Bring each home on its own."))
    return (wanted or copies)[0]


def is_repeat(copy: IncomingCopy, trip: Trip | None) -> bool:
    if not (trip and trip.key == copy.trip.key):
        return False
    if copy.trip.is_home:
        return trip.stage == Stage.IN_HALL
    return trip.stage == Stage.BACK and trip.copied_at == copy.made_at


def require_replaceable(copy: IncomingCopy, campaign: Campaign) -> None:
    trip, name = campaign.last_trip, {"name": campaign}
    if trip and trip.is_home and trip.key == copy.trip.key:
        raise RefusedError(_("That file was made here, for the hall. Open it on the laptop."))
    if not trip or trip.is_home:
        why = _("This computer has its own %(name)s, which didn’t come by a hand-over. Delete that first.")
        raise RefusedError(why % name)
    if trip.key == copy.trip.key or copy.trip.left_at < trip.left_at:
        raise RefusedError(_("That file is out of date: this computer has a later copy of %(name)s.") % name)
    if trip.stage == Stage.IN_HALL:
        why = _("%(name)s is still here from an earlier game. Send it home first, so that nothing is lost.")
        raise RefusedError(why % name)


def waiting_home(copy: IncomingCopy, campaign: Campaign | None) -> Campaign:
    name = {"name": copy.trip.campaign}
    trip = campaign.last_trip if campaign else None
    if not (trip and trip.is_home):
        raise RefusedError(_("That file is for the home of %(name)s, which didn’t leave from here.") % name)
    if trip.key != copy.trip.key:
        raise RefusedError(_("That file is out of date: it is from another trip to the hall."))
    if trip.stage != Stage.AWAY:
        why = _(
            "That file is too late: %(name)s has been back since %(day)s, and may have been changed. "
            "The laptop’s copy can still be read and exported there."
        )
        raise RefusedError(why % {**name, "day": trip.in_words(trip.moved_at)})
    return trip.campaign
