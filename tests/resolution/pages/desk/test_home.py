"""Home, between sessions."""

from django.urls import reverse

from characters.xp import purchases
from tests.characters.helpers import unsaved_purchase
from tests.resolution.support.club import Club
from tests.resolution.support.evening import words
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory, MemberFactory


def test_a_new_campaign_shows_one_next_step_and_the_checklist_goes_for_good(gm_client, campaign):
    def home():
        return words(gm_client.get(reverse("desk", args=[campaign.public_id])))

    assert ("Add the characters" in home(), "Start" in home()) == (True, False)
    CharacterFactory(campaign=campaign)
    assert ("Add some skills" in home(), "Add the characters" in home()) == (True, False)
    assert "Start a session without skills" in home()
    gm_client.post(reverse("stock-samples", args=[campaign.public_id]))
    assert ("Session 1" in home(), "Before your first game" in home()) == (True, True)
    campaign.skills.filter(name="Medicine").update(role="")
    assert "everyone counts as unskilled: Medicine" in home()


def test_after_a_game_it_shows_that_game_the_next_scenes_and_what_waits(db):
    club = Club()
    club.tap("death", target="Cy", cause="Airlock")
    club.end()
    club.plan("Raiders board")
    CharacterFactory(campaign=club.campaign, name="Newcomer", in_creation=True)
    club.rows["Ana"].xp_lines.create(kind="award", amount=9)
    purchases.ask(unsaved_purchase(club.rows["Ana"], "Ranged", level=3), 6)
    home = words(club.page("desk"))
    for shown in (
        "Session 3",
        "Played 3 Died 1",
        "Who died: Cy",
        "Raiders board",
        "1 character is still in creation Newcomer",
        "characters have had no XP for the last session",
        "1 purchase request Ana: Ranged 3",
    ):
        assert shown in home
    assert "Before your first game" not in home

    marshal = signed_in(MemberFactory(campaign=club.campaign, role="marshal").user)
    theirs = words(marshal.get(club.url("desk")))
    assert ("Raiders board" in theirs, "Waiting for you" in theirs) == (True, False)
