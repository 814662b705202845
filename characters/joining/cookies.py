"""A browser remembers the applications that it sent, so that the join link leads back to them."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from characters.models import Application, Campaign

PREFIX = "application_"
# That of every join link, so that a new link finds them too.
PATH = "/apply/"
REMEMBERED_FOR = timedelta(days=180)


def remembered(request: HttpRequest, campaign: Campaign) -> list[Application]:
    tokens = [value for name, value in request.COOKIES.items() if name.startswith(PREFIX)]
    return list(campaign.applications.filter(token__in=tokens))


def remember(request: HttpRequest, response: HttpResponse, application: Application) -> None:
    name, secure = f"{PREFIX}{application.pk}", request.is_secure()
    response.set_cookie(
        name, application.token, REMEMBERED_FOR, path=PATH, secure=secure, httponly=True, samesite="Lax"
    )


def forget(response: HttpResponse, application: Application) -> None:
    response.delete_cookie(f"{PREFIX}{application.pk}", PATH, samesite="Lax")
