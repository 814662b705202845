"""Scenes belong to a game."""

import pytest

from tests.resolution.support.month import form_on, in_days, text_of


def waiting(month):
    return [scene.title for scene in month.page("tonight").context["desk"].agenda.scenes]


def test_a_later_games_scene_waits_for_it_and_an_unplayed_one_carries_over(month):
    first, second = month.announce(), month.announce(in_days(40))
    assert form_on(month.page("scene"), "#scene")["game"] == str(first.pk)
    month.plan("Soon", game=first.pk)
    month.plan("Later", game=second.pk)
    month.plan("Any")
    assert waiting(month) == ["Soon", "Any"]
    assert text_of(month.page("tonight"), f"#game-{second.pk} li") == ["Later"]
    month.start()
    assert waiting(month) == ["Soon", "Any"]
    month.end()
    assert waiting(month) == ["Soon", "Later", "Any"]


def test_a_scene_warns_of_those_whom_it_names_who_will_not_be_there(month):
    first, second = month.announce(), month.announce(in_days(40))
    letter = month.write("Letter", "Bo")
    month.plan("Parley", {"who": "Ana"}, {"who": "Cy"}, handouts=[letter.pk])
    month.plan("Later", {"who": "Ana"}, {"who": "Cy"}, game=second.pk)
    for name, answer in (("Ana", "away"), ("Bo", "crewing"), ("Cy", "playing")):
        month.say(name, answer, first)
    month.say("Cy", "away", second)
    warnings = ["Ana is away", "The player of Bo is crewing"]
    assert text_of(month.page("desk"), "#planned .chip") == warnings
    assert text_of(month.page("tonight"), "#run-sheet .chip") == [*warnings, "Cy is away"]


def test_a_pc_who_is_only_needed_joins_no_fight(month):
    scene = month.plan("Parley", {"who": "Ana"})
    month.start()
    month.tap("start-scene", scene=scene.pk)
    assert (len(month.state.scenes), month.state.fights) == (1, {})


def test_a_scene_warns_of_a_faction_only_if_none_of_it_is_playing(month):
    game = month.announce()
    month.plan("Raid", {"who": "Crew", "side": "Us"})
    month.say("Ana", "away", game)
    assert text_of(month.page("desk"), "#planned .chip") == []
    month.say("Bo", "crewing", game)
    assert text_of(month.page("desk"), "#planned .chip") == ["Nobody in Crew is playing"]


def test_a_scenes_day_moves_with_its_game(month):
    game = month.announce("2036-01-04")
    month.plan("Feast", game=game.pk, day="2036-01-05")
    month.post("edit-game", game.pk, day="2036-01-11", time="19:00", seen=0)
    assert month.campaign.scenes.get().day.isoformat() == "2036-01-12"


def days(month):
    return [str(scene.day) for scene in month.page("tonight").context["desk"].agenda.scenes]


def test_a_cancelled_games_scene_comes_due_at_the_game_that_is_played(month):
    game = month.announce("2036-01-04")
    scene = month.plan("Feast", game=game.pk, day="2036-01-04", time="00:00")
    month.post("cancel-game", game.pk, cancelled="")
    month.start()
    assert [each.title for each in month.page("tonight").context["desk"].agenda.due] == ["Feast"]
    assert "4 Jan" not in text_of(month.open("start-scene", scene=scene.pk), "h3")[0]


def test_a_cancelled_games_scene_keeps_its_day_of_the_game_until_that_is_on_again(month):
    game, following = month.announce("2036-01-04"), month.announce("2036-02-01")
    scene = month.plan("Feast", game=game.pk, day="2036-01-05")
    month.post("cancel-game", game.pk, cancelled="")
    assert days(month) == ["2036-02-02"]
    form = form_on(month.page("scene", scene.pk), "#scene")
    assert (form["game"], form["day"]) == (str(following.pk), "2036-02-02")
    month.post("cancel-game", game.pk)
    assert days(month) == ["2036-01-05"]


@pytest.mark.parametrize(("following", "day"), [("2036-02-01", "2036-02-02"), (None, "None")])
def test_a_deleted_games_scene_moves_to_the_next_game_or_loses_its_day(month, following, day):
    game = month.announce("2036-01-04")
    month.plan("Feast", game=game.pk, day="2036-01-05")
    if following:
        month.announce(following)
    month.post("cancel-game", game.pk, cancelled="")
    month.post("delete-game", game.pk)
    assert days(month) == [day]


def test_a_scene_stays_in_the_session_when_its_cancelled_game_is_deleted(month):
    game = month.announce("2036-01-04")
    month.announce("2036-02-01")
    month.plan("Feast", game=game.pk, day="2036-01-04", time="00:00")
    month.post("cancel-game", game.pk, cancelled="")
    month.start()
    before = days(month)
    month.post("delete-game", game.pk)
    assert days(month) == before != []


def test_cancelling_a_later_game_brings_no_dated_scene_forward(month):
    month.announce("2036-01-04")
    later = month.announce("2036-03-01")
    month.plan("Finale", game=later.pk, day="2036-03-01", time="00:00")
    month.post("cancel-game", later.pk, cancelled="")
    assert days(month) == ["2036-03-01"]
