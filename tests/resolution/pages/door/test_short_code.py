import pytest
from django.test import Client
from django.utils import timezone

from characters.players import player_links
from resolution.models import CodeGuess
from resolution.pages.door import short_codes
from tests.resolution.support.evening import end, words
from tests.support.factories import PlayerFactory

CODE, WRONG = "ACDE3479", "XXXXXXXX"


@pytest.fixture
def player(evening):
    player = player_links.ensure_player(evening.table.characters["Ana"])
    player.code = CODE
    player.save()
    return player


def send(code, address=1, client=None):
    return (client or Client()).post("/code/", {"code": code}, REMOTE_ADDR=f"192.0.2.{address}")


@pytest.mark.parametrize("typed", [CODE, "acde-3479", " Ac de – 34 79 ", "\uff21\uff23DE3479"])
def test_a_code_opens_the_sheet_however_it_is_typed(player, client, typed):
    assert "Ana" in words(client.get(send(typed, client=client).url))


def test_a_code_out_of_session_is_answered_as_a_wrong_one(evening, player):
    elsewhere, wrong = PlayerFactory(), send(WRONG)
    replies = [send(elsewhere.code)]
    end(evening)
    for reply in [*replies, send(CODE)]:
        assert (reply.status_code, words(reply)) == (422, words(wrong))
        assert "player" not in reply.cookies
    assert CodeGuess.objects.count() == 3


@pytest.mark.parametrize("typed", ["ACDE347", "", "A" * 500, "ACDE\x003479"])
def test_what_cannot_be_a_code_costs_no_try(player, typed):
    assert send(typed).status_code == 422
    assert not CodeGuess.objects.exists()


def test_one_address_is_throttled_for_a_minute_and_no_other(player, monkeypatch):
    assert {send(WRONG).status_code for _ in range(short_codes.FROM_ONE_ADDRESS)} == {422}
    refused = send(CODE)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Wait a minute" in words(refused)
    assert send(CODE, address=2).status_code == 302
    later = timezone.now() + short_codes.WINDOW
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert send(CODE).status_code == 302
    assert not CodeGuess.objects.exists()


def test_a_whole_hall_can_type_right_codes_from_one_address(player):
    assert {send(CODE).status_code for _ in range(short_codes.FROM_EVERYONE + 1)} == {302}


def test_the_overall_limit_shuts_out_nobody_who_is_in_or_can_scan(evening, player, client):
    send(CODE, client=client)
    assert {send(WRONG, address=n).status_code for n in range(short_codes.FROM_EVERYONE)} == {422}
    assert send(CODE, address=200).status_code == 429
    assert CodeGuess.objects.count() == short_codes.FROM_EVERYONE
    assert client.get(evening.url("phone")).status_code == 200
    assert Client().get(f"/p/{player.token}/", follow=True).status_code == 200
