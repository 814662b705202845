"""Asking several players for a roll, and what follows."""

import pytest

from characters.players import player_links
from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Correction
from resolution.play.conditions.rules import AddCondition
from tests.resolution.support.evening import ids, play, words
from tests.resolution.support.stored_session import phone_of

REQUEST = 3


@pytest.fixture
def asked(evening):
    evening.tap("ask", who=["Ana", "Bo", "Zoë"], skill="Piloting", other_skill="Medicine", against=8)
    return evening


def answers(evening):
    return {
        evening.state.figures[who].name: roll for who, roll in evening.state.requests[REQUEST].answers.items()
    }


def healths(evening):
    return [evening.figure(name).health for name in ("Ana", "Bo", "Zoë")]


def test_each_uses_the_better_of_two_skills(asked):
    phone = phone_of(player_links.ensure_player(asked.table.characters["Zoë"]))
    sheet = words(phone.get(asked.url("phone")))
    assert "A GM asks for Piloting or Medicine" in sheet
    assert "your chance with Medicine is 60%" in sheet
    assert "5 + Medicine 3 = 8" in words(asked.tap("answer", request=REQUEST, by="Zoë", die=5))
    assert "5 + Piloting 3 = 8" in words(asked.tap("answer", request=REQUEST, by="Ana", die=5))


def test_the_rest_are_those_who_have_not_rolled_and_can(asked):
    asked.tap("answer", request=REQUEST, by="Ana", die=5)
    asked.tap("adjust", target="Bo", amount=-4)
    asked.tap("roll-rest", request=REQUEST)
    assert (answers(asked)["Ana"].face, answers(asked)["Bo"]) == (5, None)
    assert answers(asked)["Zoë"].check.skill.name == "Medicine"
    asked.tap("roll-rest", request=REQUEST, client=asked.colleague, status=409)


def test_one_undo_takes_back_every_roll_for_the_rest(asked):
    asked.tap("roll-rest", request=REQUEST)
    assert all(answers(asked).values())
    asked.tap(f"entries/{asked.timeline.revision}/strike", undo=1)
    assert not any(answers(asked).values())


@pytest.fixture
def two_failed(asked):
    for name, die in (("Ana", 2), ("Bo", 2), ("Zoë", 9)):
        asked.tap("answer", request=REQUEST, by=name, die=die)
    return asked


def test_those_who_failed_are_damaged_once_however_many_gms_try(two_failed):
    offered = two_failed.open("damage-failed", request=REQUEST).context["form"].picker.several_picked
    assert [figure.name for figure in offered] == ["Ana", "Bo"]
    damage = {"request": REQUEST, "victims": ["Ana", "Bo"], "amount": 2}
    two_failed.tap("damage-failed", **damage)
    two_failed.tap("damage-failed", **damage, client=two_failed.colleague, status=409)
    assert (healths(two_failed), two_failed.state.requests) == ([2, 2, 4], {})

    two_failed.tap(f"entries/{two_failed.timeline.revision}/strike", undo=1)
    assert (healths(two_failed), list(two_failed.state.requests)) == ([4, 4, 4], [REQUEST])


def test_a_failure_turned_while_the_form_was_open_is_spared(two_failed):
    ana = two_failed.figure("Ana")
    turned = two_failed.timeline.entry(REQUEST + 1).command.with_changes(merit=ana.sheet.merits[0].key)
    play(two_failed, Correction(entry=REQUEST + 1, replacement=turned))
    two_failed.tap("damage-failed", request=REQUEST, victims=ids(two_failed, "Ana", "Bo"), amount=2)
    assert healths(two_failed) == [4, 2, 4]


def test_a_hidden_condition_does_not_change_which_skill_is_rolled(evening):
    """The curse makes both skills hopeless, and the phone has named the better."""
    curse = FrozenCondition("Curse", visible=False, modifier=-20)
    play(evening, AddCondition(target=evening.figure("Ana").id, condition=curse))
    evening.tap("ask", who=["Ana"], skill="Medicine", other_skill="Ranged")
    evening.tap("answer", request=evening.timeline.revision, by="Ana", die=5)
    assert evening.timeline.entries[-1].outcome.roll.check.skill.name == "Ranged"
