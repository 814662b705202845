"""What a character's page shows."""

import re

import pytest
from django.urls import reverse

from characters.catalogue import samples
from characters.common.refusals import RefusedError
from characters.sheets.page import PART_FORMS
from characters.xp import purchases
from resolution.play.death.rules import NarrativeDeath
from tests.characters.helpers import admin_list_url, admin_url, character_url, unsaved_purchase
from tests.characters.spreadsheets.helpers import exported
from tests.resolution.support.evening import words
from tests.resolution.support.stored_session import StoredSession
from tests.support.factories import CharacterFactory


def every_view(client, character):
    address = character_url("character", character)
    return [client.get(address, {"edit": part}) for part in ("", *PART_FORMS, "portrait", "death", "delete")]


def test_it_reads_as_a_sheet_with_no_field_until_a_part_is_opened(gm_client, campaign, priya):
    priya.weapons.add(campaign.weapons.get(name="Pistol"))
    priya.held_merits.create(merit=campaign.merits.get(name="Tough"))
    priya.conditions.create(name="Smoke in the lungs", visible=False)
    page = gm_client.get(character_url("character", priya))
    for shown in (
        "played by Robin Vale",
        "Health5 Defence6 XP to spend 20",
        "Piloting 2",
        "Pistol Ranged, 2",
    ):
        assert shown in words(page)
    assert re.search("Smoke in the lungs.* hidden", words(page))
    assert 'title="4 + Tough 1"' in page.text
    assert not re.search(
        '<(select|textarea)|type="(text|number|checkbox)"', page.text.split("<main")[1].split("</main")[0]
    )


def test_armour_that_soaks_is_not_shown_as_defence(gm_client, campaign, priya):
    campaign.characters.update(armour=campaign.armour.get(name="Flak vest"))
    campaign.armour_rule = "soak"
    campaign.save()
    assert "Flak vest worn, soaks 1" in words(gm_client.get(character_url("character", priya)))


def test_a_pc_shows_nothing_about_npcs(gm_client, campaign, priya):
    def npc_controls(character):
        page = gm_client.get(character_url("character", character), {"edit": "identity"}).text
        return ['name="at_zero"' in page, "Copy this NPC" in page]

    assert npc_controls(priya) == [False, False]
    assert npc_controls(CharacterFactory(campaign=campaign, kind="npc")) == [True, True]


def test_a_part_that_does_not_apply_is_neither_shown_nor_saved(gm_client, priya):
    assert 'id="part-pools"' not in gm_client.get(character_url("character", priya), {"edit": "pools"}).text
    for part in ("pools", "characteristics", "fields", "nonsense"):
        assert gm_client.post(character_url("edit-character", priya, part)).status_code == 404
    samples.stock_supplies(priya.campaign)
    assert 'id="part-pools"' in gm_client.get(character_url("character", priya)).text


def test_a_death_in_the_running_session_counts(gm_client, campaign, priya, gm):
    CharacterFactory(campaign=campaign)
    StoredSession(campaign, gm).do(NarrativeDeath(target=str(priya.pk), cause="Airlock"))
    assert exported(campaign)[0]["Dead"] == "yes"
    table = reverse("characters", args=[campaign.public_id])
    tabs = (character_url(tab, priya) for tab in ("character", "spend-xp", "character-history"))
    for address in (table, *tabs):
        assert '<span class="chip danger">Dead</span>' in gm_client.get(address).text
    assert [row.character for row in gm_client.get(table, {"show": "dead"}).context["rows"]] == [priya]
    with pytest.raises(RefusedError, match="buy nothing"):
        purchases.buy(unsaved_purchase(priya, "Melee", level=1), 2, gm)


def test_it_says_which_traveller_will_start_unconscious(gm_client, ship):
    def is_said(**wounds):
        character = CharacterFactory(campaign=ship, **wounds)
        table = gm_client.get(reverse("characters", args=[ship.public_id]), {"q": character.name})
        pages = (table, gm_client.get(character_url("character", character)))
        return {"Will start unconscious" in page.text for page in pages}

    assert (is_said(dex_lost=6), is_said(dex_lost=7, end_lost=7)) == ({False}, {True})


def test_the_list_of_conditions_says_which_are_hidden_or_lasting(gm_client, campaign):
    campaign.conditions.create(name="Plague", visible=False, lasting=True)
    campaign.conditions.create(name="Winded")
    page = gm_client.get(admin_list_url("savedcondition", campaign))
    assert re.findall('"field-kind">([^<]*)', page.text) == ["Hidden, Lasting", "–"]


def test_traveller_shows_no_trace_of_the_other_rules(gm_client, ship):
    orla = CharacterFactory(campaign=ship, kind="npc")
    addresses = [
        admin_url(ship),
        admin_url(ship.skills.first()),
        admin_list_url("skill", ship),
        character_url("character-history", orla),
        *(
            reverse(name, args=[ship.public_id])
            for name in ("desk", "characters", "settings", "new-character")
        ),
    ]
    for page in (*every_view(gm_client, orla), *map(gm_client.get, addresses)):
        assert page.status_code == 200
        assert not re.findall(r"(?i)defence|health|medlab|weapon|armour|merit|\bXP\b", words(page)), (
            page.request
        )
    assert gm_client.get(admin_list_url("merit", ship)).status_code == 404
    assert gm_client.get(character_url("spend-xp", orla)).status_code == 404
