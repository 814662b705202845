"""Backing up and restoring, on whichever database the tests use."""

from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.urls import reverse

from babylon import demo
from babylon.backups import create
from babylon.installation.errors import UserError
from characters.models import Character
from resolution.models import DowntimePeriod, Game, Plot
from tests.babylon.backups.helpers import all_rows, restore, tamper
from tests.support.clients import signed_in
from tests.support.factories import CampaignFactory, CharacterFactory, MeritFactory, WeaponFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def test_a_restore_brings_back_exactly_what_was_there(gm, campaign, file):
    weapon, merit = WeaponFactory(campaign=campaign), MeritFactory(campaign=campaign)
    CharacterFactory(
        campaign=campaign, name="ليلى 🚀 100%s", skills={"Melee": 2}, weapons=[weapon], merits=[merit]
    )
    before = all_rows()
    create.write_backup(file)
    Character.objects.update(name="Changed")
    CampaignFactory()
    restore(file)
    assert all_rows() == before


def test_a_restore_brings_back_the_month_between_games(file):
    demo.build("babylon", between_games=True)
    before = all_rows()
    create.write_backup(file)
    for model in (Game, Plot, DowntimePeriod):
        assert model.objects.all().delete()[0] > 10
    restore(file)
    assert all_rows() == before


def test_a_deleted_characters_id_is_not_given_out_again(campaign, file):
    gone = CharacterFactory(campaign=campaign).pk
    Character.objects.all().delete()
    create.write_backup(file)
    restore(file)
    assert CharacterFactory(campaign=campaign).pk > gone


def test_sign_ins_survive_a_move_to_another_secret_key_but_stale_ones_stay_out(gm, colleague, file, settings):
    current, stale = signed_in(gm), signed_in(colleague)
    colleague.set_password("changed since")
    colleague.save()
    create.write_backup(file)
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
    create.write_backup(file)
    before = all_rows()
    with pytest.raises(UserError, match=message):
        restore(tamper(file, sql))
    assert all_rows() == before


def test_a_restore_that_fails_part_way_changes_nothing(gm, file):
    create.write_backup(file)
    CampaignFactory()
    before = all_rows()
    with (
        patch("babylon.backups.restore._sign_sessions_again", side_effect=OperationalError),
        pytest.raises(OperationalError),
    ):
        restore(file)
    assert all_rows() == before
