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


def test_a_player_with_no_living_character_is_asked_only_if_they_came_last_time(month):
    helper, last = month.campaign.players.create(name="Helper"), month.announce(in_days(1))
    month.campaign.players.filter(pk=month.player("Cy").pk).update(name="Kit")
    month.say("Cy", "playing", last)
    month.start()
    month.end()
    Character.objects.filter(name__in=["Bo", "Cy"]).update(dead=True)
    month.announce(place="Scout hall")
    assert text_of(month.page("next-game"), "#unanswered > p:first-of-type") == ["Ana, Kit"]
    assert "Scout hall" in words(phone_of(helper).get(month.url("phone")))


def test_an_answer_is_for_the_day_that_was_shown(month):
    game = month.announce()
    month.say("Ana", "playing", game)
    month.post("edit-game", game.pk, day=game.day, time="18:00", seen=0)
    assert (counts(month)[0], "This has changed since you answered" in month.sheet("Ana")) == ("1", True)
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
    month.post("start-session", expected="", game=first.pk)
    month.session = month.campaign.sessions.first()
    assert [figure.name for figure in month.state.present] == ["Ana"]
    assert "That game has started" in month.say("Bo", "playing", first)
    assert month.page("next-game").context["game"] == later
    month.post("cancel-game", first.pk, cancelled="")
    month.end()
    month.post("game-not-played", first.pk, **form_on(month.page("desk"), f"#started-{first.pk}"))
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


def test_an_extra_session_or_a_stale_page_takes_up_no_game(month):
    first, _later = month.announce(), month.announce(in_days(40))
    shown = form_on(month.page("desk"), "#start")
    month.post("cancel-game", first.pk, cancelled="")
    month.post("start-session", **shown)
    assert month.campaign.sessions.count() == 2
    month.post("start-session", **form_on(month.page("desk"), "#start"), extra="")
    assert (month.campaign.sessions.count(), month.campaign.games.exclude(session=None).count()) == (3, 0)


def test_players_are_told_of_a_cancelled_game_and_it_can_be_on_again(month):
    game = month.announce()
    month.say("Bo", "playing", game)
    month.post("cancel-game", game.pk, cancelled="")
    assert f"The game of {game} is cancelled" in month.sheet("Bo")
    assert "has been cancelled" in month.say("Ana", "playing", game)
    assert "STATUS:CANCELLED" in month.page("game-calendar", game.pk).text
    month.post("cancel-game", game.pk)
    month.post("delete-game", game.pk)
    assert counts(month) == ["1", "0", "0", "2"]


def test_the_door_expects_a_player_only_until_one_of_their_characters_is_in(month):
    month.campaign.characters.create(name="Spare", player=month.player("Ana"))
    game = month.announce()
    for name in ("Ana", "Bo"):
        month.say(name, "playing", game)
    month.start("Ana")
    assert text_of(month.page("door"), "#head-count, .guest .action") == [
        "1 of 4 in · 1 more is expected",
        "Expected",
    ]


@pytest.mark.parametrize(
    ("day", "time", "why"),
    [
        ("2020-01-01", "19:00", "That day has passed"),
        ("9999-12-31", "23:00", "Check the year"),
        ("2036-03-30", "01:30", "The clocks change"),
        ("2036-01-05", "19:00", "already a game"),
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


def test_cancelled_games_do_not_push_the_next_off_the_phone(month):
    for days in range(1, 8):
        month.announce(in_days(days), place=f"Hall {days}")
    month.campaign.games.exclude(place="Hall 7").update(is_cancelled=True)
    assert "Hall 7" in month.sheet("Ana")
