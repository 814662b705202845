"""What a player writes, until the deadline."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from characters.models import Character
from characters.players import erasure
from tests.resolution.support.evening import words
from tests.resolution.support.month import form_on, in_days, text_of
from tests.resolution.support.stored_session import phone_of


@pytest.fixture
def month(month):
    month.open_downtime("What do you do?", "Whom do you meet?")
    return month


def texts(month, name="Ana"):
    return [each.text for each in month.downtime(name).texts.all()]


def paste(month, name, text):
    address, field = month.at("write-downtime", name), f"text_{month.period.questions.first().pk}"
    assert month.client.post(address, form_on(month.client.get(address), "#writing") | {field: text}).url


def test_the_queue_gives_a_deadline_its_year_once_it_is_long_past(month, monkeypatch):
    def deadline():
        return re.search(r"Closed <time[^>]*>([^<]*)", month.client.get(month.url("downtime-queue")).text)[1]

    for days, has_year in ((100, False), (200, True)):
        monkeypatch.setattr(
            "django.utils.timezone.now", lambda days=days: datetime.now(UTC) + timedelta(days)
        )
        assert bool(re.search(r"\d{4}", deadline())) is has_year


def test_one_page_saves_again_and_again(month):
    page = month.writing_page("Ana")
    for typed in (("I", ""), ("I hide", "Bo"), ("", "Bo")):
        assert month.type("Ana", *typed, on=page).status_code == 200
        assert texts(month) == [text for text in typed if text]
    assert "Sent" in month.sheet("Ana")


def test_another_page_replaces_it_only_after_seeing_it(month):
    phone, laptop = month.writing_page("Ana"), month.writing_page("Ana")
    month.type("Ana", "From my phone", on=phone)
    refused = month.type("Ana", "From my laptop", on=laptop)
    assert (refused.status_code, "From my phone" in words(refused), texts(month)) == (
        422,
        True,
        ["From my phone"],
    )
    month.type("Ana", "From my laptop", on=laptop, text_version=1)
    assert texts(month) == ["From my laptop"]
    assert month.type("Ana", "From my phone, again", on=phone).status_code == 422


def test_the_limit_is_for_all_the_questions_together(month):
    assert "10,000 of 10,000" in words(month.type("Ana", "é\r\n" * 2499 + "ab", "b" * 5000))
    assert "10,001 characters in all" in words(month.type("Ana", "a" * 5000, "b" * 5001))
    assert len(texts(month)[1]) == 5000


@pytest.mark.parametrize(
    ("zone", "deadline", "closes"),
    [
        ("Europe/London", "2036-03-29T23:59", (2036, 3, 29, 23, 59)),
        ("Europe/London", "2036-03-30T23:59", (2036, 3, 30, 22, 59)),
        ("America/New_York", "2036-11-02T23:59", (2036, 11, 3, 4, 59)),
        ("Australia/Sydney", "2036-04-06T23:59", (2036, 4, 6, 13, 59)),
    ],
)
def test_it_closes_on_the_campaigns_clock_across_a_change(month, time_machine, zone, deadline, closes):
    month.campaign.time_zone = zone
    month.campaign.save()
    month.open_downtime("What?", deadline=deadline)
    time_machine.move_to(datetime(*closes, tzinfo=UTC) - timedelta(seconds=1), tick=False)
    page = month.writing_page("Ana")
    assert "23:59" in month.sheet("Ana")
    assert month.type("Ana", "In time", on=page).status_code == 200
    time_machine.shift(1)
    assert "has closed" in words(month.type("Ana", "Too late", on=page))
    assert texts(month) == ["In time"]


@pytest.mark.parametrize(
    ("deadline", "why"),
    [
        ("2036-03-30T01:30", "The clocks change"),
        ("2036-10-26T01:30", "The clocks change"),
        ("2020-01-01T12:00", "That time has passed"),
        ("9999-12-31T23:59", "Check the year"),
        ("0001-01-01T00:00", "Check the year"),
    ],
)
def test_a_deadline_that_cannot_be_is_refused(month, deadline, why):
    month.campaign.time_zone = "Europe/London"
    month.campaign.save()
    assert why in words(month.post("new-period", status=422, title="Letters", deadline=deadline))


def test_an_extension_is_for_one_and_a_gm_can_always_paste(month, time_machine):
    pages = {name: month.writing_page(name) for name in ("Ana", "Bo")}
    month.client.post(month.at("extend-downtime", "Ana"), {"until": f"{in_days(8)}T12:00"})
    time_machine.move_to(f"{in_days(7)}T12:00Z")
    assert [month.type(name, "Late", on=page).status_code for name, page in pages.items()] == [200, 422]
    assert "Change it" in month.sheet("Ana")
    paste(month, "Bo", "Came by chat")
    assert "Came by chat With the GMs" in month.sheet("Bo")


def test_an_extension_cannot_shorten(month):
    reply = month.client.post(
        month.at("extend-downtime", "Ana"), {"until": f"{in_days(2)}T12:00"}, follow=True
    )
    assert ("Choose a time after" in words(reply), month.period.downtimes.count()) == (True, 0)


@pytest.mark.parametrize("change", [{"dead": True}, {"retired": True}, {"kind": "npc"}])
def test_only_a_living_pc_writes(month, change):
    page = month.writing_page("Ana")
    Character.objects.filter(pk=month.rows["Ana"].pk).update(**change)
    assert month.type("Ana", "From beyond", on=page).status_code == 422
    assert "Write it" not in month.sheet("Ana")


def test_a_characters_next_player_sees_it_only_if_a_gm_passes_it_on(month):
    month.type("Ana", "My own words")
    month.answer("Ana", "release", answer="For her alone")
    ana, bo = month.player("Ana"), month.player("Bo")
    ana.characters.update(player=bo)
    for name in ("Ana", "Bo"):
        assert "words" not in (shown := month.all_that_is_shown(name))
        assert "For her" not in shown
    month.client.post(month.at("pass-on-downtime", "Ana"), {"player": bo.pk})
    assert "For her alone" in month.all_that_is_shown("Bo")


def test_an_edit_of_the_questions_loses_nothing(month):
    page = month.writing_page("Ana")
    month.type("Ana", "I hide", on=page)
    shown = form_on(month.page("edit-period", month.period.pk), "#period-form")
    assert "only be reworded" in words(
        month.post("edit-period", month.period.pk, status=422, **shown | {"question_1": ""})
    )
    second = month.period.questions.last()
    month.post("edit-period", month.period.pk, **shown | {"question_2": "", "question_3": "And then?"})
    assert "question has been removed" in words(
        month.type("Ana", "I hide", on=page, **{f"text_{second.pk}": "Bo"})
    )
    month.post("delete-period", month.period.pk)
    assert texts(month) == ["I hide"]


@pytest.mark.parametrize("case", ["deleted", "only answered", "pasted before they had a player"])
def test_nothing_of_it_follows_the_character_to_a_later_player(month, case):
    ana = Character.objects.filter(pk=month.rows["Ana"].pk)
    if case == "deleted":
        month.type("Ana", "For her eyes")
    elif case != "only answered":
        ana.update(player=None)
        paste(month, "Ana", "For her eyes")
    month.answer("Ana", "release", answer="For her ears")
    earlier = month.player("Ana")
    ana.update(player=month.player("Bo"))
    if case == "deleted":
        month.client.post(reverse("admin:characters_player_delete", args=[earlier.pk]), {"post": "yes"})
        assert not month.campaign.players.filter(pk=earlier.pk).exists()
    assert "For her" not in month.all_that_is_shown("Bo")


def test_a_later_player_starts_afresh_once_it_is_cleared(month):
    month.type("Ana", "My own words")
    month.player("Ana").characters.update(player=month.player("Bo"))
    month.phones["Ana"] = month.phones["Bo"]
    assert "isn’t here" in words(month.phones["Ana"].get(month.at("phone-downtime", "Ana")))
    paste(month, "Ana", "")
    month.type("Ana", "New words")
    assert "New words" in month.sheet("Ana")


def test_erasing_reaches_what_was_passed_on_and_a_page_left_open_does_not_bring_it_back(month):
    month.type("Ana", "My own words")
    ana, address = month.player("Ana"), month.at("write-downtime", "Ana")
    left_open = form_on(month.client.get(address), "#writing")
    ana.characters.update(player=month.player("Bo"))
    month.client.post(month.at("pass-on-downtime", "Ana"), {"player": month.player("Bo").pk})
    erasure.erase(ana, month.gm, {})
    month.client.post(address, left_open)
    assert (texts(month), month.downtime("Ana").stage) == ([], "empty")


def test_a_save_that_was_overtaken_does_not_win(month):
    page = month.writing_page("Ana")
    month.type("Ana", "I hide, and wait", on=page, keystroke=16)
    month.type("Ana", "I hide", on=page, keystroke=6)
    month.type("Ana", "I hide, and wait", on=page, keystroke=18)
    month.type("Ana", "I hide, and waits", on=page, keystroke=17)
    assert texts(month) == ["I hide, and wait"]


def test_a_question_that_moves_keeps_what_was_written_under_it(month):
    month.type("Ana", "I hide", "Bo")
    moved = {"question_1": "Where?", "question_2": "What do you do?", "question_3": "Whom do you meet?"}
    shown = form_on(month.page("edit-period", month.period.pk), "#period-form")
    month.post("edit-period", month.period.pk, **shown | moved)
    written = [
        (each.question.position, each.question.text, each.text) for each in month.downtime("Ana").texts.all()
    ]
    assert written == [(2, "What do you do?", "I hide"), (3, "Whom do you meet?", "Bo")]


def edit_questions(month, *questions, status=302):
    asked = {f"question_{n}": text for n, text in enumerate((*questions, "", "", "")[:5], 1)}
    shown = form_on(month.page("edit-period", month.period.pk), "#period-form")
    return month.post("edit-period", month.period.pk, status=status, **shown | asked)


def test_questions_with_the_same_words_stay_apart(month):
    month.open_downtime("An action", "A contact", "An action")
    month.type("Ana", "", "Bo", "I hide")
    edit_questions(month, "An action", "A contact", "An action")
    assert [each.question.position for each in month.downtime("Ana").texts.all()] == [2, 3]


@pytest.mark.parametrize(
    "questions", [["Whom do you see?"], ["Where?", "What did you do?", "Whom do you meet?"]]
)
def test_a_written_question_is_not_reworded_in_the_save_that_changes_the_list(month, questions):
    month.type("Ana", "I hide")
    assert "in a save of its own" in words(edit_questions(month, *questions, status=422))


def test_a_gm_does_not_paste_a_new_players_words_under_the_earlier_ones_name(month):
    month.type("Ana", "My own words")
    month.player("Ana").characters.update(player=month.player("Bo"))
    address, field = month.at("write-downtime", "Ana"), f"text_{month.period.questions.first().pk}"
    reply = month.client.post(address, form_on(month.client.get(address), "#writing") | {field: "New words"})
    assert (reply.status_code, texts(month)) == (422, ["My own words"])


@pytest.mark.parametrize("erased", ["first", "second"])
def test_a_text_that_two_players_wrote_goes_with_either(month, erased):
    month.type("Ana", "Mine")
    players = {"first": month.player("Ana"), "second": month.player("Bo")}
    players["first"].characters.update(player=players["second"])
    month.client.post(month.at("pass-on-downtime", "Ana"), {"player": players["second"].pk})
    month.phones["Ana"] = month.phones["Bo"]
    month.type("Ana", "Mine, and mine")
    erasure.erase(players[erased], month.gm, {})
    assert texts(month) == []


def test_whoever_is_given_an_erased_players_place_does_not_get_their_answers(month):
    month.answer("Ana", "release", answer="For her ears")
    erasure.erase(month.player("Ana"), month.gm, {})
    month.phones["Ana"] = phone_of(month.player("Ana"))
    assert "For her" not in month.all_that_is_shown("Ana")


def test_a_closed_downtime_is_not_opened_again_past_the_limit(month):
    periods = month.campaign.downtime_periods
    for _ in range(9):
        periods.create(title="Open", deadline=month.period.deadline)
    edit_questions(month, "What now?")
    month.period = periods.create(title="Closed", deadline=datetime(2020, 1, 1, tzinfo=UTC))
    shown = form_on(month.page("edit-period", month.period.pk), "#period-form") | {"question_1": "Well?"}
    again = month.post(
        "edit-period", month.period.pk, status=422, **shown | {"deadline": f"{in_days(5)}T23:59"}
    )
    assert "Up to 10 downtimes" in words(again)


def test_questions_after_the_last_one_in_use_are_folded_away(month):
    assert len(text_of(month.page("new-period"), "#more-questions textarea")) == 3
    month.open_downtime("Where?", "", "Why?", deadline="2036-01-04T23:59")
    assert text_of(month.page("new-period"), "#more-questions label") == ["Question 4", "Question 5"]
