"""The table of characters, and the search box."""

import pytest
from django.urls import reverse

from characters.sheets import history
from characters.sheets.table import views
from tests.characters.helpers import character_url, last_message
from tests.resolution.support.evening import words
from tests.resolution.support.stored_session import StoredSession, committed
from tests.support.factories import CharacterFactory, PlayerFactory


@pytest.fixture
def cast(campaign, priya):
    made = [
        CharacterFactory(campaign=campaign, name="Åsa", faction="Docks", health=6),
        CharacterFactory(campaign=campaign, name="Bo", retired=True, health=9),
        CharacterFactory(campaign=campaign, name="Zed", kind="npc", faction="Crew", health=2),
    ]
    return {each.name: each for each in (priya, *made)}


def url(route, campaign):
    return reverse(route, args=[campaign.public_id])


def names(client, campaign, **query):
    return " ".join(
        row.character.name for row in client.get(url("characters", campaign), query).context["rows"]
    )


def act(client, action, *characters, **fields):
    sent = {"action": action, "characters": [each.pk for each in characters], **fields}
    return client.post(url("ticked-characters", characters[0].campaign), sent)


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ({}, "Priya Åsa Zed Bo"),
        ({"sort": "name"}, "Åsa Priya Zed Bo"),
        ({"sort": "-health"}, "Åsa Priya Zed Bo"),
        ({"sort": "faction"}, "Zed Åsa Priya Bo"),
        ({"sort": "xp"}, "Åsa Zed Priya Bo"),
        ({"show": "npc"}, "Zed"),
        ({"show": "playing"}, "Priya Åsa"),
        ({"show": "no_player"}, "Åsa Bo"),
        ({"show": "retired"}, "Bo"),
        ({"q": "vale"}, "Priya"),
        ({"q": "9" * 40}, ""),
        ({"sort": "gm_notes", "show": "x", "faction": "x", "page": "x", "q": "\0"}, "Priya Åsa Zed Bo"),
    ],
)
def test_it_is_sorted_and_filtered_with_those_out_of_play_last(gm_client, campaign, cast, query, shown):
    assert names(gm_client, campaign, **query) == shown


def test_a_row_has_the_totals_and_the_xp(gm_client, campaign, cast):
    cast["Priya"].xp_lines.create(kind="award", amount=3)
    cast["Priya"].held_merits.create(merit=campaign.merits.get(name="Tough"))
    assert "1 Priya Robin Vale 5 6 23 Piloting 2" in words(gm_client.get(url("characters", campaign)))
    assert names(gm_client, campaign, faction=cast["Zed"].faction_id) == "Zed"


def test_the_order_holds_across_pages(gm_client, campaign, cast, monkeypatch):
    monkeypatch.setattr(views, "PAGE_SIZE", 2)
    assert [names(gm_client, campaign, sort="-name", page=n) for n in (1, 2)] == ["Zed Priya", "Åsa Bo"]


@pytest.mark.parametrize("sort", ["name", "health"])
def test_it_takes_no_query_for_each_character(
    gm_client, campaign, priya, django_assert_max_num_queries, sort
):
    CharacterFactory.create_batch(60, campaign=campaign, skills={"Melee": 1}, faction="Crew")
    with django_assert_max_num_queries(45):
        gm_client.get(url("characters", campaign), {"sort": sort})


def test_those_ticked_are_retired_and_brought_back_in_their_history(gm_client, campaign, cast):
    assert last_message(act(gm_client, "retire", cast["Priya"], cast["Bo"])) == "1 character has retired."
    assert names(gm_client, campaign, show="retired") == "Priya Bo"
    act(gm_client, "bring_back", cast["Priya"])
    assert (names(gm_client, campaign, show="retired"), len(history.changes(cast["Priya"]))) == ("Bo", 3)


def test_those_ticked_change_faction_at_the_desk_too(gm_client, campaign, cast, gm):
    session = StoredSession(campaign, gm)
    with committed():
        act(gm_client, "faction", cast["Priya"], cast["Zed"], new_faction="docks")
    assert names(gm_client, campaign, faction=cast["Åsa"].faction_id) == "Priya Åsa Zed"
    assert session[cast["Priya"]].sheet.faction == "Docks"


def test_only_its_own_button_empties_their_faction(gm_client, campaign, cast):
    assert "Type its name." in last_message(act(gm_client, "faction", cast["Zed"], new_faction=""))
    assert names(gm_client, campaign, faction=cast["Zed"].faction_id) == "Zed"
    act(gm_client, "no_faction", cast["Zed"], new_faction="Docks")
    assert campaign.characters.get(name="Zed").faction is None


def test_those_ticked_are_ticked_in_the_award(gm_client, cast):
    page = gm_client.get(act(gm_client, "award", cast["Priya"]).url)
    assert page.context["form"]["characters"].value() == [str(cast["Priya"].pk)]


def test_another_campaigns_character_cannot_be_ticked(gm_client, campaign, cast, other_campaign):
    act(gm_client, "retire", cast["Priya"], CharacterFactory(campaign=other_campaign))
    assert (names(gm_client, campaign, show="retired"), other_campaign.characters.get().retired) == (
        "Bo",
        False,
    )


def test_search_finds_this_campaigns_characters_and_players(gm_client, campaign, cast, other_campaign):
    CharacterFactory(
        campaign=other_campaign, player=PlayerFactory(campaign=other_campaign, name="Robin Hood")
    )
    found = gm_client.get(url("search", campaign), {"q": "robin"}).context
    assert (found["characters"], found["players"]) == ([cast["Priya"]], [cast["Priya"].player])
    assert gm_client.get(url("search", campaign), {"q": "asa"}).url == character_url("character", cast["Åsa"])
    assert "Nobody matches" in gm_client.get(url("search", campaign), {"q": "hood"}).text
