"""What a player can enter, and that the server holds them to it whatever a page sends."""

import pytest
from django.urls import reverse

from characters import tokens
from resolution.rules import commands as c
from tests.factories import CampaignFactory, CharacterFactory, MeritFactory, PlayerFactory, SkillFactory
from tests.resolution.live_table import LiveTable, key, phone_of, who
from tests.resolution.rules.table import hurt


class Table(LiveTable):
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
        return self.do(c.AskForRoll(who=tuple(map(who, characters)), skill=self.skill.pk, **terms))

    def fail(self, character, **more):
        return self.do(c.SkillTest(by=who(character), skill=self.skill.pk, die=c.Die(2), **more))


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
    [line] = table.timeline.lines[asked:]
    assert (line.command, line.author.player) == (
        c.Answer(request=asked, by=who(table.ana), die=c.Die(2)),
        True,
    )
    assert table.turned_away("answer", request=asked, die=9) == 409


def test_the_server_rolls_when_asked(table):
    table.tap("answer", request=table.ask(table.ana), die="server")
    assert table.timeline.lines[-1].command.die.by_server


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
    roll = table.timeline.as_it_stands(table.timeline.line(mine)).outcome.roll
    assert (roll.face, roll.verdict) == (2, "success")
    assert table.turned_away("merit", entry=table.fail(table.ana), merit=luck, overrule="no_uses_left") == 409


def test_no_merit_is_spent_on_a_secret_roll_or_by_the_fallen(table):
    assert table.turned_away("merit", entry=table.fail(table.ana, secret=True), merit=table.luck.pk) == 409
    failed = table.fail(table.ana)
    table.do(hurt(who(table.ana)))
    assert table.turned_away("merit", entry=failed, merit=table.luck.pk) == 409


def test_a_player_has_one_call_open_and_cancels_only_their_own(table):
    theirs = table.do(c.CallGm(by=who(table.bo), player=table.bo.player.pk))
    assert table.turned_away("cancel-call", call=theirs) == 409
    assert table.turned_away("call", where="x" * 61) == 422
    for _ in range(4):
        assert (table.tap("call", where="Docks"), table.turned_away("call")) in [(200, 409), (200, 422)]
        assert table.tap("cancel-call", call=theirs) == 200
    assert table.turned_away("call") == 422
    assert list(table.timeline.state.calls) == [theirs]


def test_a_player_rolls_pushes_and_stops_only_a_task_asked_of_them(ship):
    asked = ship.do(c.AskForTask(who=(who(ship.ana), who(ship.bo)), skill=ship.skill.pk))
    mine, theirs = (f"{asked}/{who(each)}" for each in (ship.ana, ship.bo))
    referees = str(ship.do(c.BeginTask(by=who(ship.ana), skill=ship.skill.pk, die=c.Die(12))))
    for task, rolled in ((theirs, 0), (referees, 1)):
        assert ship.turned_away("attempt", task=task, die=2, rolled=rolled) == 409
        assert ship.turned_away("stop", task=task) == 409
    assert ship.turned_away("stop", task=mine) == 422
    assert ship.tap("attempt", task=mine, die=2, rolled=0) == 200
    assert ship.turned_away("attempt", task=mine, die=2, rolled=0) == 409
    assert ship.tap("stop", task=mine) == 200
    assert ship.timeline.lines[-1].outcome.verdict == "success"


def test_no_gms_action_is_a_tap(table):
    actions = ("adjust", "attack", "first-aid", "strike", "take-call", "wear")
    assert {table.turned_away(each, target=who(table.ana), amount=-1) for each in actions} == {404}


def test_a_tap_for_another_session_or_from_a_revoked_phone_does_nothing(table):
    assert table.turned_away("call", number=2) == 409
    table.edit(table.ana.player, token=tokens.secret())
    assert table.turned_away("call") == 404


def test_an_old_tap_is_confirmed_if_it_got_in_and_otherwise_left_to_the_player(table):
    assert table.turned_away("call", key="the-same-tap", if_seen=1) == 204
    table.tap("call", key="the-same-tap")
    assert table.turned_away("call", key="the-same-tap", if_seen=1) == 200
