"""GMs who read different languages share the set-up pages."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.utils import translation

from characters.catalogue import factions
from characters.models import Campaign, Character, SheetChange
from characters.sheets import history, lifecycle
from characters.sheets.page import PART_FORMS
from tests.characters.helpers import (
    admin_list_url,
    admin_url,
    inline_rows,
    open_part,
    save_part,
    submit,
    untouched_values,
)
from tests.characters.translated import german, speaking  # noqa: F401
from tests.resolution.support.evening import words
from tests.support.clients import signed_in

pytestmark = pytest.mark.usefixtures("german")


def edits(client, row):
    return words(client.get(admin_url(row, "history")))


def test_an_edit_is_told_in_the_readers_language(gm_client, colleague, campaign):
    merit, other = campaign.merits.create(name="Lucky"), speaking("de", signed_in(colleague))
    opened = untouched_values(other.get(admin_url(merit)))
    submit(gm_client, admin_url(merit), price=3, **inline_rows("effects", {"kind": "defence", "amount": 1}))
    told = "ÜChanged: Üprice in ÜXP. ÜAdded: ÜMore ÜDefence."
    assert told in edits(other, merit)
    assert told in words(other.post(admin_url(merit), opened))


def test_an_edit_keeps_nothing_of_its_makers_language(gm_client, colleague, campaign):
    weapon, other = campaign.weapons.create(name="Pistol"), speaking("de", signed_in(colleague))
    submit(other, admin_url(weapon), damage=3)
    other.post(admin_list_url("weapon", campaign), {"action": "archive", "_selected_action": weapon.pk})
    for told in ("Changed: Damage.", "Changed: Archived."):
        assert told in edits(gm_client, weapon)


def test_a_parts_edit_and_removal_and_an_empty_save_are_told(gm_client, campaign):
    merit = campaign.merits.create(name="Language")
    merit.tiers.create(name="Fluent", price=1)
    for changes in ({"tiers-0-price": 2}, {"tiers-0-DELETE": "on"}, {}):
        submit(gm_client, admin_url(merit), **changes)
    for told in ("Changed in “Fluent”: Price in XP.", "Removed: Fluent.", "Saved with no change."):
        assert told in edits(gm_client, merit)


@pytest.mark.parametrize(
    "model", [each for each in apps.get_models() if admin.site.is_registered(each) and each is not Campaign]
)
def test_adding_a_row_has_a_whole_message(gm_client, campaign, model):
    with translation.override("de"):
        label = str(admin.site.get_model_admin(model).add_label)
    for page in ("changelist", "add"):
        address = admin_list_url(model._meta.model_name, campaign, page)
        assert label in words(speaking("de", gm_client).get(address))
    assert label.startswith("ÜAdd ")


def test_a_part_that_was_opened_in_one_language_is_untouched_in_another(gm_client, campaign, priya):
    priya.held_items.create(item=campaign.items.create(name="Credits"), count=12_000)
    priya.held_pools.create(pool=campaign.pools.create(name="Luck", lasting=True), maximum=1500)
    priya.conditions.create(name="Limp", minutes=1440)
    for slug, form in PART_FORMS.items():
        if form.applies_to(priya):
            opened = open_part(speaking("de", gm_client), priya, slug)
            with translation.override("fr"):
                assert form(priya, opened).touched == [], slug


@pytest.mark.parametrize(("own", "asker", "mark"), [("de", "en-gb", "Ü"), ("en-gb", "de", "")])
def test_a_reason_in_a_history_is_in_the_campaigns_language(gm, campaign, own, asker, mark):
    Campaign.objects.update(language=own)
    campaign.refresh_from_db()
    kept, merged = (factions.get_or_create(campaign, name) for name in ("Docks", "Dock"))
    npc = campaign.characters.create(name="Thug", kind=Character.Kind.NPC, faction=merged)
    with translation.override(asker):
        lifecycle.copy_npc(npc, "Thug 2", gm)
        factions.merge(kept, [merged], gm)
    reasons = set(SheetChange.objects.values_list("reason", flat=True))
    assert reasons == {f"{mark}Copied from Thug", f"{mark}Factions merged"}


def test_an_empty_value_is_part_of_the_historys_sentence(gm_client, priya):
    for species in ("", "Narn", ""):
        save_part(gm_client, priya, "identity", species=species)
    with translation.override("de"):
        told = [item.changes for item in history.changes(priya)[-2:]]
    assert told == [("ÜÜspecies: from none to Narn.",), ("ÜÜspecies: from Narn to none.",)]
