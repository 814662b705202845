"""Typing in a new campaign's characters, one after another."""

import pytest
from django.urls import reverse

from characters.catalogue import samples
from characters.sheets.first_characters import MOST_OFFERED
from tests.resolution.support.evening import words


@pytest.fixture
def address(campaign):
    samples.stock(campaign)
    return reverse("new-character", args=[campaign.public_id], query={"several": ""})


def level(campaign, name):
    return f"level_{campaign.skills.get(name=name).pk}"


def test_each_gets_skills_and_weapons_and_the_form_comes_back(gm_client, campaign, address):
    typed = {"name": "Ana", "player_name": "Sam", level(campaign, "Ranged"): 2, level(campaign, "Melee"): 0}
    page = gm_client.post(address, typed | {"weapons": campaign.weapons.get(name="Rifle").pk}, follow=True)
    ana = campaign.characters.get()
    assert list(ana.levels.values_list("skill__name", "level")) == [("Ranged", 2)]
    assert (ana.weapons.get().name, ana.player.name) == ("Rifle", "Sam")
    assert "Added so far: Ana Start a session with 1 character" in words(page)


def test_a_wrong_level_adds_nobody(gm_client, campaign, address):
    page = gm_client.post(address, {"name": "Ana", level(campaign, "Ranged"): -1})
    assert list(page.context["holdings"].errors) == [level(campaign, "Ranged")]
    assert not campaign.characters.exists()


def test_a_long_list_of_skills_is_left_to_the_characters_page(gm_client, campaign, address):
    assert "Piloting" in words(gm_client.get(address))
    for number in range(MOST_OFFERED):
        campaign.skills.create(name=f"Lore {number}")
    assert "Piloting" not in words(gm_client.get(address))
