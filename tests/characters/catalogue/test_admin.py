import pytest

from tests.characters.helpers import (
    admin_list_url,
    admin_url,
    character_url,
    inline_rows,
    last_message,
    submit,
)


def delete(client, row):
    return client.post(admin_url(row, "delete"), {"post": "yes"}).status_code


def test_rows_in_use_cannot_be_deleted(gm_client, campaign, priya):
    knife, tough = campaign.weapons.get(name="Knife"), campaign.merits.get(name="Tough")
    priya.weapons.add(knife)
    priya.held_merits.create(merit=tough)
    for row in (knife, tough, campaign.skills.get(name="Piloting"), campaign.skills.get(name="Diplomacy")):
        assert delete(gm_client, row) == 403
        assert "archived but not deleted" in gm_client.get(admin_url(row)).text
    assert delete(gm_client, campaign.merits.get(name="Language")) == 302
    assert not campaign.merits.filter(name="Language").exists()


def test_nothing_is_deleted_during_a_session(gm_client, campaign, priya, in_session):
    assert delete(gm_client, campaign.weapons.first()) == 403
    assert "while a session runs" in last_message(gm_client.post(character_url("delete-character", priya)))


def test_nothing_is_deleted_in_bulk(gm_client, campaign, priya):
    chosen = {"action": "delete_selected", "_selected_action": [campaign.weapons.first().pk], "post": "yes"}
    gm_client.post(admin_list_url("weapon", campaign), chosen)
    assert campaign.weapons.count() == 4


def test_a_role_belongs_to_one_skill(gm_client, campaign, priya):
    response = submit(gm_client, admin_list_url("skill", campaign, "add"), name="Guns", role="ranged")
    assert "Another skill already has that use." in response.text


def test_a_traveller_skill_needs_its_attribute(gm_client, ship):
    response = submit(gm_client, admin_list_url("skill", ship, "add"), name="Forgery")
    assert list(response.context["adminform"].form.errors) == ["attribute"]


@pytest.mark.parametrize(
    ("kind", "skill", "saved"),
    [("skill", "", 0), ("defence", "Melee", 0), ("damage", "Science", 0), ("damage", "Melee", 1)],
)
def test_an_effect_must_be_able_to_work(gm_client, campaign, priya, kind, skill, saved):
    effect = {"kind": kind, "amount": 1, "skill": campaign.skills.get(name=skill).pk if skill else ""}
    submit(gm_client, admin_list_url("merit", campaign, "add"), name="New", **inline_rows("effects", effect))
    assert campaign.merits.filter(name="New").count() == saved


def test_a_tier_that_is_held_stays(gm_client, campaign, priya):
    language = campaign.merits.get(name="Language")
    priya.held_merits.create(merit=language, tier=language.tiers.first())
    assert submit(gm_client, admin_url(language), **{"tiers-0-DELETE": "on"}).status_code == 200
    assert language.tiers.count() == 2


def test_every_edit_reaches_play(gm_client, campaign, priya, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "characters.play.sessions.apply_edits", lambda c, by, reassigned, only: seen.append(c.medlab_minutes)
    )
    rifle = campaign.weapons.get(name="Rifle")
    submit(gm_client, admin_url(rifle), damage=4)
    gm_client.post(admin_list_url("weapon", campaign), {"action": "archive", "_selected_action": [rifle.pk]})
    delete(gm_client, rifle)
    submit(gm_client, admin_url(campaign), medlab_minutes=5)
    assert seen == [10, 10, 10, 5]


def test_a_merits_tiers_have_different_names(gm_client, campaign, priya):
    tiers = inline_rows("tiers", {"name": "Basic", "price": 1}, {"name": "BASIC", "price": 2})
    assert (
        "Two tiers have the same name."
        in submit(gm_client, admin_url(campaign.merits.get(name="Tough")), **tiers).text
    )


def test_an_archived_row_can_be_offered_again(gm_client, campaign, priya):
    campaign.weapons.update(archived=True)
    knife = campaign.weapons.get(name="Knife")
    gm_client.post(
        admin_list_url("weapon", campaign), {"action": "offer_again", "_selected_action": [knife.pk]}
    )
    assert list(campaign.weapons.filter(archived=False)) == [knife]
    assert "Changed: Archived." in gm_client.get(admin_url(knife, "history")).text
