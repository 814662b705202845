"""A GM can neither read nor change another campaign."""

import pytest
from django.urls import reverse

from resolution.play.cast.rules import Leave
from tests.cross_cutting.access.helpers import PRIVATE, all_rows, assert_shut_out, get_and_post
from tests.cross_cutting.access.routes import routes_for
from tests.resolution.support.stored_session import key, who
from tests.support.clients import signed_in

ROW_IDS = {
    "character_id",
    "player_id",
    "purchase_id",
    "member_id",
    "invitation_id",
    "pairing_id",
    "application_id",
    "item_id",
    "pool_id",
    "scene_id",
    "handout_id",
    "message_id",
    "reply_id",
    "prop_id",
    "game_id",
    "plot_id",
    "period_id",
}


def test_another_campaigns_gm_gets_nowhere(club, outsider):
    shut = routes_for("the administrator", "whoever has the link", "its players", "its GMs")
    assert_shut_out(signed_in(outsider), [club.address(*route) for route in shut])


def test_a_gm_cannot_name_another_campaigns_rows_under_their_own(club, rivals, outsider):
    """Some of these say that the row has gone, as they would of their own, and lead back to their list."""
    client, before = signed_in(outsider), all_rows()
    urls = [
        rivals.address(name, parameters, **{row_id: club.rows[row_id.removesuffix("_id")].pk})
        for name, parameters in routes_for("its GMs")
        for row_id in ROW_IDS.intersection(parameters)
    ]
    assert len(urls) > 15
    for url in urls:
        for reply in (client.get(url), client.post(url, {"key": key(), "price": 0}, follow=True)):
            assert reply.status_code in (404, 405) or reply.redirect_chain, (url, reply)
            assert PRIVATE not in reply.text, url
    assert all_rows() == before


def test_pages_for_any_gm_show_nothing_of_another_campaign(club, rivals, outsider):
    for name, parameters in routes_for("anyone", "any GM"):
        client = signed_in(outsider)
        before = all_rows()
        assert not [
            reply for reply in get_and_post(client, club.address(name, parameters)) if PRIVATE in reply.text
        ]
        assert all_rows() == before


@pytest.mark.parametrize(
    ("action", "form"),
    [
        ("attack", "by=character target=npc weapon=weapon"),
        ("test", "by=character skill=skill"),
        ("hazard", "victims=character"),
        ("ask", "who=character skill=skill"),
        ("start-fight", "fighters=npc"),
        ("give", "by=character target=npc weapon=weapon"),
        ("note", "target=character"),
        ("bring-in", "cast=npc"),
        ("add-npcs", "original=npc"),
        ("improvise", "weapon=weapon"),
        ("tell", "who=character"),
        ("start-scene", "scene=scene"),
    ],
)
def test_plays_forms_take_no_other_campaigns_ids(club, rivals, outsider, action, form):
    if action == "bring-in":
        rivals.do(Leave(target=who(rivals.rows["npc"])))
    client, url = signed_in(outsider), reverse("action", args=[rivals.campaign.public_id, 1, action])
    kinds = dict(pair.split("=") for pair in form.split())
    own = {field: rivals.rows[kind].pk for field, kind in kinds.items()}
    own |= dict.fromkeys(["die", "amount", "against", "count", "health", "level", "text", "name"], 5)
    before = all_rows()
    for field, kind in kinds.items():
        reply = client.post(url, {**own, field: club.rows[kind].pk, "key": key()})
        assert reply.status_code in (409, 422), field
        assert PRIVATE not in reply.text
    assert all_rows() == before
    assert client.post(url, {**own, "key": key()}).status_code == 200


def test_corrections_and_the_door_take_no_other_campaigns_ids(club, rivals, outsider):
    client, foreign = signed_in(outsider), club.rows["character"].pk
    before = all_rows()
    for name, parameters, data in (
        ("amend", ("campaign_id", "number", "entry_number"), {"fighters": foreign}),
        ("check-in", ("campaign_id",), {"character": foreign}),
    ):
        reply = client.post(rivals.address(name, parameters), {**data, "key": key()}, follow=True)
        assert PRIVATE not in reply.text
    assert all_rows() == before
