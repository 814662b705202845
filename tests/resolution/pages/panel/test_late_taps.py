"""A tap means what the GM saw when they made it."""

import html
import re
from urllib.parse import parse_qsl
from uuid import uuid4

import pytest

from tests.resolution.support.evening import end, hidden_value, next_session, words


def answer(question, button):
    values = re.search(rf'data-with="([^"]*)">\s*{button}', question.text)[1]
    return dict(parse_qsl(html.unescape(values), keep_blank_values=True))


def test_undo_takes_back_a_tap_that_the_page_had_not_shown_yet(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    evening.tap("adjust", target="Bo", amount=-1, key="the-mis-tap")
    for _ in range(2):
        evening.tap("undo", entry=3, seen=3, last_tap="the-mis-tap", key="sent-twice")
    assert (evening.figure("Ana").health, evening.figure("Bo").health) == (3, 4)
    evening.tap("undo", entry=3, seen=5)
    assert evening.figure("Ana").health == 4


def test_undo_strikes_nothing_else_when_its_tap_never_got_in(evening):
    assert "nothing that can be undone" in words(evening.tap("undo", status=409))
    evening.tap("adjust", target="Ana", amount=-1)
    assert "nothing was undone" in words(evening.tap("undo", entry=3, seen=3, last_tap="refused", status=409))
    assert evening.figure("Ana").health == 3


@pytest.fixture
def held(evening):
    """An attack that was tapped in round 1, which another GM has since ended."""
    evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"])
    evening.tap("end-round", fight=3, round=1, client=evening.colleague)
    return {"by": "Ana", "target": "Bo", "weapon": "Pistol", "die": 7, "seen": 3, "key": uuid4().hex}


@pytest.mark.parametrize(("round_chosen", "health", "spent"), [(1, 2, False), (2, 4, True)])
def test_a_held_attack_counts_for_the_round_that_the_gm_chooses(evening, held, round_chosen, health, spent):
    question = evening.tap("attack", status=409, **held)
    assert "Round 1 ended before this arrived." in words(question)
    assert "Bo would have Health 2, not 4." in words(question)
    assert evening.timeline.revision == 4
    for _ in range(2):
        evening.tap("attack", **held | answer(question, f"Count it for round {round_chosen}"))
    assert evening.figure("Bo").health == health
    assert evening.state.fights[3].has_acted(evening.figure("Ana").id) == spent


def test_one_undo_takes_back_a_late_attack(evening, held):
    evening.tap("attack", **held | answer(evening.tap("attack", status=409, **held), "Count it for round 1"))
    assert "Entry 5 arrived late, and counts before entry 4." in words(evening.page("log"))
    evening.tap("undo", entry=6)
    assert (evening.figure("Bo").health, evening.state.fights[3].deeds) == (4, ())


def test_the_gm_is_asked_again_if_the_answer_would_now_do_something_else(evening, held):
    chosen = answer(evening.tap("attack", status=409, **held), "Count it for round 1")
    evening.tap("adjust", target="Bo", amount=-2)
    assert "Bo would be unconscious" in words(evening.tap("attack", status=409, **held | chosen))


def test_the_desk_does_not_roll_again_for_an_answer(evening, held):
    question = evening.tap("attack", status=409, **held | {"die": "server"})
    assert answer(question, "Count it for round 1")["die"] == answer(question, "Count it for round 2")["die"]


def test_the_npcs_are_not_rolled_for_a_round_that_the_gm_never_saw(evening, held):
    assert "That round has ended." in words(evening.tap("roll-npcs", fight=3, round=1, status=409))


def test_a_late_declaration_can_count_for_its_round(evening):
    evening.tap("adjust", target="Bo", amount=-4)
    evening.tap("start-fight", fighters=["Ana", "Bo"])
    evening.tap("end-round", fight=4, round=1)
    held = {"by": "Ana", "target": "Bo", "seen": 4}
    evening.tap(
        "declare", **held | answer(evening.tap("declare", status=409, **held), "Count it for round 1")
    )
    assert "Bo dies" in words(evening.tap("confirm", target="Bo"))


@pytest.mark.parametrize(
    ("path", "tap"),
    [("death", {"target": "Bo", "cause": "Airlock"}), ("undo", {"entry": 3}), ("entries/3/strike", {})],
)
def test_a_tap_for_an_ended_session_offers_to_reopen_it(evening, path, tap):
    evening.tap("adjust", target="Bo", amount=-1)
    end(evening)
    evening.tap(path, **tap, **answer(evening.tap(path, status=409, **tap), "Reopen"))
    assert (evening.state.ended, evening.figure("Bo").health) == (False, 0 if path == "death" else 4)


def test_a_session_is_not_reopened_for_a_tap_that_it_then_refuses(evening):
    end(evening)
    refused = evening.tap("adjust", target="Bo", amount=1, reopen=1, status=409)
    assert ("Bo is not hurt" in words(refused), evening.state.ended) == (True, True)


def test_only_the_latest_session_is_reopened_for_a_tap(evening):
    first = evening.session
    next_session(evening, "Bo")
    evening.session = first
    question = evening.tap("death", target="Bo", cause="Airlock", reopen=1, status=409)
    assert ("Reopen" in words(question), evening.state.ended) == (False, True)


def test_confirm_is_for_the_declaration_that_was_opened(evening):
    evening.tap("adjust", target="Zoë", amount=-4)
    evening.tap("declare", by="Bo", target="Zoë")
    opened = hidden_value(evening.open("confirm", target="Zoë"), "declaration")
    evening.tap("interrupt", target="Zoë", client=evening.colleague)
    evening.tap("declare", by="Ana", target="Zoë", client=evening.colleague)
    assert "Zoë dies" not in words(evening.open("confirm", target="Zoë", declaration=opened))
    assert "another has been made" in words(
        evening.tap("confirm", target="Zoë", declaration=opened, status=409)
    )


def test_a_won_task_is_stopped_when_the_session_ends(ship):
    ship.tap("task", by="Orla", skill="Engineer", die=5)
    assert "It will count as won." in words(ship.page("end-session", 1))
    end(ship)
    assert "Orla succeeds at Engineer, with 1 success." in words(ship.page("recap", 1))
    ship.client.post(ship.url("reopen-session", 1), {"key": uuid4().hex})
    assert "undo/?entry=3" in ship.page("alerts").text
