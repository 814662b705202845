"""What every tap has in common."""

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.common import form_keys
from resolution.actions.fields import KeyField
from resolution.engine.replay.timeline import Timeline
from resolution.journal import journal

REFUSED = 409
INVALID = 422
NOT_SEEN = 204
# These say when a tap counts, and not what it does. The page may change them as it sends the tap again.
ABOUT_TIMING = ("if_seen", "seen", "previewed", "reopen")


def key(request: HttpRequest) -> str:
    """The tap's key with a digest of its values, so that the journal refuses it with other values."""
    try:
        own = KeyField().clean(request.POST.get("key"))
    except ValidationError:
        raise BadRequest("A tap needs a key.") from None
    return journal.key_with_digest(own, form_keys.post_digest(request, ABOUT_TIMING))


def checks_for_missing_tap(request: HttpRequest, timeline: Timeline, key: str) -> bool:
    """Whether the request only asks if an old tap arrived, and the tap did not arrive.

    A page checks this before it asks the GM whether to send the tap now.
    """
    return "if_seen" in request.POST and not timeline.entries_of_tap(key)


def reply(request: HttpRequest, words: str, status: int = 200) -> HttpResponse:
    """The answer to a tap by a player, a Medic or the Door."""
    context = {"words": words, "refused": status != 200}
    return render(request, "pages/phone/reply.html", context, status=status)
