"""No page of the admin shows, offers or accepts another campaign's rows, even to a GM who runs both."""

import pytest
from django.test import Client
from django.urls import reverse

from characters.sheets.page import PART_FORMS
from tests.characters.helpers import admin_list_url, admin_url, character_url, inline_rows, submit
from tests.support.clients import signed_in
from tests.support.factories import (
    ArmourFactory,
    CharacterFactory,
    FactionFactory,
    MemberFactory,
    MeritFactory,
    PlayerFactory,
    SkillFactory,
    WeaponFactory,
)

FACTORIES = {
    "skill": SkillFactory,
    "weapon": WeaponFactory,
    "armour": ArmourFactory,
    "merit": MeritFactory,
    "player": PlayerFactory,
    "faction": FactionFactory,
}


@pytest.fixture
def foreign(other_campaign):
    rows = {model: make(campaign=other_campaign, name="Marker") for model, make in FACTORIES.items()}
    CharacterFactory(campaign=other_campaign, name="Marker", faction="Marker", species="Marker")
    return rows | {"campaign": other_campaign, "tier": rows["merit"].tiers.create(name="Marker", price=1)}


@pytest.fixture(params=["GM of one", "GM of both"])
def client(request, gm, gm_client, other_campaign):
    if request.param == "GM of both":
        MemberFactory(campaign=other_campaign, user=gm)
    return gm_client


@pytest.mark.parametrize("model", [*FACTORIES, "campaign"])
def test_another_campaigns_rows_are_not_found(gm_client, foreign, model):
    for page in ("change", "history", "delete"):
        assert gm_client.get(admin_url(foreign[model], page)).status_code == 404
        assert gm_client.post(admin_url(foreign[model], page), {"post": "yes"}).status_code == 404


@pytest.mark.parametrize("model", FACTORIES)
def test_another_campaigns_lists_are_not_found(gm_client, other_campaign, model):
    assert gm_client.get(admin_list_url(model, other_campaign)).status_code == 404
    assert gm_client.post(admin_list_url(model, other_campaign, "add"), {"name": "Cuckoo"}).status_code == 404


@pytest.mark.parametrize("model", FACTORIES)
def test_no_list_filter_or_choice_names_another_campaigns_row(client, campaign, priya, foreign, model):
    for page in ("changelist", "add"):
        response = client.get(admin_list_url(model, campaign, page))
        assert response.status_code == 200
        assert "Marker" not in response.text


def test_no_part_of_a_characters_page_names_another_campaigns_row(client, priya, foreign):
    for part in PART_FORMS:
        assert "Marker" not in client.get(character_url("character", priya), {"edit": part}).text


def test_a_row_cannot_be_moved_to_another_campaign(client, campaign, foreign):
    skill = SkillFactory(campaign=campaign)
    assert submit(client, admin_url(skill), campaign=foreign["campaign"].pk).status_code == 302
    assert campaign.skills.get() == skill


def test_a_merit_refuses_another_campaigns_skill(client, campaign, priya, foreign):
    tough = campaign.merits.get(name="Tough")
    effect = {"effects-0-kind": "skill", "effects-0-skill": foreign["skill"].pk}
    assert submit(client, admin_url(tough), **effect).status_code == 200
    assert submit(client, admin_url(tough), needs_skill=foreign["skill"].pk).status_code == 200


@pytest.mark.parametrize("deleting", [{}, {"DELETE": "on"}])
def test_an_inline_cannot_reach_another_campaigns_row_by_its_id(client, campaign, foreign, deleting):
    merit = MeritFactory(campaign=campaign)
    rows = inline_rows("tiers", {"id": foreign["tier"].pk, "name": "Stolen", "price": 1, **deleting})
    submit(client, admin_url(merit), **rows, **{"tiers-INITIAL_FORMS": 1})
    assert foreign["merit"].tiers.get().name == "Marker"
    assert not merit.tiers.exists()


@pytest.mark.parametrize("across", [0, 1])
@pytest.mark.parametrize(
    ("model", "action", "field"),
    [("skill", "archive", "archived"), ("player", "revoke", "token")],
)
def test_a_bulk_action_passes_over_another_campaigns_rows(
    client, campaign, foreign, model, action, field, across
):
    rows = [FACTORIES[model](campaign=campaign), foreign[model]]
    before = [getattr(row, field) for row in rows]
    data = {
        "action": action,
        "_selected_action": [row.pk for row in rows],
        "select_across": across,
        "index": 0,
    }
    client.post(admin_list_url(model, campaign), data)
    after = [getattr(type(row).objects.get(pk=row.pk), field) for row in rows]
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, False]


def test_a_gm_of_two_is_asked_which(gm_client, campaign, ship, other_campaign):
    page = gm_client.post(reverse("admin:characters_skill_add"), {"name": "Lost"})
    assert set(page.context["campaigns"]) == {campaign, ship}
    assert not campaign.skills.exists()


def test_the_campaign_is_kept_from_list_to_form_and_back(gm_client, campaign, ship):
    saved = submit(gm_client, admin_list_url("skill", campaign, "add"), name="Juggling", _addanother=1)
    saved = submit(gm_client, saved.url, name="Mime")
    assert saved.url == admin_list_url("skill", campaign)
    assert [skill.name for skill in campaign.skills.all()] == ["Juggling", "Mime"]


def test_the_administrator_sees_one_campaign_at_a_time_too(administrator, campaign, priya, foreign):
    page = signed_in(administrator).get(admin_list_url("player", campaign))
    assert list(page.context["cl"].result_list) == [priya.player]


@pytest.mark.parametrize(
    "path", ["autocomplete/", "auth/user/", "r/1/1/", "characters/skill/x/change/", "characters/skill/?q=%00"]
)
def test_admin_views_that_are_not_limited_to_a_campaign_are_removed(administrator, path):
    assert signed_in(administrator).get(f"/admin/{path}").status_code == 404


def test_a_stranger_is_sent_to_sign_in(db):
    for path in ("/admin/", "/admin/login/", "/admin/characters/skill/"):
        assert Client().get(path, follow=True).resolver_match.url_name == "sign-in"


def test_a_list_with_a_filter_that_does_not_exist_says_so(gm_client):
    # The admin adds `e` to an address that it has already failed to use once.
    page = gm_client.get("/admin/characters/skill/", {"nothing": 1, "e": 1})
    assert page.status_code == 200
    assert "That list can’t be shown" in page.text
