"""A correction leaves no half of a tap behind, and never parts play from Set-up."""

import pytest

from characters.campaigns.edits import after_edit
from resolution.engine.commands import Correction
from resolution.engine.replay.timeline import Timeline
from resolution.journal import journal, sessions
from resolution.play.skills.rules import CloseRequest
from resolution.story.countdowns.rules import StartCountdown
from resolution.story.scenes.rules import StartScene
from tests.resolution.support.evening import hidden_value, play, words


@pytest.fixture
def raid(club):
    roles = ({"who": "Crew", "side": "Us"}, {"who": "Raider", "copies": 2, "side": "Them"}, {"who": "Boss"})
    alarm = club.write("Alarm", "Cy")
    return club.plan("Raid", *roles, countdown_name="Lock", countdown_seconds="2:30", handouts=alarm.pk)


def newest(club, kind):
    return max(line.number for line in club.timeline.entries if isinstance(line.command, kind))


def strike(club, entry, **fields):
    """Returns the preview, and the correction's number."""
    preview = club.tap(f"entries/{entry}/strike", status=409, **fields)
    club.tap(f"entries/{entry}/strike", previewed=hidden_value(preview, "previewed"), **fields)
    return words(preview), newest(club, Correction)


def test_striking_a_scenes_start_takes_all_that_it_brought_and_undoing_that_brings_it_back(club, raid):
    before = club.state
    club.tap("start-scene", scene=raid.pk)
    started = club.state
    preview, correction = strike(club, newest(club, StartScene))
    for change in ("Raider 2 would not be in", "Lock would not be counting", "taken back from Cy"):
        assert change in preview
    assert (club.state, club.who_reads("Alarm")) == (before, set())
    strike(club, correction, undo=1)
    assert (club.state, club.who_reads("Alarm")) == (started, {"Cy"})
    journal.clear_cache()
    assert (club.state, club.timeline.disputed) == (started, {})


def test_a_scene_that_was_struck_and_started_again_is_not_doubled_by_undoing_the_strike(club, raid):
    club.tap("start-scene", scene=raid.pk)
    started = club.state
    club.undo()
    correction = club.timeline.revision
    club.tap("start-scene", scene=raid.pk)
    strike(club, correction, undo=1)
    assert club.state == started
    assert club.reads("Cy").count("Text of Alarm") == 1


def test_a_part_can_be_struck_alone_but_does_not_come_back_without_its_scene(club, raid):
    club.tap("start-scene", scene=raid.pk)
    club.tap(f"entries/{newest(club, StartCountdown)}/strike")
    part = club.timeline.revision
    assert (len(club.state.scenes), len(club.state.fights), club.state.countdowns) == (1, 1, {})
    strike(club, newest(club, StartScene))
    strike(club, part, undo=1)
    assert club.state.countdowns == {}


def test_reopening_a_request_takes_back_the_damage_that_closed_it(club):
    club.tap("ask", who=["Cy"], skill="Ranged", against=10)
    request = club.timeline.revision
    club.tap("answer", request=request, by="Cy", die=2)
    before = club.state
    club.tap("damage-failed", request=request, victims=["Cy"], amount=2, filled=1)
    strike(club, newest(club, CloseRequest))
    assert club.state == before


def change_a_ruling(club):
    club.campaign.medlab_minutes += 1
    club.campaign.save()
    after_edit(club.campaign, club.gm)


def test_an_edit_in_set_up_is_not_struck_in_the_log(club):
    change_a_ruling(club)
    entry = club.timeline.revision
    assert f"entries/{entry}/" not in club.page("log").text
    assert "Change it back where it was made" in words(club.tap(f"entries/{entry}/strike", status=409))
    assert club.state.rulings == sessions.rulings_of(club.campaign)


def test_one_whose_arrival_stands_again_has_the_edits_made_meanwhile(club):
    boss = club.rows["Boss"]
    club.tap("bring-in", cast=boss.pk)
    club.undo()
    correction = club.timeline.revision
    club.campaign.characters.filter(pk=boss.pk).update(health=9)
    after_edit(club.campaign, club.gm)
    club.tap(f"entries/{correction}/strike", undo=1)
    assert club.figure("Boss").health == 9


def test_undoing_an_older_versions_strike_of_an_edit_leaves_play_on_set_ups_rules(club, monkeypatch):
    change_a_ruling(club)
    with monkeypatch.context() as older_version:
        older_version.setattr(Timeline, "_check", lambda timeline, correction: None)
        correction = play(club, Correction(entry=club.timeline.revision))
    club.campaign.medlab_minutes -= 1
    club.campaign.save()
    club.tap(f"entries/{correction}/strike", undo=1)
    assert club.state.rulings == sessions.rulings_of(club.campaign)
