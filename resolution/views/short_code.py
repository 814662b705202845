from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.accounts.audiences import Who, allow
from characters.players import cookies
from resolution import short_codes
from resolution.views.taps import INVALID

THROTTLED = 429


@allow(Who.GUEST)
@require_http_methods(["GET", "POST"])
@never_cache
def enter(request: HttpRequest) -> HttpResponse:
    form = short_codes.CodeForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "door/code.html", {"form": form}, status=INVALID if form.is_bound else None)
    try:
        found = short_codes.look_up(form.cleaned_data["code"], request.META.get("REMOTE_ADDR", ""))
    except short_codes.TooManyGuessesError:
        form.add_error("code", _("Too many wrong codes have been tried. Wait a minute, or scan the QR code."))
        response = render(request, "door/code.html", {"form": form}, status=THROTTLED)
        response["Retry-After"] = short_codes.WINDOW.seconds
        return response
    if not found:
        form.add_error("code", _("That code doesn’t work. Check it, and that the session has started."))
        return render(request, "door/code.html", {"form": form}, status=INVALID)
    return cookies.redirect_to_sheet(request, *found)
