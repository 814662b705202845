import pytest

from characters.catalogue import factions
from characters.common.refusals import RefusedError
from tests.characters.helpers import admin_url, submit
from tests.characters.spreadsheets.helpers import imported, preview, sheets
from tests.characters.spreadsheets.saving.test_undo import undo_last
from tests.support.factories import CharacterFactory


def listed(campaign):
    return [each.name for each in campaign.factions.all()]


@pytest.fixture
def al(campaign):
    return CharacterFactory(campaign=campaign, name="Al", faction="Psi Corps")


def test_a_cell_finds_its_faction_whatever_its_capitals_or_spacing(campaign, al):
    source = "Name,Faction\nAl,PSI  CORPS\nBo,psicorps\nCy,Émigrés\nDi,émigrés"
    plan = imported(campaign, source)
    assert (plan.summary, plan.new_factions) == ("3 new, 0 changed, 1 the same", ["Émigrés"])
    assert [each["faction"] for each in sheets(campaign)] == ["Psi Corps"] * 2 + ["Émigrés"] * 2
    assert not preview(campaign, source).has_work
    undo_last(campaign)
    assert listed(campaign) == ["Psi Corps"]


def test_undo_follows_factions_that_were_renamed_since(campaign, al, gm_client):
    imported(campaign, "Name,Faction\nAl,Docks")
    for faction, name in zip(campaign.factions.all(), ("Harbour", "The Corps"), strict=True):
        submit(gm_client, admin_url(faction), name=name)
    undo_last(campaign)
    assert (sheets(campaign)[0]["faction"], listed(campaign)) == ("The Corps", ["The Corps"])


def test_undo_does_not_bring_back_a_faction_that_was_merged_since(campaign, al):
    imported(campaign, "Name,Faction\nAl,Docks")
    factions.merge(factions.get_or_create(campaign, "Rangers"), [al.faction], None)
    with pytest.raises(RefusedError, match="Psi Corps has been merged"):
        undo_last(campaign)
