from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from resolution import clock
from resolution.models import GameSession, Message, Scene
from resolution.play.fights import forecast
from tests.resolution.support.club import Club
from tests.resolution.support.evening import SHIP, hidden_value, words

RAID = ({"who": "Crew", "side": "Us"}, {"who": "Raider", "copies": 2, "side": "Them"})


@pytest.fixture
def raid(club):
    return club.plan(
        "Raid",
        *RAID,
        {"who": "Boss", "hidden": "on", "side": "them"},
        place="Docks",
        notes="They want the crate",
        countdown_name="Lock",
        countdown_seconds="2:30",
        countdown_public="on",
        handouts=club.write("Alarm", "Cy").pk,
    )


def sides(club):
    [fight] = club.state.fights.values()
    return {club.state.figures[who].name: fighter.side for who, fighter in fight.fighters.items()}


def alerts(club):
    return words(club.client.get(club.url("alerts"), headers={"HX-Request": "true"}))


def start_anyway(club, scene):
    shown = hidden_value(club.open("start-scene", scene=scene.pk), "left_out")
    club.tap("start-scene", scene=scene.pk, left_out=shown)


def tried(club, *roles):
    return club.post("try-scene", status=200, **club.scene_data("", *roles))


def test_one_tap_starts_it_all_and_one_undo_takes_it_back(club, raid):
    before = club.state
    club.tap("start-scene", scene=raid.pk)
    assert sides(club) == {"Ana": "Us", "Bo": "Us", "Raider 1": "Them", "Raider 2": "Them", "Boss": "Them"}
    assert club.figure("Boss").hidden
    assert ("You are in a fight" in club.sheet("Ana"), "Lock 2:" in club.sheet("Cy")) == (True, True)
    assert club.who_reads("Text of Alarm") == {"Cy"}
    assert club.page("tonight").context["run_sheet"] == []

    club.undo()
    assert club.state == before
    assert club.who_reads("Text of Alarm") == set()
    assert "They want the crate" in words(club.page("tonight"))
    club.tap("start-scene", scene=raid.pk)
    assert club.reads("Cy").count("Text of Alarm") == 1


def test_two_gms_start_it_once(club, raid):
    for _ in range(2):
        club.tap("start-scene", scene=raid.pk, key="the-same-key")
    assert "started already" in words(
        club.tap("start-scene", scene=raid.pk, client=club.colleague, status=409)
    )
    assert (len(club.state.fights), Message.objects.count()) == (1, 1)


def test_undoing_a_scene_whose_fight_has_begun_shows_what_goes_with_it(club, raid):
    club.tap("start-scene", scene=raid.pk)
    started = club.timeline.revision
    club.tap("attack", by="Ana", target="Raider 1", die=9, client=club.colleague)
    preview = words(club.tap("undo", entry=started, status=409))
    for change in ("Ana misses Raider 1", "waiting to start again", "taken back from Cy"):
        assert change in preview


def test_unplayed_scenes_carry_over_and_played_ones_do_not(club, raid):
    club.plan("Wake")
    club.tap("start-scene", scene=raid.pk)
    club.end()
    club.start()
    assert [each.scene.title for each in club.page("tonight").context["run_sheet"]] == ["Wake"]
    club.tap("start-scene", scene=raid.pk, status=409)
    club.post("copy-scene", raid.pk)
    start_anyway(club, Scene.objects.latest("pk"))
    assert len(sides(club)) == 5
    assert club.reads("Cy").count("Text of Alarm") == 1


def test_what_has_been_deleted_is_named_beforehand_and_left_out(club, raid):
    assert "missing" not in words(club.page("desk"))
    club.rows["Raider"].refresh_from_db()
    club.rows["Raider"].delete()
    club.post("delete-handout", club.campaign.handouts.get().pk)
    assert "Something is missing" in words(club.page("desk"))
    for page in (
        club.page("tonight"),
        club.open("start-scene", scene=raid.pk),
        club.page("print-pack", parts="tonight"),
    ):
        assert "Raider has been deleted." in words(page)
        assert "The handout “Alarm” has been deleted." in words(page)
    assert "character:Raider" in club.page("scene", raid.pk).text
    start_anyway(club, raid)
    assert sides(club) == {"Ana": "Us", "Bo": "Us", "Boss": "Them"}


def test_who_cannot_take_part_is_named_too(club):
    roles = ({"who": name, "side": "Us"} for name in ("Ana", "Bo", "Cy"))
    scene = club.plan("Brawl", *roles, {"who": "Boss", "side": "Them"}, handouts=club.write("Note").pk)
    club.tap("death", target="Ana", cause="Fall")
    club.tap("leave", target="Bo")
    club.tap("start-fight", fighters=["Cy"])
    assert club.page("tonight").context["run_sheet"][0].problems == [
        "Ana is dead.",
        "Bo is not in the session.",
        "Cy is in another fight.",
        "The handout “Note” would reach nobody.",
    ]
    start_anyway(club, scene)


def test_a_named_character_fights_against_their_faction(club):
    roles = [{"who": "Bo", "side": "Them"}, {"who": "everyone", "side": "Us"}]
    club.tap("start-scene", scene=club.plan("Treason", *roles).pk)
    assert sides(club) == {"Ana": "Us", "Bo": "Them", "Cy": "Us"}


def test_a_faction_that_has_lost_its_pcs_is_not_copied(club):
    scene = club.plan("Raid", *RAID)
    form = club.scene_data("Raid", {"who": "Crew", "side": "Us", "copies": 2})
    club.campaign.characters.filter(kind="pc").update(faction=None)
    assert "Only an NPC can be copied" in words(club.post("try-scene", scene.pk, status=200, **form))


def test_a_scene_that_was_saved_with_copies_of_a_faction_starts(club):
    scene = club.plan("Raid", *RAID)
    scene.roles.filter(kind="faction").update(copies=2)
    club.tap("start-scene", scene=scene.pk)
    assert sides(club) == {"Ana": "Us", "Bo": "Us", "Raider 1": "Them", "Raider 2": "Them"}


def hidden(club):
    return {figure.name for figure in club.state.present if figure.hidden}


@pytest.mark.parametrize("has_left", [False, True])
def test_an_npc_who_is_hidden_in_play_stays_so_and_so_do_their_copies(club, has_left):
    scene = club.plan(
        "Deal", {"who": "Boss", "side": "Them"}, {"who": "Boss", "copies": 1}, {"who": "Raider"}
    )
    club.tap("bring-in", cast=club.rows["Boss"].pk, hidden="on")
    if has_left:
        club.tap("leave", target="Boss")
    assert club.page("tonight").context["run_sheet"][0].problems == [
        "Boss is hidden, and will stay hidden.",
        "Boss is hidden, so the copies will be too.",
    ]
    start_anyway(club, scene)
    assert hidden(club) == {"Boss", "Boss 1"}


def test_a_scene_reveals_an_npc_if_it_says_so_and_undo_hides_them_again(club):
    club.tap("bring-in", cast=club.rows["Boss"].pk, hidden="on")
    scene = club.plan("Deal", {"who": "Boss", "reveals": "on"}, {"who": "Boss", "copies": 1})
    assert "Boss revealed" in words(club.page("tonight"))
    assert club.page("scene", scene.pk).context["form"].roles[0]["reveals"].value()
    club.tap("start-scene", scene=scene.pk)
    assert hidden(club) == set()
    club.undo()
    assert hidden(club) == {"Boss"}


def test_a_second_row_does_not_reveal_whom_the_first_hides(club):
    scene = club.plan("Deal", {"who": "Boss", "hidden": "on"}, {"who": "Boss", "side": "Them"})
    club.tap("start-scene", scene=scene.pk)
    assert hidden(club) == {"Boss"}


@pytest.mark.parametrize(
    ("roles", "reason"),
    [
        ([{"who": "Boss", "hidden": "on", "reveals": "on"}], "both hide and reveal Boss"),
        ([{"who": "Boss", "hidden": "on"}, {"who": "Boss", "reveals": "on"}], "both hide and reveal Boss"),
        ([{"who": "Ana", "side": "Us", "reveals": "on"}], "Only an NPC"),
    ],
)
def test_what_a_scene_cannot_reveal(club, roles, reason):
    assert reason in words(club.post("scene", status=422, **club.scene_data("Deal", *roles)))


def test_a_scene_joins_the_alerts_at_its_time_and_can_be_put_off(club, monkeypatch):
    at = (timezone.now() + timedelta(minutes=30)).replace(second=0, microsecond=0)
    scene = club.plan("Raid", time=at.strftime("%H:%M"))
    assert ("Raid" in alerts(club), club.page("desk").context["desk"].next_due) == (False, at)
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=31))
    assert "Raid" in alerts(club)
    club.post("put-off-scene", scene.pk, later=1, status=200)
    assert "Raid" not in alerts(club)
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=42))
    assert "Raid" in alerts(club)
    club.post("put-off-scene", scene.pk, skip=1, status=200)
    assert "Raid" not in words(club.page("desk"))
    club.end()
    assert "Raid" not in alerts(club)
    club.start()
    assert "Raid" in alerts(club)


@pytest.mark.parametrize(
    ("planned", "due"),
    [(time(19), (24, 18)), (time(23), (24, 22)), (time(0, 30), (24, 23)), (time(3), (25, 3))],
)
def test_times_run_past_midnight_and_past_a_change_of_the_clocks(planned, due):
    # It starts at 19:10 in London, on the night that summer time ends.
    session = GameSession(started_at=datetime(2026, 10, 24, 18, 10, tzinfo=UTC))
    with timezone.override(ZoneInfo("Europe/London")):
        at = Scene(time=planned).time_in(session).astimezone(UTC)
    assert (at.day, at.hour) == due


def test_the_run_sheet_is_in_the_order_of_the_night_and_prints_with_the_pack(club):
    club.end()
    assert "The scenes" not in words(club.page("print"))
    for title, at in (("Any time", ""), ("Finale", "00:30"), ("Opening", "19:00")):
        club.plan(title, time=at)
    assert "The scenes" in words(club.page("print"))
    assert "19:00 Opening ☐ 00:30 Finale ☐ Any time" in words(club.page("print-pack", parts="tonight"))


@pytest.mark.parametrize(
    ("roles", "fields", "reason"),
    [
        ([{"who": "Ana", "copies": 2, "side": "Us"}], {}, "Only an NPC"),
        ([{"who": "Crew"}], {}, "Give these PCs a side"),
        ([{"who": "Raider", "copies": 21}], {}, "20"),
        ([{"who": "Raider", "copies": 20}] * 6, {}, "up to 100 copies"),
        ([{"who": "Raider"}] * 41, {}, "The limit is 40"),
        ([], {"countdown_name": "Bomb"}, "a length"),
        ([], {"countdown_seconds": "5"}, "a name"),
        ([], {"countdown_seconds": "soon"}, "Write minutes"),
    ],
)
def test_a_scene_that_makes_no_sense_is_refused(club, roles, fields, reason):
    assert reason in words(club.post("scene", status=422, **club.scene_data("Raid", *roles, **fields)))
    assert not Scene.objects.exists()


def test_saving_a_stale_form_does_not_unplay_the_scene(club, raid):
    assert 'value="2:30"' in club.page("scene", raid.pk).text
    club.tap("start-scene", scene=raid.pk)
    club.post("scene", raid.pk, seen=0, **club.scene_data("Renamed"))
    assert Scene.objects.get().played_in == club.session


def test_the_forecast_changes_as_npcs_are_added_and_saves_nothing(club):
    club.end()
    chances = [
        tried(club, RAID[0], RAID[1] | {"copies": copies}).context["card"].result.wins["Us"]
        for copies in (1, 2, 5)
    ]
    assert chances[0] > chances[1] > chances[2] < 0.01
    assert "Nobody heals, flees" in words(tried(club, *RAID))
    assert "each of two sides" in words(tried(club, RAID[0]))
    assert (Scene.objects.count(), GameSession.objects.count()) == (0, 2)


def test_a_running_fight_has_the_forecast_that_was_planned(club, monkeypatch):
    planned = tried(club, *RAID).context["card"].sides
    club.tap("start-scene", scene=club.plan("Raid", *RAID).pk)
    [fight] = club.state.fights
    assert club.page("forecast", 2, fight).context["card"].sides == planned
    club.tap("join-fight", fight=fight, fighters=["Cy"])
    assert "Left out, with no side: Cy." in words(club.page("forecast", 2, fight))
    monkeypatch.setattr(forecast, "MAX_FIGHTERS", 3)
    assert "up to 3 fighters" in words(club.page("forecast", 2, fight))


def test_traveller_has_scenes_without_fights(db):
    ship = Club(SHIP + 'characters.Pirate = { kind = "npc" }')
    scene = ship.plan(
        "Boarding", {"who": "Pirate", "copies": 2, "side": "Them"}, handouts=ship.write("Hail", "everyone").pk
    )
    assert "Forecast" not in words(ship.page("scene", scene.pk))
    ship.tap("start-scene", scene=scene.pk)
    assert (ship.figure("Pirate 2").present, ship.state.fights, ship.who_reads("Hail")) == (
        True,
        {},
        {"Orla"},
    )


def test_a_scenes_copies_stay_hidden_beside_hidden_copies(club):
    club.tap("add-npcs", original=club.rows["Raider"].pk, count=2, hidden="on")
    start_anyway(club, club.plan("More", {"who": "Raider", "copies": 1}))
    assert club.figure("Raider 3").hidden


def test_a_scenes_panel_opens_from_a_page_whose_session_has_ended(club):
    scene = club.plan("Raid", {"who": "Raider"})
    club.end()
    assert "Start it" not in words(club.open("start-scene", scene=scene.pk))


def test_a_copy_is_refused_at_the_limit(club, raid):
    Scene.objects.bulk_create(Scene(campaign=club.campaign, title="Filler") for _ in range(98))
    club.post("copy-scene", raid.pk)
    club.post("copy-scene", raid.pk)
    assert "holds up to 100 scenes" in words(club.page("scene", raid.pk))
    assert Scene.objects.count() == 100
