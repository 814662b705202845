from datetime import timedelta

import pytest

from characters.players import erasure, player_links
from resolution import clock, live
from resolution.models import Delivery, Message, Reply
from resolution.narration import gm
from resolution.story.messages import reading
from tests.resolution.support.evening import words
from tests.resolution.support.stored_session import phone_of


def last_entry(club):
    return str(gm.describe(club.timeline.entries[-1]))


def answer(club, name, text, key="the-same-key"):
    delivery = Delivery.objects.filter(character=club.rows[name]).first()
    return club.phones[name].post(club.url("phone-message", delivery.pk), {"text": text, "key": key})


@pytest.mark.parametrize(
    ("to", "readers"),
    [
        ({"who": ["Cy"]}, {"Cy"}),
        ({"groups": "Crew"}, {"Ana", "Bo"}),
        ({"groups": "everyone", "who": ["Ana"]}, {"Ana", "Bo", "Cy"}),
    ],
)
def test_a_line_reaches_those_whom_it_is_for_and_no_other_phone_hears(club, monkeypatch, to, readers):
    heard = []
    monkeypatch.setattr(live, "announce", heard.extend)
    groups = {"groups": club.value(to["groups"])} if "groups" in to else {}
    club.tap("tell", text="A <b>whisper</b>", **to | groups)
    assert set(heard) == {
        live.desk(club.campaign.pk),
        *(live.character(club.rows[each].pk) for each in readers),
    }
    assert {name for name in club.phones if "A message for you" in club.sheet(name)} == readers
    assert "whisper" not in "".join(map(club.sheet, club.phones))
    assert club.who_reads("A <b>whisper</b>") == readers
    assert "A message for you" not in "".join(map(club.sheet, club.phones))
    assert "whisper" not in club.session.entries.last().command


def test_a_group_is_those_in_the_session_unless_the_gm_says_otherwise(club):
    club.tap("leave", target="Bo")
    club.post("send-message", text="Present", **club.to("Crew"))
    club.post("send-message", text="All of you", absent_too="on", **club.to("Crew"))
    club.post("send-message", text="By name", **club.to("Bo"))
    assert [club.who_reads(text) for text in ("Present", "All of you", "By name")] == [
        {"Ana"},
        {"Ana", "Bo"},
        {"Bo"},
    ]


def test_between_sessions_everyone_includes_a_player_whose_character_died(club):
    club.tap("death", target="Bo", cause="Airlock")
    club.end()
    club.post("send-message", text="See you next month", **club.to("everyone"))
    club.post("send-message", text="Crew meeting", **club.to("Crew"))
    club.start("Ana")
    assert (club.who_reads("next month"), club.who_reads("Crew meeting")) == ({"Ana", "Bo", "Cy"}, {"Ana"})


@pytest.mark.parametrize("running", [True, False])
def test_sending_twice_sends_once(club, running):
    if not running:
        club.end()
    for _ in range(2):
        club.post("send-message", text="Once", key="the-same-key", **club.to("Ana"))
    assert Message.objects.count() == 1


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"text": "Hi"}, 422, "Pick whom it is for."),
        ({"who": ["Ana"]}, 422, "Type what to tell them."),
        ({"who": ["Ana"], "text": "x" * 501}, 422, "500"),
        ({"who": ["Boss"], "text": "Hi"}, 409, "Nobody would get it."),
        ({"groups": "faction:987", "text": "Hi"}, 422, "deleted or merged"),
        ({"who": ["Ana"], "handout": 987}, 422, "That handout has been deleted."),
    ],
)
def test_what_cannot_be_sent_says_why_and_keeps_the_text(club, fields, status, reason):
    club.tap("bring-in", cast=club.rows["Boss"].pk)
    reply = words(club.tap("tell", status=status, **fields))
    assert reason in reply
    assert fields.get("text", "") in reply
    assert not Message.objects.exists()


def test_a_late_tap_after_the_session_sends_nothing(club):
    club.end()
    club.tap("tell", who=["Ana"], text="Late", status=409)
    assert not Message.objects.exists()


def test_undo_takes_it_back_and_undoing_that_returns_it(club):
    club.tap("tell", who=["Ana"], text="Oops")
    told = club.timeline.revision
    assert "A short message would be taken back from Ana." in words(club.open(f"entries/{told}/strike"))
    club.undo()
    assert club.who_reads("Oops") == set()
    assert "taken back" in words(club.page("messages"))
    club.tap(
        f"entries/{told + 1}/strike",
        undo=1,
        previewed=club.open(f"entries/{told + 1}/strike", undo=1).context["preview"].digest,
    )
    assert club.who_reads("Oops") == {"Ana"}


def test_gms_see_who_has_opened_it_and_can_take_it_back_reword_and_delete_it(club):
    club.tap("tell", groups=club.value("Crew"), text="Meet at nine")
    message = Message.objects.get()
    anas = message.deliveries.get(character=club.rows["Ana"])
    assert "Meet" not in words(club.phones["Ana"].get(club.url("phone-message", anas.pk)))
    club.reads("Ana")
    assert "1 of 2 opened" in words(club.page("messages"))
    page = words(club.page("message", message.pk))
    assert ("Ana opened" in page, "Bo not opened" in page) == (True, True)

    club.post("take-back", message.pk, only=anas.pk)
    assert club.who_reads("nine") == {"Bo"}
    assert club.phones["Ana"].get(club.url("phone-message", anas.pk)).status_code == 404
    assert "For Ana" not in words(club.page("print-message", message.pk))
    club.post("give-back", message.pk)
    club.post("reword-message", message.pk, text="Meet at ten")
    assert club.who_reads("Meet at ten") == {"Ana", "Bo"}
    club.post("delete-message", message.pk)
    assert club.who_reads("Meet") == set()


def test_an_answer_reaches_the_gms_once_and_no_player(club):
    club.tap("tell", groups=club.value("Crew"), text="Well?")
    for _ in range(2):
        assert answer(club, "Ana", "I accept").status_code == 302
    assert "Ana answers I accept" in words(club.page("desk"))
    assert club.who_reads("I accept") == {"Ana"}
    club.post("mark-read", Reply.objects.get().pk, status=204)
    assert "I accept" not in words(club.page("desk"))
    assert "seen by a GM" in club.reads("Ana")


def test_a_new_player_of_a_character_has_its_messages_but_not_the_old_players_answers(club):
    club.tap("tell", who=["Ana"], text="A clue")
    answer(club, "Ana", "Private")
    ana, old = club.rows["Ana"], club.phones["Ana"]
    ana.player = None
    ana.save()
    club.phones |= {"Ana": phone_of(player_links.ensure_player(ana)), "Old": old}
    assert (club.who_reads("A clue"), club.who_reads("Private")) == ({"Ana"}, set())


def test_answers_are_limited_in_size_rate_and_number(club, monkeypatch):
    club.tap("tell", who=["Ana"], text="Well?")
    club.reads("Ana")
    assert answer(club, "Ana", "x" * 501).status_code == 422
    for n in range(reading.ANSWERS_A_MINUTE):
        answer(club, "Ana", f"Number {n}")
    refused = words(answer(club, "Ana", "One more"))
    assert ("Wait a minute" in refused, "One more" in refused) == (True, True)
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=2))
    monkeypatch.setattr(reading, "ANSWERS_TO_A_MESSAGE", 6)
    assert answer(club, "Ana", "One more").status_code == 302
    assert "Speak to whoever runs" in words(answer(club, "Ana", "And another"))


def test_a_deaths_entry_knows_of_the_warning(club):
    club.tap("tell", groups="everyone:", text="Run", warning="on")
    assert "Your character could die." in club.reads("Ana")
    assert "It has not been opened on a phone." in words(club.open("death", target="Bo"))
    club.tap("death", target="Ana", cause="Bomb")
    assert "The player was warned: Bomb" in last_entry(club)
    assert "had opened the warning" in last_entry(club)
    club.tap("death", target="Bo", cause="Bomb")
    assert "not opened on a phone" in last_entry(club)


@pytest.mark.parametrize("how", ["plain", "undone", "taken back", "last session"])
def test_what_does_not_count_as_a_warning(club, how):
    club.tap("tell", who=["Ana"], text="Run", warning="" if how == "plain" else "on")
    if how == "undone":
        club.undo()
    elif how == "taken back":
        club.post("take-back", Message.objects.get().pk)
    elif how == "last session":
        club.end()
        club.start()
    club.tap("death", target="Ana", cause="Bomb")
    assert "The player was not warned" in last_entry(club)


def test_a_warning_sent_before_the_night_counts(club):
    club.end()
    club.post("send-message", text="Tonight is deadly", warning="on", **club.to("everyone"))
    club.start()
    club.tap("death", target="Ana", cause="Bomb")
    assert "The player was warned" in last_entry(club)


def test_erasing_a_player_takes_their_answers_and_their_name(club):
    player = club.rows["Ana"].player
    player.name = "Sam Quinn"
    player.save()
    club.tap("tell", groups=club.value("Crew"), text="Sam Quinn has the key")
    answer(club, "Ana", "Ring me")
    answer(club, "Bo", "Ask Sam Quinn")
    handout, scene = club.write("For Sam Quinn"), club.plan("Raid", crew="Sam Quinn")
    erasure.erase(player, club.gm, {})
    pages = [
        club.page("message", Message.objects.get().pk),
        club.page("handout", handout.pk),
        club.page("scene", scene.pk),
    ]
    assert [page for page in pages if "Sam Quinn" in page.text or "Ring me" in page.text] == []
    assert "Ask […]" in words(pages[0])


def test_a_player_keeps_their_own_log(club):
    for _ in range(14):
        club.tap("test", by="Ana", skill="Medicine", die=9)
    club.tap("adjust", target="Bo", amount=-1)
    club.end()
    club.start()
    assert "My log, session by session" in club.sheet("Ana")
    log = club.phones["Ana"].get(club.url("phone-log"), {"session": 2})
    assert (len(log.context["log"]), "Health" in words(log)) == (14, False)
    assert (
        club.phones["Ana"].get(club.url("phone-log"), {"session": 2, "as": club.rows["Bo"].pk}).status_code
        == 404
    )


def test_a_campaign_with_none_of_this_shows_none(club):
    assert [each for each in ("essage", "andout", "a tag") if each in club.sheet("Ana")] == []
    desk = words(club.page("desk"))
    # The one mention is the link under More, by which the first scene is planned.
    assert (desk.count("cene"), desk.count("andout")) == (1, 0)
