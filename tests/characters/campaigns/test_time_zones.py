from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from characters.models import Campaign
from characters.models.campaign import time_zones
from tests.support.factories import CampaignFactory


def test_only_zones_that_every_computer_has_are_offered():
    names = dict(time_zones()).keys()
    # Some browsers still report the old name of a city.
    assert names >= {"UTC", "Europe/London", "Asia/Calcutta"}
    assert names.isdisjoint({"localtime", "Factory", "posixrules"})


def test_a_stored_zone_that_is_no_longer_offered_is_replaced(db, settings):
    settings.LOCAL_TIME_ZONE = "Australia/Melbourne"
    for zone in ("localtime", "Factory", "Europe/Oslo"):
        CampaignFactory(time_zone=zone)
    migration = import_module("characters.migrations.0005_portable_time_zones")
    migration.replace_zones(apps, SimpleNamespace(connection=connection))
    zones = Campaign.objects.order_by("pk").values_list("time_zone", flat=True)
    assert list(zones) == ["Australia/Melbourne", "UTC", "Europe/Oslo"]
