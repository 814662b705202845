import pytest
from django.urls import reverse

from characters.sheets.frozen.catalogue import FrozenCondition
from resolution.engine.commands import Correction, Die
from resolution.engine.refusals import Code, Refused
from resolution.journal import journal, sessions
from resolution.play.attacks import rules
from resolution.play.attacks.rules import Attack
from resolution.play.cast.rules import AddNpcs, Leave
from resolution.play.conditions.rules import AddCondition
from resolution.play.death.rules import NarrativeDeath
from resolution.play.fights.rules import EndRound, OtherAction, StartFight
from resolution.play.gear.rules import MoveGear, Wear
from resolution.play.skills.rules import UseMerit
from resolution.play.traveller.rules import Wound
from tests.resolution.support.games import attack, hurt
from tests.resolution.support.stored_session import StoredSession, bring_in, key, who
from tests.support.factories import (
    ArmourFactory,
    CampaignFactory,
    CharacterFactory,
    MeritFactory,
    WeaponFactory,
)


@pytest.fixture
def knife(campaign):
    return WeaponFactory(campaign=campaign, name="Knife")


@pytest.fixture
def ana(campaign, knife):
    favour = MeritFactory(campaign=campaign, uses=2)
    vest = ArmourFactory(campaign=campaign, name="Vest")
    return CharacterFactory(
        campaign=campaign, skills={"Melee": 2}, weapons=[knife], armour=vest, merits=[favour]
    )


@pytest.fixture
def bo(campaign):
    return CharacterFactory(campaign=campaign, kind="npc")


@pytest.fixture
def table(campaign, gm, ana, bo):
    return StoredSession(campaign, gm)


def on_record(character):
    [sheet] = sessions.sheets(character.campaign.characters.filter(pk=character.pk))
    return sheet


def test_starting_and_ending_apply_once_and_one_session_runs_at_a_time(campaign, gm):
    session = sessions.start(campaign, gm, "start")
    assert sessions.start(campaign, gm, "start") == session
    with pytest.raises(Refused, match=Code.SESSION_RUNNING):
        sessions.start(campaign, gm, key())
    assert [sessions.end(session, gm, "end").repeated for _ in range(2)] == [False, True]
    with pytest.raises(Refused, match=Code.SESSION_ENDED):
        sessions.end(session, gm, key())
    assert sessions.start(campaign, gm, key()).number == 2
    with pytest.raises(Refused, match=Code.NOT_LATEST):
        sessions.reopen(session, gm, key())


def test_another_campaigns_character_cannot_start_in_a_session(campaign, gm, other_campaign):
    foreign = [CharacterFactory(campaign=other_campaign).pk]
    session = sessions.start(campaign, gm, key(), foreign)
    assert journal.read(session).state.figures == {}


def test_an_edit_is_logged_and_keeps_wounds_and_spent_uses(table, ana):
    [favour] = table[ana].sheet.merits
    before = table.do(hurt(who(ana), 3), UseMerit(by=who(ana), merit=favour.key))
    table.edit(ana, health=6, name="Anneke")
    assert (table[ana].name, table[ana].health, table[ana].uses_left(favour)) == ("Anneke", 3, 1)
    assert [entry.command.kind for entry in table.timeline.entries[before:]] == ["refresh"]
    table.edit(ana, gm_notes="Play never sees this")
    assert table.timeline.revision == before + 1


def test_a_new_ruling_reaches_play_and_leaves_earlier_entries_alone(table, ana, bo):
    missed = table.do(hurt(who(bo), 1), attack(who(bo), who(ana), 8))
    table.edit(table.campaign, unskilled_attack="defence")
    table.do(attack(who(bo), who(ana), 8), Correction(entry=missed - 1))
    assert table[ana].health == 3


def test_ending_carries_back_deaths_gear_and_lasting_conditions(table, ana, bo, knife):
    scar = FrozenCondition("Scar", "Left cheek", resists_treatment=True, lasting=True, visible=False)
    table.do(
        MoveGear(by=who(ana), target=who(bo), weapon=knife.pk),
        Wear(target=who(ana), armour=None),
        *(AddCondition(target=who(ana), condition=each) for each in (scar, FrozenCondition("Winded"))),
        hurt(who(ana)),
        NarrativeDeath(target=who(bo)),
    )
    assert not on_record(bo).dead
    table.end()
    table.start()
    sheet = table[ana].sheet
    assert (table[ana].health, sheet.conditions, sheet.weapons, sheet.worn) == (4, (scar,), (), None)
    assert [piece.name for piece in sheet.armour] == ["Vest"]
    assert (table[bo].status, on_record(bo).weapons) == ("dead", (knife.freeze(),))


def test_everyone_who_was_there_has_played_whether_or_not_anything_happened(table, campaign, ana, bo):
    CharacterFactory(campaign=campaign, name="Absent")
    table.do(Leave(target=who(bo)))
    table.end()
    assert set(campaign.characters.filter(has_played=True)) == {ana, bo}


def test_a_copy_and_its_original_share_nothing_across_an_ending(table, bo, knife):
    copy = f"{table.do(AddNpcs(sheet=on_record(bo)))}.0"
    table.do(NarrativeDeath(target=copy), MoveGear(target=who(bo), weapon=knife.pk))
    table.end()
    table.reopen()
    assert (on_record(bo).dead, table.timeline.state.figures[copy].sheet.weapons) == (False, ())


def test_reopening_keeps_what_was_edited_since(table, ana, bo, knife):
    table.do(MoveGear(by=who(ana), target=who(bo), weapon=knife.pk), NarrativeDeath(target=who(bo)))
    table.do(hurt(who(ana), 1))
    table.end()
    bo.weapons.clear()
    table.edit(bo, dead=False)
    journal.clear_cache()
    table.reopen()
    assert (table[bo].status, table[ana].health) == ("unconscious", 3)
    table.end()
    assert (on_record(bo).dead, on_record(bo).weapons, on_record(ana).weapons) == (False, (), ())


def test_a_death_struck_after_reopening_leaves_the_record(table, bo):
    death = table.do(NarrativeDeath(target=who(bo)))
    table.end()
    table.reopen()
    table.do(Correction(entry=death))
    table.end()
    assert not on_record(bo).dead


def test_traveller_wounds_carry_over_and_reopening_never_doubles_them(gm):
    campaign = CampaignFactory(rules="traveller")
    scout = CharacterFactory(campaign=campaign, str_lost=1)
    table = StoredSession(campaign, gm)
    table.do(Wound(target=who(scout), points=(2, 3, 0)))
    table.end()
    assert on_record(scout).wounds == (3, 3, 0)
    table.edit(scout, dex_lost=1)
    table.reopen()
    table.end()
    table.start()
    assert table[scout].sheet.wounds == (3, 1, 0)


def test_an_ended_session_is_never_judged_again(table, ana, bo, monkeypatch):
    table.do(attack(who(ana), who(bo), 10))
    table.end()
    monkeypatch.setattr(rules, "damage_dealt", lambda *terms: 3)
    journal.clear_cache()
    assert (table[bo].health, table.timeline.entry(3).outcome.amount) == (2, 2)


def test_rolling_for_npcs_who_have_no_target_is_refused(table, gm_client, ana, bo):
    fight = table.do(StartFight(fighters=(who(ana), who(bo))))
    url = reverse("action", args=[table.campaign.public_id, 1, "roll-npcs"])
    reply = gm_client.post(url, {"fight": fight, "key": key()})
    assert (reply.status_code, table.timeline.revision) == (409, fight)
    assert "has anyone to attack" in reply.text


@pytest.fixture
def last_blow(table, ana, bo, knife):
    """A blow that kills Bo is waiting for the end of its round."""
    table.edit(bo, at_zero="dead", health=1)
    table.do(StartFight(fighters=(who(ana), who(bo))))
    table.do(Attack(by=who(ana), target=who(bo), weapon=knife.pk, die=Die(10)))


@pytest.mark.parametrize(("pressed", "dies"), [({}, True), ({"drop": ""}, False)])
def test_ending_lands_an_open_round_unless_it_is_dropped(bo, gm_client, campaign, last_blow, pressed, dies):
    address = reverse("end-session", args=[campaign.public_id, 1])
    page = gm_client.get(address)
    assert ([figure.name for figure in page.context["deaths"]], 'name="drop"' in page.text) == (
        [bo.name],
        True,
    )
    gm_client.post(address, {"key": key(), **pressed})
    assert (sessions.running(campaign), on_record(bo).dead) == (None, dies)


def test_a_round_that_a_mistaken_ending_closed_can_be_opened_again(table, gm, bo, last_blow):
    sessions.end(table.session, gm, key(), land=True)
    table.reopen()
    [ended] = [entry.number for entry in table.timeline.entries if isinstance(entry.command, EndRound)]
    table.do(Correction(entry=ended))
    [fight] = table.timeline.state.fights.values()
    assert (fight.round, len(fight.deeds), table[bo].sheet.dead) == (1, 1, False)


def test_an_ending_sent_again_after_reopening_ends_no_round(table, gm, ana, bo):
    sessions.end(table.session, gm, "end")
    table.reopen()
    table.do(StartFight(fighters=(who(ana), who(bo))))
    revision = table.do(OtherAction(by=who(ana), text="Hides"))
    assert sessions.end(table.session, gm, "end", land=True).timeline.revision == revision


@pytest.mark.parametrize(
    "change",
    [
        lambda target: NarrativeDeath(target=target),
        lambda target: AddCondition(target=target, condition=FrozenCondition("Limp", lasting=True)),
    ],
)
def test_an_arrival_stands_once_an_ending_has_changed_the_record(table, campaign, gm, change):
    late = CharacterFactory(campaign=campaign)
    arrival = bring_in(table.session, late, gm).entries[0].number
    changed = table.do(change(who(late)))
    table.end()
    table.reopen()
    with pytest.raises(Refused, match=Code.CARRIED_BACK):
        table.do(Correction(entry=arrival))
    table.do(Correction(entry=changed), Leave(target=who(late)))
    table.end()
    assert (on_record(late).dead, on_record(late).conditions) == (False, ())
