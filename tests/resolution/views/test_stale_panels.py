"""What a GM is told when a press no longer fits the state of play."""

import pytest

from tests.resolution.views.conftest import words


@pytest.fixture
def fighting(evening):
    evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"])
    evening.tap("attack", by="Ana", target="Bo", die=9)
    return evening


def test_a_round_that_two_gms_end_at_once_ends_once(fighting):
    fighting.tap("end-round", fight=3, round=1, seen=4, client=fighting.colleague)
    second = fighting.tap("end-round", fight=3, round=1, seen=4, status=409)
    assert ("That round has ended." in words(second), "data-question" in second.text) == (True, False)
    assert fighting.state.fights[3].round == 2


def test_a_fight_ends_though_its_round_has_just_ended(fighting):
    fighting.tap("end-round", fight=3, round=1, seen=4, client=fighting.colleague)
    fighting.tap("end-fight", fight=3, seen=4)
    assert "That fight is over." in words(fighting.tap("end-fight", fight=3, seen=4, status=409))


def test_a_panel_asks_for_no_target_once_the_fight_is_over(fighting):
    fighting.tap("end-fight", fight=3, client=fighting.colleague)
    panel = words(fighting.open("attack", in_fight=3, by="Bo"))
    assert ("That fight is over." in panel, "Who is the target?" in panel) == (True, False)


def test_an_attacker_is_not_their_own_target(evening):
    asked_again = "Ana is the attacker. Pick someone else. Who is the target?"
    assert asked_again in words(evening.open("attack", by="Ana", pick="Ana"))
    assert asked_again in words(evening.tap("attack", by="Ana", target="Ana", die=9, status=422))


def test_a_refusal_cites_the_entry_that_caused_it_or_none(evening):
    evening.tap("adjust", target="Bo", amount=-3)
    evening.tap("first-aid", by="Zoë", target="Bo", die=1)
    evening.tap("attack", by="Ana", target="Bo", die=1)
    again = evening.tap("first-aid", by="Zoë", target="Bo", die=9, status=409)
    assert again.context["cause"].line.number == 4
    assert evening.tap("first-aid", by="Ana", target="Ana", die=9, status=409).context["cause"] is None


def test_the_medlab_pad_names_the_doctor(evening):
    evening.tap("adjust", target="Bo", amount=-3)
    evening.tap("admit", by="Zoë", target="Bo")
    assert "Doctor: Zoë" in words(evening.open("treat", target="Bo"))
