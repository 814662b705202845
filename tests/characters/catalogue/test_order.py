"""Names are listed as a dictionary would, though SQLite puts accents after Z."""

import pytest
from django.urls import reverse

from characters.campaigns.edits import after_edit
from characters.joining.offered import Offered
from characters.models import Campaign
from resolution.journal import journal, sessions
from resolution.systems.babylon import Babylon
from tests.support.factories import CharacterFactory

NAMES = ["Axe", "Épée", "Fist", "Überleben", "Zither"]


@pytest.fixture
def ana(campaign):
    character = CharacterFactory(campaign=campaign, name="Ana")
    for name in reversed(NAMES):
        character.levels.create(skill=campaign.skills.create(name=name), level=1)
        campaign.weapons.create(name=name, role="melee", damage=1)
        campaign.merits.create(name=name, price=1)
    return character


def in_order(reply):
    return sorted(NAMES, key=reply.text.index)


def test_in_play(campaign, ana):
    catalogue = campaign.catalogue()
    held = [each.skill for each in Babylon().skills(sessions.rulings_of(campaign), ana.sheet())]
    for rows in (catalogue.skills.values(), catalogue.weapons.values(), held):
        assert [row.name for row in rows] == NAMES


def test_on_the_join_page(campaign, ana):
    offered = Offered(campaign)
    assert [*map(str, offered.skills)] == [*map(str, offered.merits)] == NAMES


@pytest.mark.parametrize("model", ["skill", "weapon", "merit"])
def test_in_set_up(gm_client, campaign, ana, model):
    address, query = reverse(f"admin:characters_{model}_changelist"), {"campaign": campaign.public_id}
    assert in_order(gm_client.get(address, query)) == NAMES
    assert in_order(gm_client.get(address, query | {"o": "-1"})) == NAMES[::-1]


@pytest.mark.parametrize("route", ["character", "spend-xp"])
def test_on_a_characters_pages(gm_client, campaign, ana, route):
    assert in_order(gm_client.get(reverse(route, args=[campaign.public_id, ana.pk]))) == NAMES


def test_where_the_first_characters_are_typed(gm_client, campaign, ana):
    form = gm_client.get(reverse("new-character", args=[campaign.public_id]) + "?several").context["holdings"]
    assert [field.label for field in form.level_fields] == NAMES
    assert [label for _value, label in form.fields["weapons"].choices] == NAMES


def test_a_session_that_has_the_databases_order_is_not_refreshed(campaign, gm, ana, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("characters.models.campaign.by_name", list, raising=False)
        sessions.start(campaign, gm, "key", [ana.pk])
    before = journal.read(sessions.running(campaign)).revision
    after_edit(Campaign.objects.get(), gm)
    assert journal.read(sessions.running(campaign)).revision == before


def test_an_empty_list_in_set_up(gm_client, campaign):
    reply = gm_client.get(reverse("admin:characters_skill_changelist"), {"campaign": campaign.public_id})
    assert not reply.context["cl"].result_list


@pytest.mark.parametrize("rows", ["items", "pools", "merits", "weapons"])
def test_what_a_character_holds(gm_client, campaign, ana, rows):
    for name in reversed(NAMES):
        ana.held_items.create(item=campaign.items.create(name=name), count=1)
        ana.held_pools.create(pool=campaign.pools.create(name=name), maximum=1)
        ana.held_merits.create(merit=campaign.merits.get(name=name))
    ana.weapons.set(campaign.weapons.all())
    page = gm_client.get(reverse("character", args=[campaign.public_id, ana.pk])).context["page"]
    assert [*map(str, getattr(page, rows))] == NAMES


def test_where_what_is_carried_is_counted(gm_client, campaign):
    ana = CharacterFactory(campaign=campaign, name="Ana")
    for name in reversed(NAMES):
        ana.held_items.create(item=campaign.items.create(name=name), count=1)
    reply = gm_client.get(reverse("character", args=[campaign.public_id, ana.pk]), {"edit": "carries"})
    assert [field.label for field in reply.context["form"].item_fields] == NAMES


@pytest.mark.parametrize("model", ["merit", "skillgroup"])
def test_the_choice_of_skills_in_set_up(gm_client, campaign, ana, model):
    reply = gm_client.get(reverse(f"admin:characters_{model}_add"), {"campaign": campaign.public_id})
    assert in_order(reply) == NAMES


@pytest.mark.parametrize("route", ["award-many", "lost-phone"])
def test_characters_to_choose_from(gm_client, campaign, route):
    for name in reversed(NAMES):
        CharacterFactory(campaign=campaign, name=name, player=campaign.players.create(name="Jo " + name))
    assert in_order(gm_client.get(reverse(route, args=[campaign.public_id]))) == NAMES
