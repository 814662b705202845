import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from resolution.play.attacks.rules import AdjustHealth, Hazard
from resolution.play.cast.rules import Leave
from resolution.play.death.rules import NarrativeDeath
from tests.resolution.support.evening import end, ids, play, words
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory, PlayerFactory


def check_in(evening, character):
    return evening.client.post(evening.url("check-in"), {"character": character}, follow=True)


@pytest.fixture
def late(evening):
    player = PlayerFactory(campaign=evening.campaign, name="Robin")
    return CharacterFactory(campaign=evening.campaign, name="Åsa", player=player)


def test_the_door_lists_who_can_come_and_who_is_in(evening, late):
    CharacterFactory(campaign=evening.campaign, name="Gone", dead=True)
    CharacterFactory(campaign=evening.campaign, name="Resting", retired=True)
    play(evening, NarrativeDeath(target=evening.figure("Bo").id))
    page = words(evening.page("door"))
    assert "3 of 4 in" in page
    assert "Ana #1 ✓ In Åsa #5 Robin Bo #2 Dead Zoë #3 ✓ In Nobody matches" in page


def test_a_tap_checks_in_once_and_shows_that_player_alone(evening, late):
    play(evening, Hazard(victims=tuple(ids(evening, "Bo")), amount=9))
    check_in(evening, late.pk)
    page = check_in(evening, late.pk)
    assert evening.figure("Åsa").present
    assert evening.timeline.revision == 4
    assert f"{late.player.code[:4]}-{late.player.code[4:]}" in words(page)
    assert not {"Ana", "Bo", "Zoë", "Thug"} & set(words(page).split())
    assert "no-store" in page["Cache-Control"]


def test_coming_back_through_the_door_restores_nothing(evening):
    [bo] = ids(evening, "Bo")
    play(evening, AdjustHealth(target=bo, amount=-2), Leave(target=bo))
    check_in(evening, bo)
    assert (evening.figure("Bo").present, evening.figure("Bo").health) == (True, 2)


def test_a_character_without_a_player_gets_one_link(ship):
    orla = ship.table.characters["Orla"]
    assert words(check_in(ship, orla.pk)) == words(check_in(ship, orla.pk))
    assert ship.campaign.players.get().characters.get() == orla


def test_a_second_character_is_offered_and_shares_the_code(evening, late):
    twin = CharacterFactory(campaign=evening.campaign, name="Twin", player=late.player)
    assert "Also check in Twin" in words(check_in(evening, late.pk))
    assert "Twin" not in [figure.name for figure in evening.state.present]
    assert "The same code opens Åsa, who is in too." in words(check_in(evening, twin.pk))


def test_between_sessions_a_tap_only_shows_the_qr_code(evening, late):
    end(evening)
    page = check_in(evening, late.pk)
    assert "No session is running" in words(page)
    assert "<svg" in page.text
    assert late.player.code[:4] not in words(page)
    assert evening.campaign.sessions.count() == 1


def test_nobody_else_can_be_checked_in(evening):
    dead = CharacterFactory(campaign=evening.campaign, dead=True)
    for wanted in (dead.pk, CharacterFactory().pk, "", "²", "9" * 40):
        assert "Choose another." in words(check_in(evening, wanted))
    assert evening.timeline.revision == 2


def test_the_door_asks_no_more_of_the_database_for_600(evening, django_assert_max_num_queries):
    with CaptureQueriesContext(connection) as few:
        evening.client.get(evening.url("door"))
    queries = len(few)
    crowd = (Character(campaign=evening.campaign, name=f"Extra {n}", number=n) for n in range(10, 607))
    Character.objects.bulk_create(crowd)
    with django_assert_max_num_queries(queries):
        assert "3 of 600 in" in words(evening.client.get(evening.url("door")))


def test_only_this_campaigns_gms_get_in(evening, late, outsider):
    plain = ("door", "check-in", "wall-link", "revoke-wall", "print", "print-pack", "from-paper", "sessions")
    numbered = ("enter-from-paper", "recap", "players-recap", "award-session", "export-log")
    urls = [
        *map(evening.url, plain),
        *(evening.url(route, 1) for route in numbered),
        *(evening.url(route, late.pk) for route in ("door-code", "character-history")),
    ]
    stranger, phone = signed_in(outsider), Client()
    phone.get(f"/p/{late.player.token}/")
    for url in urls:
        assert {stranger.get(url).status_code, stranger.post(url).status_code} - {405} == {404}, url
        assert phone.get(url).url.startswith("/sign-in/"), url


def test_a_code_can_be_reached_without_checking_in(evening, late):
    page = evening.client.post(
        evening.url("check-in"), {"character": late.pk, "only_code": "on"}, follow=True
    )
    assert "Not in the session" in words(page)
    assert late.player.code in words(page).replace("-", "")


def test_a_search_with_no_match_says_what_became_of_that_character(evening, late):
    CharacterFactory(campaign=evening.campaign, name="Sørensen", dead=True)
    assert words(evening.page("elsewhere", q="soren")) == "Sørensen is dead."
    assert words(evening.page("elsewhere", q="robin")) == "Åsa is not in the session. Add to the session"
    assert words(evening.page("elsewhere", q="zoe")) == ""
