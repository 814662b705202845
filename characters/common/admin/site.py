from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from characters.accounts import access
from characters.accounts.audiences import Who, allow


class DeskSite(AdminSite):
    site_header = site_title = "Babylon Desk"
    final_catch_all_view = False

    def has_permission(self, request: HttpRequest) -> bool:
        """Any GM may use the admin. Their campaigns decide what they see, and `is_staff` is ignored."""
        return access.gm(request).is_active

    def get_urls(self) -> list[URLPattern | URLResolver]:
        # The other views, such as autocomplete and the object shortcut, are not limited to one campaign.
        urls: list[URLPattern | URLResolver] = [path("login/", _redirect_to_sign_in, name="login")]
        for url in super().get_urls():
            if isinstance(url, URLResolver):
                urls.append(url)
            elif url.name in ("index", "jsi18n"):
                allow(Who.ACCOUNT)(url.callback)
                urls.append(url)
        return urls

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        """Our navigation takes the place of the list of apps and of recent actions."""
        return {"campaign": getattr(request, "campaign", None)}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = {"campaigns": access.campaigns(request), **(extra_context or {})}
        return TemplateResponse(request, "admin/index.html", context)


@allow(Who.ANYONE)
def _redirect_to_sign_in(request: HttpRequest) -> HttpResponse:
    return redirect_to_login(request.GET.get(REDIRECT_FIELD_NAME, "/"))
