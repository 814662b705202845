from uuid import uuid4

import pytest

from characters.campaigns.edits import after_edit
from resolution.engine.rulings import BabylonRulings
from resolution.journal import sessions
from resolution.systems.babylon import Babylon
from resolution.systems.traveller import Traveller
from tests.resolution.support.evening import words


def test_the_pad_shows_the_odds_and_enters_nothing(evening):
    page = words(evening.open("attack", by="Ana", weapon="Pistol", target="Bo"))
    assert "60% success · 0% critical d10 + Ranged 2 against Defence 7 (6 + Vest 1)" in page
    assert "4 miss 5 hit" in page
    assert evening.timeline.revision == 2


def test_merits_are_named_in_the_arithmetic(evening):
    assert (
        "10 + Ranged 1 + Dead Eye 1 = 12 against Defence 6: critical, 4 damage (2 + Dead Eye 1 + critical 1)"
        in words(evening.tap("attack", by="Bo", weapon="Pistol", target="Ana", die=10))
    )


def test_a_repeated_tap_applies_once_and_rolls_once(evening):
    tap = {"by": "Ana", "skill": "Piloting", "die": "server", "key": uuid4().hex}
    assert len({words(evening.tap("test", **tap)) for _ in range(6)}) == 1
    assert evening.timeline.revision == 3


def test_a_key_is_needed_and_serves_one_command(evening):
    evening.tap("adjust", target="Ana", amount=-1, key="", status=400)
    evening.tap("adjust", target="Ana", amount=-1, key="the-same-key")
    evening.tap("adjust", target="Bo", amount=-1, key="the-same-key", status=409)
    assert (evening.figure("Ana").health, evening.figure("Bo").health) == (3, 4)


def test_asking_after_an_old_tap_enters_nothing(evening):
    evening.tap("adjust", target="Ana", amount=-1, if_seen=1, status=204)
    assert evening.figure("Ana").health == 4


def test_a_tap_for_an_ended_session_never_lands_in_the_next(evening):
    sessions.end(evening.session, evening.gm, uuid4().hex)
    following = sessions.start(evening.campaign, evening.gm, uuid4().hex, [evening.figure("Ana").id])
    assert "This session has ended." in words(evening.tap("adjust", target="Ana", amount=-1, status=409))
    assert following.entries.count() == 2


def test_a_refusal_says_what_another_gm_did(evening):
    evening.tap("adjust", target="Bo", amount=-2)
    evening.tap("first-aid", target="Bo", by="Zoë", die=5, client=evening.colleague)
    page = words(evening.tap("first-aid", target="Bo", by="Zoë", die=5, status=409))
    assert "Bo has already had first aid this session." in page
    assert "Zoë gives Bo first aid." in page
    assert "Overrule" in page
    evening.tap("first-aid", target="Bo", by="Zoë", die=5, overrule="first_aid_used")
    assert evening.figure("Bo").health == 4


def test_a_matter_of_fact_offers_no_overrule(evening):
    page = words(evening.open("first-aid", target="Bo", by="Zoë"))
    assert "Bo is not hurt." in page
    assert "Overrule" not in page
    evening.tap("first-aid", target="Bo", by="Zoë", die=5, overrule="not_hurt", status=422)


@pytest.mark.parametrize(
    ("action", "fields", "complaint"),
    [
        ("hazard", {"amount": 1}, "Pick at least one character."),
        ("hazard", {"victims": ["Ana"], "amount": 100}, "The most is 99."),
        ("hazard", {"victims": ["Ana"], "cause": "x" * 81}, "the limit is 80"),
        ("countdown", {"name": "Breach", "seconds": "soon"}, "Write minutes"),
        ("countdown", {"name": "Breach", "seconds": "0:00"}, "needs some time"),
        ("note", {"text": "Hm", "entry": 99}, "There is no such entry."),
        ("test", {"by": "Ana", "skill": "Piloting", "die": "seven"}, "Write a whole number, in digits."),
    ],
)
def test_bad_input_gets_a_message(evening, action, fields, complaint):
    assert complaint in words(evening.tap(action, status=422, **fields))
    assert evening.timeline.revision == 2


@pytest.mark.parametrize("junk", ["", "0", "999999", "-1", "\0", "²", "<b>"])
@pytest.mark.slow
def test_no_action_crashes_on_junk(evening, ship, junk):
    for play, system in ((evening, Babylon()), (ship, Traveller())):
        address = play.url("panel", 1)
        for action, form in system.actions.items():
            data = dict.fromkeys(form.base_fields, junk) | {"overrule": [], "pick": junk}
            assert play.client.get(f"{address}{action}/", data).status_code == 200
            posted = play.client.post(f"{address}{action}/", data | {"key": uuid4().hex})
            assert posted.status_code in (200, 409, 422)


def test_one_system_has_none_of_the_others_actions(evening, ship):
    assert evening.open("wound").status_code == 404
    assert ship.open("attack").status_code == 404


@pytest.mark.parametrize(("typed", "seconds"), [("5", 300), ("2:30", 150), (" 0.45 ", 45)])
def test_a_countdowns_length(evening, typed, seconds):
    evening.tap("countdown", name="Breach", seconds=typed)
    assert evening.timeline.entries[-1].command.seconds == seconds


def test_gear_changes_hands_and_defence_follows(evening):
    evening.tap("give", by="Bo", armour="Vest", pick="Ana")
    assert "Defence 7 = 6 + Vest 1" in words(evening.tap("wear", target="Ana", armour="Vest"))
    assert evening.figure("Bo").sheet.defence_under(BabylonRulings()).value == 6
    evening.tap("gear", target="Ana", item=f"weapon:{evening.table.weapons['Knife'].pk}")
    evening.tap("drop", by="Ana", weapon="Pistol")
    assert [weapon.name for weapon in evening.figure("Ana").sheet.weapons] == ["Knife"]


def test_a_condition_resists_treatment_until_cleared(evening):
    evening.tap("adjust", target="Bo", amount=-1)
    evening.tap("condition", target="Bo", name="Fever", resists_treatment="on", filled=1)
    assert not evening.figure("Bo").sheet.conditions[0].visible
    assert "resists treatment" in words(evening.tap("admit", target="Bo", pick="Zoë", status=409))
    evening.tap("clear-condition", target="Bo", name="Fever")
    assert "Zoë admits Bo to medlab." in words(evening.tap("admit", target="Bo", pick="Zoë"))


def test_a_words_only_merit_is_ticked_off(evening):
    assert "Hunch 0 of 1 left" in words(evening.tap("use-merit", by="Ana", merit="Hunch"))
    assert "no uses" in words(evening.tap("use-merit", by="Ana", merit="Hunch", status=409))


def test_leaving_and_coming_back_restores_nothing(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    assert "Put back in the session" in words(evening.tap("leave", target="Ana"))
    assert "Ana" in words(evening.open("bring-in"))
    evening.tap("bring-in", cast=["Ana"])
    assert (evening.figure("Ana").present, evening.figure("Ana").health) == (True, 3)


def test_an_npcs_fate_can_be_switched(evening):
    evening.tap("adjust", target="Thug", amount=-2)
    assert "Thug dies." in words(evening.tap("fate", target="Thug", fate="dead"))
    evening.tap("fate", target="Thug", fate="unconscious")
    assert evening.figure("Thug").status == "unconscious"


def test_a_killing_blow_can_take_a_roll(evening):
    evening.campaign.killing_blow_roll = True
    evening.campaign.save()
    after_edit(evening.campaign, evening.gm)
    evening.tap("adjust", target="Zoë", amount=-4)
    evening.tap("declare", target="Zoë", pick="Ana")
    assert "3 lives 4 dies" in words(evening.open("confirm", target="Zoë", weapon="Pistol"))
    assert "Ana kills Zoë." in words(evening.tap("confirm", target="Zoë", weapon="Pistol", die=4))


def test_a_gm_answers_for_a_player(evening):
    evening.tap("ask", who=["Ana", "Bo"], skill="Piloting", against=8)
    assert "Ana succeeds at Piloting." in words(evening.tap("answer", request=3, by="Ana", die=5))
    assert "Ana Piloting 5: success Bo Enter their roll" in words(evening.open("close-request", request=3))
