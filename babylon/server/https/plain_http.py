"""What the plain port serves to the network. It wraps everything else, static files and streams included."""

from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.utils.translation import gettext as _

from babylon.server.https import cookies, first_step, peers
from characters.accounts import audiences
from characters.accounts.audiences import Who
from characters.common import links
from resolution.live.exchange import Application, Receive, Send


def restrict_plain_http(application: Application) -> Application:
    async def guard(scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["scheme"] == "https" or _from_this_computer(scope):
            await application(scope, receive, send)
        elif _is_allowed(scope["path"]):
            await application(cookies.without_cookie_prefix(scope), receive, cookies.with_cookie_prefix(send))
        else:
            await _send(_refusal(ASGIRequest(scope, BytesIO())), send)

    return guard


def _from_this_computer(scope: Any) -> bool:
    """Decided by the socket's peer. A header can turn True into False, but never the reverse."""
    if not (scope.get("client") and peers.is_loopback(scope["client"][0])):
        return False
    # A plain proxy on this computer brings the network's requests for the public address.
    public = urlsplit(settings.PHONE_ADDRESS)
    host = dict(scope["headers"]).get(b"host", b"").decode("latin-1").lower()
    return not public.hostname or public.hostname in links.THIS_MACHINE or host != public.netloc


def _is_allowed(path: str) -> bool:
    is_static = path.startswith(str(settings.STATIC_URL))
    return settings.PLAYERS_OVER_HTTP if is_static else links.may_use_plain_http(path)


def _refusal(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        if Who.PROP in audiences.for_path(request.path):
            return _api_error(request)
        response = first_step.page(request, first_step.https_origin(request))
    # A page that is still open over plain http reloads on a 403, and so comes to the first step.
    if request.method not in ("GET", "HEAD") or "HX-Request" in request.headers:
        response.status_code = 403
    return response


def _api_error(request: HttpRequest) -> HttpResponse:
    message = _(
        "Use %(address)s, and trust the certificate from Settings, Props. "
        "If you sent a token here, others could read it: revoke it, and make another."
    ) % {"address": first_step.https_origin(request) + request.path}
    return JsonResponse({"code": "https_required", "message": message}, status=403)


async def _send(response: HttpResponse, send: Send) -> None:
    response["Content-Length"] = len(response.content)
    headers = [(name.lower().encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
