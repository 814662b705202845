"""The page that a QR code opens. It explains the browser's warning, and then leads to https."""

import secrets
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.safestring import SafeString, mark_safe

from babylon.installation import certificate

# A word of the User-Agent, and the browser that it means. The order matters: nearly all also say "Safari".
BROWSERS = (
    ("Edg", "edge"),
    ("FxiOS", "firefox-ios"),
    ("Firefox", "firefox"),
    ("SamsungBrowser", "other"),
    ("CriOS", "chrome"),
    ("Chrome", "chrome"),
    ("Mac OS X", "safari"),
)
# What --players-over-http opens. The page needs it for codes that were printed without that option, because
# the server never sees their path. A test checks it against the views' audiences.
PLAIN_PATHS = r"^/(p|wall|code|apply|application|reached|language|api|c/[^/]+/phone)/"


def page(request: HttpRequest, origin: str = "") -> HttpResponse:
    """Its link leads to `origin`. With no origin it redirects at once. Its styles and script are inline."""
    nonce = secrets.token_urlsafe(16)
    context = {
        "origin": origin,
        "plain_paths": PLAIN_PATHS if settings.PLAYERS_OVER_HTTP else "",
        "host": _host(request),
        "browser": _browser_name(request.headers.get("User-Agent", "")),
        "refused": request.method not in ("GET", "HEAD"),
        "probe": origin + static("icon.svg"),
        "nonce": nonce,
        "styles": _inline("css/colours.css", "css/first-step.css"),
        "script": _inline("js/first-step.js"),
    }
    policy = (
        # A policy can't name an IPv6 address, so it allows any host on that port.
        f"default-src 'none'; connect-src https://*:{settings.HTTPS_PORT or 443}; img-src data:; "
        f"script-src 'nonce-{nonce}'; style-src 'nonce-{nonce}'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return HttpResponse(render_to_string("server/https/first_step.html", context), headers=headers)


def https_origin(request: HttpRequest) -> str:
    return f"https://{_host(request)}:{settings.HTTPS_PORT}"


def _browser_name(user_agent: str) -> str:
    return next((name for word, name in BROWSERS if word in user_agent), "other")


def _host(request: HttpRequest) -> str:
    """The name by which this phone found the desk."""
    return split_domain_port(request.headers.get("Host", ""))[0] or certificate.NAME


def _inline(*names: str) -> SafeString:
    return mark_safe("".join(Path(settings.ASSETS_DIR, "static", name).read_text("utf-8") for name in names))
