"""What a GM is told when a press no longer fits the state of play."""

import pytest

from tests.resolution.play.items.test_views import BAZAAR
from tests.resolution.support.evening import Evening, words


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
    assert again.context["cause"].entry.number == 4
    assert evening.tap("first-aid", by="Ana", target="Ana", die=9, status=409).context["cause"] is None


def cited(evening, path, **fields):
    cause = evening.tap(path, status=409, **fields).context["cause"]
    return cause and cause.entry.number


def test_a_refusal_for_lack_of_one_thing_cites_no_entry_about_another(db):
    bazaar = Evening(BAZAAR)
    bazaar.tap("give-item", by="Bo", target="Ana", item="Credits", count=5)
    bazaar.tap("give-item", by="Ana", target="Bo", item="Stim", count=2)
    bazaar.tap("give-item", by="Bo", target="Spy", item="Stim", count=1)
    bazaar.tap("spend", target="Ana", pool="Nerve", amount=3)
    bazaar.tap("give", by="Bo", target="Spy", weapon="Knife")
    bazaar.tap("give-item", by="Ana", target="Spy", item="Candy", count=1)
    assert cited(bazaar, "attack", by="Bo", target="Ana", weapon="Rifle", die=9) == 3
    assert cited(bazaar, "give-item", by="Ana", target="Bo", item="Stim", count=1) == 4
    assert cited(bazaar, "spend", target="Ana", pool="Nerve", amount=1) == 6
    bazaar.tap("give", by="Bo", target="Spy", weapon="Rifle")
    assert cited(bazaar, "give", by="Bo", target="Spy", weapon="Knife") == 7
    assert cited(bazaar, "give", by="Ana", target="Spy", weapon="Knife") == 7


def test_nor_one_about_another_merit_or_request(evening):
    hunch, ace = (
        next(m.key for m in evening.figure("Ana").sheet.merits if m.name == n) for n in ("Hunch", "Ace Pilot")
    )
    evening.tap("use-merit", by="Ana", merit=hunch)
    evening.tap("test", by="Ana", skill="Piloting", against=9, die=2, merit=ace)
    assert cited(evening, "use-merit", by="Ana", merit=hunch) == 3
    for _twice in range(2):
        evening.tap("ask", who=["Ana"], skill="Piloting", against=9)
    for request in (5, 6):
        evening.tap("answer", request=request, by="Ana", die=9)
    assert cited(evening, "answer", request=5, by="Ana", die=9) == 7


def test_the_medlab_pad_names_the_doctor(evening):
    evening.tap("adjust", target="Bo", amount=-3)
    evening.tap("admit", by="Zoë", target="Bo")
    assert "Doctor: Zoë" in words(evening.open("treat", target="Bo"))
