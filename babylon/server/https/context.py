from django.conf import settings
from django.http import HttpRequest


def template_context(request: HttpRequest) -> dict[str, bool]:
    """For the pages that explain the browser's warning about the certificate."""
    own_certificate = bool(settings.HTTPS_PORT)
    return {
        "own_certificate": own_certificate,
        "players_are_warned": own_certificate and not settings.PLAYERS_OVER_HTTP,
    }
