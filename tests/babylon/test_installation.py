"""Backing up and restoring, on whichever database the tests use."""

import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from django.conf import settings as real_settings
from django.contrib.auth.models import User
from django.core import serializers
from django.db import OperationalError
from django.urls import reverse

from babylon import installation
from babylon.backups import archive
from babylon.problems import Problem
from characters.models import Campaign, Character
from tests.support.clients import signed_in
from tests.support.factories import CampaignFactory, CharacterFactory, MeritFactory, WeaponFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def restore(file):
    with file.open("rb") as opened, archive.unpacked(opened) as backup:
        installation.check(backup)
        installation.restore(backup)


def tamper(file, sql):
    with file.open("rb") as opened, archive.unpacked(opened) as backup:
        with closing(sqlite3.connect(backup.database)) as database:
            database.executescript(sql)
        archive.pack(backup.database, real_settings.SECRET_KEY, changed := file.with_name("changed.zip"))
    return changed


def everything():
    models = (User, *Campaign._meta.app_config.get_models())
    return [serializers.serialize("python", model.objects.order_by("pk")) for model in models]


def test_a_restore_brings_back_exactly_what_was_there(gm, campaign, file):
    weapon, merit = WeaponFactory(campaign=campaign), MeritFactory(campaign=campaign)
    CharacterFactory(
        campaign=campaign, name="ليلى 🚀 100%s", skills={"Melee": 2}, weapons=[weapon], merits=[merit]
    )
    before = everything()
    installation.back_up(file)
    Character.objects.update(name="Changed")
    CampaignFactory()
    restore(file)
    assert everything() == before


def test_a_deleted_characters_id_is_not_given_out_again(campaign, file):
    gone = CharacterFactory(campaign=campaign).pk
    Character.objects.all().delete()
    installation.back_up(file)
    restore(file)
    assert CharacterFactory(campaign=campaign).pk > gone


def test_sign_ins_survive_a_move_to_another_secret_key_but_stale_ones_stay_out(gm, colleague, file, settings):
    current, stale = signed_in(gm), signed_in(colleague)
    colleague.set_password("changed since")
    colleague.save()
    installation.back_up(file)
    settings.SECRET_KEY = "the spare laptop's"
    restore(file)
    assert current.get(reverse("campaigns")).status_code == 200
    assert stale.get(reverse("campaigns")).status_code == 302


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("INSERT INTO django_migrations VALUES (999, 'characters', '9999_next', '2030-01-01')", "newer"),
        ("DELETE FROM django_migrations", "damaged"),
        ("DELETE FROM characters_campaign", "damaged"),
        ("DROP TABLE characters_weapon", "damaged"),
    ],
)
def test_unsound_tables_are_refused_with_nothing_changed(gm, file, sql, message):
    installation.back_up(file)
    before = everything()
    with pytest.raises(Problem, match=message):
        restore(tamper(file, sql))
    assert everything() == before


def test_a_restore_that_fails_part_way_changes_nothing(gm, file):
    installation.back_up(file)
    CampaignFactory()
    before = everything()
    with (
        patch("babylon.backups.sign_ins.adopt", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        restore(file)
    assert everything() == before
