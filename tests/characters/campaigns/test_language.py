"""How a campaign gets its language, and what is written in it."""

import io

import pytest
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from babylon import demo
from babylon.backups import archive, checks, restore
from characters import play
from characters.campaigns import club_words
from characters.campaigns.rules_file import layout, writing
from characters.campaigns.starting_points import STARTING_POINTS
from characters.catalogue import samples
from characters.common.text import fold_name
from characters.models import Campaign, Detail, Faction, Merit, MeritTier, Skill
from characters.spreadsheets.roster import columns
from tests.babylon.hand_over.conftest import backups, computers  # noqa: F401
from tests.characters.helpers import admin_url, submit
from tests.characters.translated import german, speaking  # noqa: F401
from tests.release import RECORDED
from tests.support.clients import signed_in

pytestmark = pytest.mark.usefixtures("db")
in_german = pytest.mark.usefixtures("german")


def stocked(start, language):
    campaign = Campaign.objects.create(name=language, **STARTING_POINTS[start].fields_in(language))
    stock(campaign)
    return campaign


def stock(campaign):
    samples.stock(campaign)
    samples.stock_supplies(campaign)


def rows(campaign):
    models = [section.model for section in layout.sections(campaign.system)]
    found = {model: list(model.objects.filter(campaign=campaign)) for model in (*models, Faction)}
    return found | {MeritTier: list(MeritTier.objects.filter(merit__campaign=campaign))}


def sizes(campaign):
    return {model: len(each) for model, each in rows(campaign).items()}


def create(administrator, language, **fields):
    data = {"name": "New", "rules": "babylon", "time_zone": "UTC", "sample": "on"} | fields
    speaking(language, signed_in(administrator)).post(reverse("new-campaign"), data)
    return Campaign.objects.get(name="New")


@pytest.mark.parametrize("start", STARTING_POINTS)
def test_every_starting_point_is_whole_and_valid_in_every_language(start):
    english = sizes(stocked(start, "en-gb"))
    for language, _name in settings.LANGUAGES:
        campaign = stocked(start, language)
        campaign.full_clean()
        # A sample is left out if it has another's name, in this language or any other.
        assert sizes(campaign) == english, language
        for each in rows(campaign).values():
            assert len({fold_name(row.name) for row in each}) == len(each), (language, each)
            for row in each:
                row.full_clean()
        with translation.override(language):
            assert not any(columns.is_heading(each.name, campaign.system) for each in rows(campaign)[Detail])


@in_german
@pytest.mark.parametrize("start", STARTING_POINTS)
def test_all_of_a_sample_is_translated(start):
    campaign = stocked(start, "de")
    texts = [
        getattr(row, column, "")
        for each in rows(campaign).values()
        for row in each
        for column in ("name", "description", "note", "only_species")
    ]
    assert [text for text in (*texts, *campaign.typed_words.values()) if text and text[0] != "Ü"] == []


@in_german
@pytest.mark.parametrize("start", STARTING_POINTS)
@pytest.mark.parametrize(("first", "later"), [("de", "en-gb"), ("en-gb", "de")])
def test_no_sample_comes_twice_after_a_change_of_language(start, first, later):
    campaign = stocked(start, first)
    before, campaign.language = rows(campaign), later
    stock(campaign)
    assert rows(campaign) == before


@in_german
def test_a_missing_sample_comes_in_the_new_language_and_refers_to_the_old_rows():
    campaign = stocked("babylon", "en-gb")
    before, campaign.language = sizes(campaign), "de"
    campaign.merits.all().delete()
    campaign.items.all().delete()
    stock(campaign)
    assert sizes(campaign) == before
    assert campaign.merits.get(name="ÜAce Pilot").needs_skill.name == "Piloting"
    assert campaign.merits.get(name="ÜOverride Codes").only_faction.name == "Security"
    assert campaign.items.get(name="ÜAntidote").cures.name == "Poisoned"


@in_german
def test_a_samples_name_is_found_whatever_the_case_of_its_accents(campaign):
    campaign.language = "de"
    campaign.weapons.create(name="üpistol")
    samples.stock(campaign)
    assert not campaign.weapons.filter(name="ÜPistol").exists()


@in_german
@pytest.mark.parametrize(("own", "asker", "name"), [("de", "en", "ÜMedicine"), ("en-gb", "de", "Medicine")])
def test_samples_that_are_added_later_ignore_the_gms_language(gm_client, campaign, own, asker, name):
    Campaign.objects.update(language=own)
    speaking(asker, gm_client).post(reverse("stock-samples", args=[campaign.public_id]))
    assert campaign.skills.get(role="medicine").name == name


@in_german
@pytest.mark.parametrize(("asked", "language"), [("de-AT", "de"), ("en-US", "en-gb"), ("ja", "en-gb")])
def test_a_new_campaign_takes_its_makers_language_with_no_field(administrator, asked, language):
    assert "language" not in signed_in(administrator).get(reverse("new-campaign")).context["form"].fields
    campaign, mark = create(administrator, asked, rules="d20"), "Ü" * (language == "de")
    assert (campaign.language, campaign.medlab_word) == (language, f"{mark}infirmary")
    assert campaign.skills.get(role="medicine").name == campaign.medicine_word == f"{mark}Healing"


def test_a_plural_is_stored_only_if_it_is_not_the_singular_with_an_s(monkeypatch):
    parlour = STARTING_POINTS["parlour"]
    monkeypatch.setitem(parlour.words, "gms", "Hostfolk")
    assert ("merits_word" in parlour.fields, parlour.fields["gms_word"]) == (False, "Hostfolk")


@in_german
@pytest.mark.parametrize(("written", "reader"), [("en-gb", "de"), ("de", "en-gb")])
def test_a_rules_file_keeps_its_own_words_and_takes_its_readers_language(administrator, written, reader):
    file = writing.as_toml(stocked("foam", written))
    copy = create(administrator, reader, file=io.BytesIO(file.encode()))
    assert (copy.language, writing.as_toml(copy)) == (reader, file)


@in_german
def test_the_command_line_and_the_demo_stay_english():
    with translation.override("de"):
        campaign = demo.build("d20").campaign
    assert (campaign.language, campaign.typed_words) == ("en-gb", club_words.FANTASY)
    for model in (Skill, Merit):
        assert not model.objects.filter(name__startswith="Ü").exists()


def test_the_settings_change_the_language_and_no_row_and_tell_the_wall(
    gm_client, campaign, priya, monkeypatch
):
    before, told = writing.as_toml(campaign), []
    monkeypatch.setattr(play.live_pages, "notify_everyone", told.append)
    for language in ("fr", "tlh"):
        submit(gm_client, admin_url(campaign), language=language)
    campaign.refresh_from_db()
    assert (campaign.language, writing.as_toml(campaign)) == ("fr", before)
    assert told == [campaign]


def test_a_post_with_no_language_leaves_it_alone(gm_client, campaign):
    Campaign.objects.update(language="es")
    names = ("time_zone", *campaign.system.campaign_fields, *campaign.system.rulings)
    gm_client.post(admin_url(campaign), {name: getattr(campaign, name) for name in names} | {"name": "Mine"})
    assert Campaign.objects.values_list("name", "language").get() == ("Mine", "es")


@pytest.mark.slow
def test_a_hand_over_carries_the_language(computers, campaign):  # noqa: F811
    Campaign.objects.update(language="fr")
    assert computers.move(campaign, "laptop").language == "fr"


@pytest.mark.slow
def test_a_campaign_of_the_last_release_is_english_whoever_restores_it(transactional_db):
    with (
        translation.override("de"),
        (RECORDED / "backup.zip").open("rb") as file,
        archive.unpack(file) as backup,
    ):
        checks.check_backup(backup)
        restore.restore_backup(backup)
    assert Campaign.objects.get().language == "en-gb"
