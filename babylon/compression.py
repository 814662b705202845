from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# A compressed page's size can give away a secret that is on it beside an attacker's text. These pages hold no
# link, code or token that lets anyone in, and Django masks the CSRF token afresh for each reply.
ROUTES = frozenset(
    [
        "desk",
        "alerts",
        "panel",
        "action",
        "amend",
        "strike",
        "undo",
        "spend-merit",
        "fights",
        "fight",
        "forecast",
        "medlab",
        "crew-action",
        "log",
        "session-log",
        "rules",
        "door",
        "tonight",
        "holders",
        "from-paper",
        "recap",
        "players-recap",
        "phone",
        "phone-item",
        "phone-messages",
        "phone-log",
    ]
)


class CompressPlay(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.resolver_match and request.resolver_match.view_name in ROUTES:
            return super().process_response(request, response)
        return response
