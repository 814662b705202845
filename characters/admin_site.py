"""Stands in INSTALLED_APPS for `django.contrib.admin`."""

from django.contrib.admin import AdminSite
from django.contrib.admin.apps import SimpleAdminConfig


class AdminConfig(SimpleAdminConfig):
    """Without autodiscovery, which would add other apps' models, none of them scoped to a campaign."""

    default_site = "characters.admin_site.desk_site"


def desk_site() -> AdminSite:
    # Models can't be imported while the apps are still loading.
    from characters.admin import site

    return site
