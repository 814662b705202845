"""What every tap has in common."""

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest

from resolution.actions.fields import KeyField
from resolution.rules.replay import Timeline

REFUSED = 409
INVALID = 422
NOT_SEEN = 204


def key(request: HttpRequest) -> str:
    try:
        return str(KeyField().clean(request.POST.get("key")))
    except ValidationError:
        raise BadRequest("A tap needs a key.") from None


def only_asking(request: HttpRequest, timeline: Timeline, key: str) -> bool:
    """Whether the request only asks if an old tap arrived, and the tap did not arrive.

    A page checks this before it asks the GM whether to send the tap now.
    """
    return "if_seen" in request.POST and not timeline.made_by(key)
