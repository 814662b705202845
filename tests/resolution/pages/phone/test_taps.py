"""What a player can enter, and that the server holds them to it whatever a page sends."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from characters.players import player_links
from resolution import live
from resolution.engine.commands import Die
from resolution.play.calls.rules import CallGm
from resolution.play.skills.rules import Answer, AskForRoll, CloseRequest, SkillTest
from resolution.play.traveller.rules import AskForTask, BeginTask
from tests.resolution.support.games import hurt
from tests.resolution.support.stored_session import StoredSession, key, phone_of, who
from tests.support.factories import (
    CampaignFactory,
    CharacterFactory,
    MemberFactory,
    MeritFactory,
    PlayerFactory,
    SkillFactory,
)


class Table(StoredSession):
    """Ana's player holds the phone. Bo is someone else's, and just as lucky."""

    def __init__(self, campaign, gm):
        self.skill = SkillFactory(campaign=campaign, name="Piloting", attribute="DEX")
        self.luck = MeritFactory(
            campaign=campaign, uses=1, effects=[{"kind": "turns_failure", "skill": self.skill}]
        )
        self.ana, self.bo = (
            CharacterFactory(
                campaign=campaign,
                player=PlayerFactory(campaign=campaign),
                skills={"Piloting": 2},
                merits=[self.luck],
            )
            for _ in range(2)
        )
        self.phone = phone_of(self.ana.player)
        super().__init__(campaign, gm)

    def tap(self, action, number=1, **data):
        url = reverse("phone-tap", args=[self.campaign.public_id, number, action])
        return self.phone.post(url, {"key": key(), **data}).status_code

    def turned_away(self, action, **data):
        before = self.timeline.revision
        status = self.tap(action, **data)
        assert self.timeline.revision == before
        return status

    def ask(self, *characters, **terms):
        return self.do(AskForRoll(who=tuple(map(who, characters)), skill=self.skill.pk, **terms))

    def fail(self, character, **more):
        return self.do(SkillTest(by=who(character), skill=self.skill.pk, die=Die(2), **more))


@pytest.fixture
def table(campaign, gm):
    return Table(campaign, gm)


@pytest.fixture
def ship(gm):
    return Table(CampaignFactory(rules="traveller"), gm)


def test_a_player_answers_once_and_chooses_only_the_face(table):
    asked = table.ask(table.ana, table.bo)
    extra = {"by": who(table.bo), "modifier": 9, "against": 1, "merit": table.luck.pk, "secret": "on"}
    for _ in range(2):
        assert table.tap("answer", request=asked, die=2, key="the-same-tap", **extra) == 200
    [line] = table.timeline.entries[asked:]
    assert (line.command, line.author.player) == (
        Answer(request=asked, by=who(table.ana), die=Die(2)),
        True,
    )
    assert table.turned_away("answer", request=asked, die=9) == 409


def test_the_server_rolls_when_asked(table):
    table.tap("answer", request=table.ask(table.ana), die="server")
    assert table.timeline.entries[-1].command.die.by_server


@pytest.mark.parametrize(("die", "status"), [(11, 409), (0, 409), ("", 422), ("ten", 422)])
def test_a_face_that_no_die_shows(table, die, status):
    assert table.turned_away("answer", request=table.ask(table.ana), die=die) == status


def test_a_player_answers_for_nobody_else_nor_while_down(table):
    theirs, mine = table.ask(table.bo), table.ask(table.ana)
    assert table.turned_away("answer", request=theirs, die=9) == 409
    assert table.turned_away("answer", request=theirs, die=9, **{"as": who(table.bo)}) == 404
    table.do(hurt(who(table.ana)))
    assert table.turned_away("answer", request=mine, die=9, overrule="actor_down") == 409


def test_a_player_spends_their_own_merit_on_their_own_latest_failure(table):
    luck = table.luck.pk
    old, theirs, mine = table.fail(table.ana), table.fail(table.bo), table.fail(table.ana)
    assert {table.turned_away("merit", entry=entry, merit=luck) for entry in (1, old, theirs)} == {409}
    assert table.turned_away("merit", entry=mine, merit=luck + 1) == 409
    assert table.tap("merit", entry=mine, merit=luck, die=10) == 200
    roll = table.timeline.as_corrected(table.timeline.entry(mine)).outcome.roll
    assert (roll.face, roll.verdict) == (2, "success")
    assert table.turned_away("merit", entry=table.fail(table.ana), merit=luck, overrule="no_uses_left") == 409


def test_no_merit_is_spent_on_a_secret_roll_or_by_the_fallen(table):
    assert table.turned_away("merit", entry=table.fail(table.ana, secret=True), merit=table.luck.pk) == 409
    failed = table.fail(table.ana)
    table.do(hurt(who(table.ana)))
    assert table.turned_away("merit", entry=failed, merit=table.luck.pk) == 409


def test_a_player_has_one_call_open_and_cancels_only_their_own(table):
    theirs = table.do(CallGm(by=who(table.bo), player=table.bo.player.pk))
    assert table.turned_away("cancel-call", call=theirs) == 409
    assert table.turned_away("call", where="x" * 61) == 422
    for _ in range(4):
        assert (table.tap("call", where="Docks"), table.turned_away("call")) in [(200, 409), (200, 422)]
        assert table.tap("cancel-call", call=theirs) == 200
    assert table.turned_away("call") == 422
    assert list(table.timeline.state.calls) == [theirs]


def test_a_player_rolls_pushes_and_stops_only_a_task_asked_of_them(ship):
    asked = ship.do(AskForTask(who=(who(ship.ana), who(ship.bo)), skill=ship.skill.pk))
    mine, theirs = (f"{asked}/{who(each)}" for each in (ship.ana, ship.bo))
    referees = str(ship.do(BeginTask(by=who(ship.ana), skill=ship.skill.pk, die=Die(12))))
    for task, rolled in ((theirs, 0), (referees, 1)):
        assert ship.turned_away("attempt", task=task, die=2, rolled=rolled) == 409
        assert ship.turned_away("stop", task=task) == 409
    assert ship.turned_away("stop", task=mine) == 422
    assert ship.tap("attempt", task=mine, die=2, rolled=0) == 200
    assert ship.turned_away("attempt", task=mine, die=2, rolled=0) == 409
    assert ship.tap("stop", task=mine) == 200
    assert ship.timeline.entries[-1].outcome.verdict == "success"


def test_no_gms_action_is_a_tap(table):
    actions = ("adjust", "attack", "first-aid", "strike", "take-call", "wear")
    assert {table.turned_away(each, target=who(table.ana), amount=-1) for each in actions} == {404}


def test_a_tap_for_another_session_or_from_a_revoked_phone_does_nothing(table):
    assert table.turned_away("call", number=2) == 409
    player_links.revoke(table.ana.player, table.gm)
    assert table.turned_away("call") == 404


def test_an_old_tap_is_confirmed_if_it_got_in_and_otherwise_left_to_the_player(table):
    assert table.turned_away("call", key="the-same-tap", if_seen=1) == 204
    table.tap("call", key="the-same-tap")
    assert table.turned_away("call", key="the-same-tap", if_seen=1) == 200


def sheet(table):
    return table.phone.get(reverse("phone", args=[table.campaign.public_id])).text


def test_the_offer_of_a_merit_ends_with_the_request(table, monkeypatch):
    request, heard = table.ask(table.ana), []
    table.tap("answer", request=request, die=2)
    assert "Succeed instead, with" in sheet(table)
    monkeypatch.setattr(live, "announce", heard.extend)
    table.do(CloseRequest(request=request))
    assert live.character(who(table.ana)) in heard
    assert "Succeed instead, with" not in sheet(table)
    assert table.turned_away("merit", entry=request + 1, merit=table.luck.pk) == 409


def test_the_offer_for_a_roll_at_the_desk_ends_after_two_minutes(table, monkeypatch):
    entry, later = table.fail(table.ana), timezone.now() + timedelta(minutes=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert table.turned_away("merit", entry=entry, merit=table.luck.pk) == 409


def test_every_gm_sees_a_players_use_of_a_merit(table, gm_client):
    assert table.tap("merit", entry=table.fail(table.ana), merit=table.luck.pk) == 200
    assert "Failure made a success" in gm_client.get(reverse("alerts", args=[table.campaign.public_id])).text


def test_the_reply_to_a_roll_is_its_result(table):
    url = reverse("phone-tap", args=[table.campaign.public_id, 1, "answer"])
    roll = {"request": table.ask(table.ana), "die": 7, "key": key()}
    for _ in range(2):
        assert "Piloting: success, on a roll of 7." in table.phone.post(url, roll).text


def test_a_task_begun_at_the_desk_can_be_handed_to_the_player(ship, gm, gm_client):
    MemberFactory(campaign=ship.campaign, user=gm)
    task = ship.do(BeginTask(by=who(ship.ana), skill=ship.skill.pk, need=2, die=Die(3)))
    assert ship.turned_away("attempt", task=task, rolled=1, die=4) == 409
    url = reverse("action", args=[ship.campaign.public_id, 1, "hand-over"])
    assert gm_client.post(url, {"task": task, "key": key()}).status_code == 200
    assert "needing 2 successes" in sheet(ship)
    assert ship.tap("attempt", task=task, rolled=1, die=4) == 200
