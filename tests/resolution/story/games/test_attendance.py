"""Announcing a game, and who is coming to it."""

import pytest

from characters.models import Character
from tests.resolution.support.evening import words
from tests.resolution.support.month import form_on, in_days, text_of
from tests.resolution.support.stored_session import phone_of


def counts(month):
    return text_of(month.page("desk"), "#who-is-coming dd")


def test_a_campaign_that_uses_none_of_it_sees_none(month):
    ana = month.rows["Ana"].pk
    pages = [month.page("desk"), month.page("character", ana), month.page("scene"), month.page("new-handout")]
    shown = " ".join(text for page in pages for text in text_of(page, "main > :not(nav)")) + month.sheet(
        "Ana"
    )
    assert [word for word in ("plot", "downtime", "playing", "calendar") if word in shown.lower()] == []
    assert "Ranged 2" in month.sheet("Ana")


def test_players_answer_with_one_tap_and_gms_see_who_has_not(month):
    game = month.announce(place="Scout hall")
    assert "Scout hall" in month.sheet("Ana")
    month.say("Ana", "away", game)
    month.say("Ana", "playing", game)
    month.say("Bo", "crewing", game)
    assert counts(month) == ["1", "1", "0", "1"]
    assert text_of(month.page("next-game"), "#unanswered > p:first-of-type") == ["Cy"]
    assert text_of(month.phones["Ana"].get(month.url("phone")), ".answers [aria-pressed=true]") == ["Playing"]


def test_a_gm_answers_for_a_player_and_for_a_character_who_has_none(month):
    game, di = month.announce(), month.campaign.characters.create(name="Di")
    month.post("answer-for-character", game.pk, di.pk, answer="away", day=game.day)
    month.post("answer-for-player", game.pk, month.player("Bo").pk, answer="playing", day=game.day)
    assert counts(month) == ["1", "0", "1", "2"]
    month.post("answer-for-player", game.pk, month.player("Bo").pk, answer="", day=game.day)
    assert counts(month) == ["0", "0", "1", "3"]


def test_crew_are_asked_but_not_a_player_whose_characters_are_gone(month):
    helper = month.campaign.players.create(name="Helper")
    Character.objects.filter(pk=month.rows["Cy"].pk).update(retired=True)
    month.announce(place="Scout hall")
    assert text_of(month.page("next-game"), "#unanswered > p:first-of-type") == ["Ana, Bo, Helper"]
    assert "Scout hall" in words(phone_of(helper).get(month.url("phone")))


def test_an_answer_is_for_the_day_that_was_shown(month):
    game = month.announce()
    month.say("Ana", "playing", game)
    month.post("edit-game", game.pk, day=game.day, time="18:00", seen=0)
    assert counts(month)[0] == "1"
    month.post("edit-game", game.pk, day=in_days(16), time="18:00", seen=1)
    assert "The date has changed since you answered" in month.sheet("Ana")
    assert "The game has moved" in month.say("Bo", "playing", game)
    assert counts(month) == ["0", "0", "0", "3"]


def test_only_the_addresses_of_those_who_have_not_answered_and_each_field_apart(month):
    email, kin = (
        month.campaign.details.create(name=name, about="player") for name in ("Email", "Next of kin")
    )
    for name, own in (("Ana", "ana@example.org"), ("Bo", "Bo <bo@example.org>."), ("Cy", "none @ all")):
        details = {email.key: own, kin.key: f"Mum, mum.{name}@example.org"}
        month.campaign.players.filter(pk=month.player(name).pk).update(details=details)
    month.say("Ana", "away", month.announce())
    page = month.page("next-game")
    assert text_of(page, "#unanswered textarea") == [
        "bo@example.org",
        "mum.Bo@example.org, mum.Cy@example.org",
    ]
    assert "1 of them has no address there" in words(page)


def test_starting_a_session_takes_up_the_next_game_and_a_gm_can_give_it_back(month):
    later, first = month.announce(in_days(40)), month.announce(in_days(9))
    month.say("Ana", "playing", first)
    reply = month.client.post(month.url("start-session"), {"key": "start"}, follow=True)
    assert f"This session is the game of {first}" in words(reply)
    assert "That game has started" in month.say("Bo", "playing", first)
    assert month.page("next-game").context["game"] == later
    month.post("cancel-game", first.pk)
    month.post("game-not-played", first.pk, **form_on(month.page("next-game"), f"#started-{first.pk}"))
    assert text_of(month.page("next-game"), "#when dd") == ["1", "0", "0", "2"]


def test_a_game_whose_day_passed_is_no_longer_next(month, time_machine):
    game = month.announce(place="Scout hall")
    time_machine.move_to(f"{in_days(10)}T05:00Z")
    assert "Scout hall" in month.sheet("Ana")
    time_machine.shift(2 * 3600)
    assert "Scout hall" not in month.sheet("Ana")
    month.start()
    game.refresh_from_db()
    assert game.session is None


def test_an_answer_to_a_cancelled_game_says_so(month):
    game = month.announce()
    month.post("cancel-game", game.pk)
    assert "has been cancelled" in month.say("Ana", "playing", game)


@pytest.mark.parametrize(
    ("day", "time", "why"),
    [
        ("2020-01-01", "19:00", "That day has passed"),
        ("9999-12-31", "23:00", "Check the year"),
        ("2036-03-30", "01:30", "The clocks change"),
        ("2036-01-05", "19:00", "already announced"),
    ],
)
def test_a_game_that_cannot_be_is_refused(month, day, time, why):
    month.campaign.time_zone = "Europe/London"
    month.campaign.save()
    month.announce("2036-01-05")
    assert why in words(month.post("new-game", status=422, day=day, time=time))


@pytest.mark.parametrize("role", ["gm", "door"])
def test_the_door_lists_the_expected_first_with_the_fields_marked_for_it(month, role):
    details = month.campaign.details
    allergy, phone = (
        details.create(name=n, about="player", at_door=n == "Allergy") for n in ("Allergy", "Phone")
    )
    values = {allergy.key: "Nuts", phone.key: "0123"}
    helper = month.campaign.players.create(name="Helper", details=values)
    month.campaign.players.filter(pk=month.player("Cy").pk).update(details=values)
    game = month.announce()
    month.say("Ana", "away", game)
    month.say("Cy", "playing", game)
    month.post("answer-for-player", game.pk, helper.pk, answer="crewing", day=game.day)
    month.start("Raider")
    page = month.crew(role).get(month.url("door"))
    assert text_of(page, ".guest") == ["Cy #3 Allergy: Nuts Expected", "Bo #2", "Ana #1 Away"]
    assert text_of(page, "#helpers li") == ["Helper Allergy: Nuts"]
    assert "0123" not in words(page)
