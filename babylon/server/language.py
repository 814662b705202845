"""The page on which anyone chooses a language for their browser, in place of the one that it asks for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods
from django.views.i18n import set_language

from babylon.server.middleware import leave_unmarked
from characters.accounts.audiences import Who, allow


# Like ANYONE, it needs no sign-in. Unlike it, a phone can reach it with --players-over-http.
@allow(Who.GUEST)
@require_http_methods(["GET", "POST"])
def choose(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        leave_unmarked(request)
        return set_language(request)
    # `set_language` checks it. It is not in the link's query, because an address may hold a secret.
    back = request.headers.get("Referer", "/")
    return render(request, "server/language.html", {"languages": settings.LANGUAGES, "back": back})
