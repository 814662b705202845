from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from babylon.installation import certificate, environment
from babylon.server.https import first_step
from characters.accounts.audiences import Who, allow


@allow(Who.ANYONE)
@require_safe
def skip_first_step(request: HttpRequest) -> HttpResponse:
    """A QR code's link, opened on the laptop or over https, where there is no warning to explain."""
    return first_step.page(request)


@allow(Who.ANYONE)
@require_safe
def download_certificate(request: HttpRequest) -> HttpResponse:
    """Not a secret: every https connection is shown it."""
    pem = certificate.public_pem(environment.data_folder()) if settings.HTTPS_PORT else None
    if not pem:
        raise Http404
    disposition = content_disposition_header(as_attachment=True, filename="babylon-desk.pem")
    return HttpResponse(pem, "application/x-pem-file", headers={"Content-Disposition": str(disposition)})


def template_context(request: HttpRequest) -> dict[str, bool]:
    """For the pages that explain the browser's warning about the certificate."""
    own_certificate = bool(settings.HTTPS_PORT)
    return {
        "own_certificate": own_certificate,
        "players_are_warned": own_certificate and not settings.PLAYERS_OVER_HTTP,
    }
