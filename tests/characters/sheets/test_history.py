from dataclasses import replace

from characters.campaigns.edits import after_edit
from characters.models import Character, SheetChange, SheetRecord
from characters.sheets import history
from characters.sheets.frozen.catalogue import FrozenCondition
from tests.support.factories import CampaignFactory, CharacterFactory, PlayerFactory


def latest(character):
    return set(history.changes(character)[-1].changes)


def test_an_edit_is_recorded_with_who_and_from_what_to_what(campaign, priya, colleague):
    priya.health, priya.kind, priya.faction = 5, "npc", campaign.factions.get(name="Security")
    priya.armour = campaign.armour.get(name="Flak vest")
    priya.save()
    priya.levels.update(level=3)
    priya.weapons.add(campaign.weapons.get(name="Knife"))
    priya.held_merits.create(merit=campaign.merits.get(name="Contact"), subject="Marlow")
    after_edit(campaign, colleague, "Promoted")
    created, change = history.changes(priya)
    assert created.changes == ("Created.",)
    assert (change.by, change.reason) == (colleague, "Promoted")
    assert set(change.changes) == {
        "Health: from 4 to 5.",
        "Type: from PC to NPC.",
        "Faction: from none to Security.",
        "Piloting 2 became Piloting 3.",
        "Put on Flak vest.",
        "Gained Knife.",
        "Gained Contact: Marlow.",
    }


def test_renaming_a_skill_changes_no_sheet(campaign, priya, gm):
    campaign.skills.filter(name="Piloting").update(name="Flying")
    after_edit(campaign, gm)
    assert len(history.changes(priya)) == 1
    priya.levels.all().delete()
    after_edit(campaign, gm)
    assert latest(priya) == {"Lost Flying 2."}


def test_skill_0_differs_from_no_skill(gm):
    campaign = CampaignFactory(rules="traveller")
    orla = CharacterFactory(campaign=campaign, skills={"Pilot": 0, "Medic": 0})
    after_edit(campaign, gm)
    orla.levels.filter(skill__name="Pilot").delete()
    orla.levels.update(level=1)
    after_edit(campaign, gm)
    assert latest(orla) == {"Lost Pilot-0.", "Medic-0 became Medic-1."}


def test_what_a_session_carries_back_is_recorded(campaign, priya, gm):
    priya.save_after_session(
        replace(priya.sheet(), dead=True, conditions=(FrozenCondition("Burns", lasting=True),))
    )
    after_edit(campaign, gm)
    assert latest(priya) == {"Died.", "New lasting condition: Burns."}


def test_players_names_and_notes_are_never_stored(campaign, priya, gm):
    priya.player, priya.gm_notes = PlayerFactory(campaign=campaign, name="Robin Marker"), "Marker’s secret"
    priya.save()
    after_edit(campaign, gm)
    assert latest(priya) == {"Player: from Robin Vale to Robin Marker.", "The GM notes were edited."}
    assert "Marker" not in str([*SheetChange.objects.values(), *SheetRecord.objects.values()])


def test_queries_do_not_grow_with_the_cast(campaign, priya, gm, django_assert_max_num_queries):
    Character.objects.bulk_create(Character(campaign=campaign, name=f"N{n}", number=n) for n in range(2, 150))
    with django_assert_max_num_queries(12):
        history.record_changes(campaign, gm)
    assert SheetChange.objects.count() == 149
