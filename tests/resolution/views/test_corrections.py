from uuid import uuid4

import pytest

from babylon import demo
from tests.conftest import signed_in
from tests.resolution.views.conftest import hidden_value, words


def test_undo_reaches_past_a_colleagues_entry(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    evening.tap("adjust", target="Ana", amount=-2, client=evening.colleague)
    assert "entries/3/strike/?undo=1" in evening.page("alerts").text
    evening.tap("entries/3/strike", undo=1)
    assert evening.figure("Ana").health == 2
    assert "?undo=1" not in evening.page("alerts").text


def test_a_later_entry_can_be_kept_by_overruling(evening):
    evening.tap("hazard", victims=["Bo"], amount=4)
    evening.tap("adjust", target="Bo", amount=1)
    evening.tap("test", by="Bo", skill="Ranged", die=5)
    preview = evening.tap("entries/4/strike", status=409)
    assert "“Bo succeeds at Ranged” at" in words(preview)
    assert 'name="keep" value="5:actor_down"' in preview.text

    kept = evening.open("entries/4/strike", keep="5:actor_down")
    assert "would be struck" not in words(kept)
    evening.tap("entries/4/strike", keep="5:actor_down", previewed=hidden_value(kept, "previewed"))
    assert set(evening.timeline.standing.struck_by) == {4}
    assert "Overruled: the fallen can’t act." in words(evening.page("log"))


def test_an_amendment_that_the_rules_refuse_says_why(evening):
    evening.tap("adjust", target="Bo", amount=-1)
    evening.tap("first-aid", target="Bo", by="Zoë", die=5)
    assert "Ana is not hurt." in words(
        evening.tap("entries/4/amend", by="Zoë", target="Ana", die=5, status=409)
    )


def test_one_amendment_never_overwrites_another_unseen(evening):
    evening.tap("adjust", target="Bo", amount=-1)
    theirs = {"target": "Bo", "amount": -2, "version": 0, "key": uuid4().hex, "client": evening.colleague}
    evening.tap("entries/3/amend", **theirs)
    page = evening.tap("entries/3/amend", target="Ana", amount=-1, version=0, status=409)
    assert "Another GM has just amended this entry" in words(page)
    evening.tap("entries/3/amend", **theirs)
    assert (evening.figure("Ana").health, evening.figure("Bo").health, evening.timeline.revision) == (4, 2, 4)


def test_a_merit_with_no_uses_left_needs_an_overrule(evening):
    for _failure in range(2):
        evening.tap("test", by="Ana", skill="Piloting", die=1)
    evening.tap("entries/3/merit", merit="Ace Pilot")
    assert "no uses" in words(evening.tap("entries/4/merit", merit="Ace Pilot", status=409))
    assert "turned by Ace Pilot" in words(
        evening.tap("entries/4/merit", merit="Ace Pilot", overrule="no_uses_left")
    )


def test_the_start_of_a_session_cannot_be_struck(evening):
    assert "can’t be changed" in words(evening.tap("entries/1/strike", status=409))
    evening.tap("entries/99/strike", status=404)


@pytest.mark.parametrize("rules", ["babylon", "traveller"])
def test_an_amendment_form_left_alone_changes_nothing(db, rules):
    made = demo.build(rules)
    client = signed_in(made.gm)
    for number in range(2, made.campaign.sessions.get().revision + 1):
        address = f"/c/{made.campaign.public_id}/sessions/1/panel/entries/{number}/amend/"
        form = client.get(address).context["form"]
        shown = {name: form[name].value() for name in form.amendable}
        shown |= {f"points_{n}": value for n, value in enumerate(shown.pop("points", ()))}
        sent = {name: value for name, value in shown.items() if value is not None and value is not False}
        assert "That would change nothing." in words(client.get(address, {"version": 0, **sent})), number


def test_an_old_correction_is_confirmed_if_it_got_in_and_otherwise_left_to_the_gm(evening):
    evening.tap("adjust", target="Ana", amount=-1)
    evening.tap("entries/3/strike", key="the-same-tap", if_seen=1, status=204)
    assert evening.figure("Ana").health == 3
    evening.tap("entries/3/strike", key="the-same-tap")
    evening.tap("entries/3/strike", key="the-same-tap", if_seen=1)
    assert (evening.figure("Ana").health, evening.timeline.revision) == (4, 4)


def test_an_amendment_has_the_limits_of_its_action(evening):
    evening.tap("hazard", victims=["Bo"], amount=1)
    for path in ("hazard", "entries/3/amend"):
        refused = evening.tap(path, victims=["Bo"], amount=1, cause="x" * 81, filled=1, status=422)
        assert "at most 80 characters" in words(refused)
    evening.tap("adjust", target="Bo", amount=-1)
    refused = evening.tap("entries/4/amend", target="Bo", amount=0, filled=1, status=422)
    assert "That would change nothing." in words(refused)


def test_an_amendment_never_rolls_again_and_cannot_reach_a_hidden_field(evening):
    evening.tap("test", by="Ana", skill="Ranged", die=5)
    evening.tap("entries/3/amend", by="Ana", skill="Ranged", against=6, die="server", filled=1, status=422)
    evening.tap("hide", target="Thug", hidden=1)
    reply = evening.tap("entries/4/amend", target="Thug", hidden=False, filled=1, status=409)
    assert "That would change nothing." in words(reply)


def test_a_healing_stays_a_healing(ship):
    ship.tap("wound", target="Orla", end_points=5)
    ship.tap("heal", target="Orla", end_points=2)
    assert ship.open("entries/4/amend").context["form"]["end_points"].value() == 2
    ship.tap("entries/4/amend", target="Orla", end_points=3, filled=1)
    assert ship.figure("Orla").sheet.wounds == (0, 0, 2)


def test_the_first_releases_fields_still_amend(ship):
    ship.tap("wound", target="Orla", end_points=5, cause="A fall")
    ship.tap("heal", target="Orla", end_points=2)
    ship.tap("countdown", name="Jump", seconds="5", public="on", filled=1)
    ship.tap("entries/3/amend", target="Orla", points_0=1, points_1=0, points_2=4)
    ship.tap("entries/4/amend", target="Orla", points_0=0, points_1=0, points_2=-3)
    ship.tap("entries/5/amend", seconds=90, secret="on")
    wound, _, countdown = (line.command for line in list(ship.timeline.story())[2:])
    assert (ship.figure("Orla").sheet.wounds, wound.cause) == ((1, 0, 1), "")
    assert (countdown.name, countdown.seconds, countdown.public, countdown.secret) == ("Jump", 90, True, True)


def test_a_preview_shows_damage_that_is_waiting_for_the_round_to_end(evening):
    evening.tap("start-fight", fighters=["Ana", "Bo", "Thug"])
    evening.tap("attack", by="Ana", target="Bo", die=10)
    preview = words(evening.open("entries/4/amend", by="Ana", target="Thug", die=10, filled=1))
    assert "No longer in this round: Ana hits Bo for 1." in preview
    assert "In this round: Ana hits Thug for 1." in preview
