"""Replaces `django.contrib.admin` in INSTALLED_APPS."""

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import SimpleAdminConfig


class AdminConfig(SimpleAdminConfig):
    """Skips autodiscovery, which would register other apps' models. Those are not scoped to a campaign."""

    default_site = "characters.admin_site.desk_site"


def desk_site() -> AdminSite:
    # Models can't be imported while the apps are still loading.
    from characters.admin import site

    return site
