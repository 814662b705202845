"""Keeps the cookies of https and of plain http apart. Browsers share cookies between a host's ports."""

from http.cookies import SimpleCookie
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase, parse_cookie

from babylon.server.https import peers
from babylon.server.middleware import View
from resolution.live.exchange import Message, Send

# In a session's data, this means that its cookie has only ever been Secure.
MADE_OVER_HTTPS = "made_over_https"
# Plain http may not replace a Secure cookie. With the same names, a phone that had used https
# could not then use --players-over-http.
PLAIN_PREFIX = "plain-"


def secure_over_https(get_response: View) -> View:
    """Middleware. Django's own settings would also mark the cookies of the laptop's plain loopback."""
    if not settings.HTTPS_PORT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def end_plain_sessions(get_response: View) -> View:
    """Middleware. A sign-in made over plain http may have been read, so it works only on loopback."""
    if not settings.HTTPS_PORT:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if peers.is_loopback(request.META.get("REMOTE_ADDR", "")):
            return get_response(request)
        session = request.session
        if session.keys() and MADE_OVER_HTTPS not in session:
            session.flush()
        response = get_response(request)
        if request.is_secure() and session.modified and session.keys():
            session[MADE_OVER_HTTPS] = True
        return response

    return middleware


def without_cookie_prefix(scope: Any) -> Any:
    """Restores the cookies' usual names. It drops any sign-in, so that nobody is a GM over plain http."""
    sent = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    # Those with the prefix come last, and so win over any from before the desk had https.
    names = sorted(sent, key=lambda name: name.startswith(PLAIN_PREFIX))
    renamed = {name.removeprefix(PLAIN_PREFIX): sent[name] for name in names}
    # Quoted again, or a value could hold a semicolon and a second cookie.
    line = "; ".join(
        f"{name}={SimpleCookie().value_encode(value)[1]}"
        for name, value in renamed.items()
        if name.strip() not in ("", settings.SESSION_COOKIE_NAME)
    )
    others = [header for header in scope["headers"] if header[0] != b"cookie"]
    return {**scope, "headers": [*others, (b"cookie", line.encode("latin-1"))]}


def with_cookie_prefix(send: Send) -> Send:
    async def renaming(message: Message) -> None:
        if message["type"] == "http.response.start":
            sent = message.get("headers", ())
            cookies = [(name, value.lstrip()) for name, value in sent if name.lower() == b"set-cookie"]
            headers = [
                *(header for header in sent if header[0].lower() != b"set-cookie"),
                *((name, PLAIN_PREFIX.encode() + value) for name, value in cookies),
                # A deletion is also for a cookie from before the desk had https.
                *((name, value) for name, value in cookies if b"Max-Age=0" in value),
            ]
            message = {**message, "headers": headers}
        await send(message)

    return renaming
