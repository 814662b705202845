from datetime import timedelta
from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.accounts import authentication
from characters.accounts.audiences import Who, allow
from resolution.models import Presence
from resolution.pages.desk.context import Desk

# A page reports every ten seconds.
MISSED_AFTER = timedelta(seconds=30)
FORGOTTEN_AFTER = timedelta(hours=2)


@allow(Who.CREW)
@require_POST
def report(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Notes that this device is in contact, and lists those that are not."""
    desk = Desk.from_request(request, campaign_id)
    if not desk.running:
        return HttpResponse()
    sign_in = sha256(str(request.session.session_key).encode()).hexdigest()[:16]
    Presence.objects.update_or_create(
        session=desk.session,
        sign_in=sign_in,
        defaults={"user": desk.user, "device": authentication.device_name(request), "heard_at": desk.now},
    )
    lately = (desk.now - FORGOTTEN_AFTER, desk.now - MISSED_AFTER)
    missed = Presence.objects.filter(session=desk.session, heard_at__range=lately).select_related("user")
    return render(request, "pages/desk/out_of_contact.html", {"missed": missed})
