import pytest
from django.utils import timezone

from characters.common.refusals import RefusedError
from characters.players import erasure, player_links
from characters.spreadsheets.roster import records
from characters.spreadsheets.saving import undo
from characters.xp import purchases
from tests.characters.helpers import admin_url, submit, unsaved_purchase
from tests.characters.spreadsheets.helpers import (
    SAMPLES,
    all_rows,
    answering,
    as_csv_file,
    exported,
    imported,
    preview,
    sheets,
)
from tests.resolution.support.stored_session import StoredSession
from tests.support.factories import CharacterFactory, join_faction

SOURCE = (
    "Name,Badge,Player,Email,Skills,Merits,Weapons,Conditions,XP\n"
    "Priya,7,Robin V,robin@example.org,Baking 1,,Whisk,Limp,\n"
    "Cy,1,Sam,sam@example.org,Melee 2,Chef [Head],Knife,,5"
)


def undo_last(campaign):
    undo.undo_import(campaign, undo.undoable_import(campaign).pk, None)


def rows():
    """History is the one thing that an undo adds to."""
    kept = ("player", "detail", "skill", "weapon", "merit", "merittier", "character", "xpline")
    return {model: values for model, values in all_rows().items() if model._meta.model_name in kept}


def test_everything_is_put_back(campaign, priya):
    before = sheets(campaign), rows()
    imported(campaign, SOURCE, add_missing=True)
    undo_last(campaign)
    assert (sheets(campaign), rows(), undo.undoable_import(campaign)) == (*before, None)


@pytest.mark.parametrize("name", ["Robin V", "Sam"])
def test_what_a_player_has_edited_since_is_not_lost(campaign, priya, name):
    imported(campaign, SOURCE, add_missing=True)
    player = campaign.players.get(name=name)
    player.details = dict.fromkeys(player.details, "moved@example.org")
    player.save()
    with pytest.raises(RefusedError, match="has changed since"):
        undo_last(campaign)


def test_a_purchase_that_is_put_back_can_still_be_refunded(campaign, priya, gm):
    purchases.buy(tough := unsaved_purchase(priya, "Tough"), 4, gm)
    imported(campaign, as_csv_file([row | {"Merits": ""} for row in exported(campaign)]))
    assert not priya.held_merits.exists()
    undo_last(campaign)
    assert priya.held_merits.exists()
    purchases.refund(tough, gm)
    assert not priya.held_merits.exists()


def test_a_replaced_player_gets_their_character_back(campaign):
    nameless = player_links.ensure_player(bo := CharacterFactory(campaign=campaign, name="Bo"))
    campaign.players.create(name="Sam")
    imported(campaign, "Name,Player\nBo,Sam")
    undo_last(campaign)
    assert nameless.characters.get() == bo


LATER_CHANGES = {
    "a purchase": lambda c, client, gm: purchases.buy(
        unsaved_purchase(c.characters.get(name="Cy"), "Tough"), 4, gm
    ),
    "an edit": lambda c, client, gm: join_faction(c.characters.filter(name="Priya"), "Docks"),
    "gear given": lambda c, client, gm: CharacterFactory(campaign=c, weapons=[c.weapons.get(name="Whisk")]),
    "gear edited": lambda c, client, gm: submit(client, admin_url(c.weapons.get(name="Whisk")), damage=9),
    "a second character": lambda c, client, gm: CharacterFactory(
        campaign=c, player=c.players.get(name="Sam")
    ),
    "a detail filled": lambda c, client, gm: c.players.create(details={c.details.get().key: "a@b.c"}),
    "a message": lambda c, client, gm: c.messages.create(sent_at=timezone.now()).deliveries.create(
        character=c.characters.get(name="Cy")
    ),
    "a role": lambda c, client, gm: c.scenes.create().roles.create(character=c.characters.get(name="Cy")),
    "a handout": lambda c, client, gm: c.handouts.create().addressees.create(
        character=c.characters.get(name="Cy")
    ),
    "a session": lambda c, client, gm: StoredSession(c, gm),
    "another import": lambda c, client, gm: imported(c, "Name\nDee"),
    "an erasure": lambda c, client, gm: erasure.erase(c.players.get(name="Robin V"), gm, {}),
}


@pytest.mark.parametrize("what", LATER_CHANGES)
def test_undo_is_refused_once_something_depends_on_the_import(campaign, priya, gm_client, gm, what):
    imported(campaign, SOURCE, add_missing=True)
    shown = undo.undoable_import(campaign).pk
    LATER_CHANGES[what](campaign, gm_client, gm)
    before = all_rows()
    with pytest.raises(RefusedError):
        undo.undo_import(campaign, shown, gm)
    assert all_rows() == before


def test_an_edit_of_someone_else_is_no_obstacle(campaign, priya):
    imported(campaign, "Name\nCy")
    join_faction(campaign.characters.filter(pk=priya.pk), "Docks")
    campaign.details.create(name="Home")
    undo_last(campaign)
    assert campaign.characters.get().faction.name == "Docks"


def test_in_a_session_only_an_import_that_added_nothing(campaign, priya, gm):
    table = StoredSession(campaign, gm)
    imported(campaign, "Name,Health\nPriya,9")
    undo_last(campaign)
    assert table[priya].max_health == 4
    imported(campaign, "Name\nCy")
    with pytest.raises(RefusedError, match="while a session runs"):
        undo_last(campaign)


def test_in_a_session_no_items_are_put_back(campaign, priya, gm):
    """Some may have been given away since, and the record doesn't show that until the session ends."""
    imported(campaign, "Name,Items\nPriya,Credits x500", previewed=True)
    StoredSession(campaign, gm)
    imported(campaign, "Name,Items\nPriya,Credits x1000")
    with pytest.raises(RefusedError, match="while a session runs"):
        undo_last(campaign)


def test_every_tab_of_a_workbook_is_taken_back(station):
    source = (SAMPLES / "club.xlsx").read_bytes()
    imported(station, source, **answering(imported(station, source), Tab="NPCs"))
    assert station.characters.count() == 3
    undo_last(station)
    assert (station.characters.count(), undo.undoable_import(station)) == (0, None)


def test_a_match_that_was_undone_is_forgotten(station):
    source = "Name,Skills\nBo,Baking 1"
    imported(station, source, **answering(preview(station, source), Baking="is:Melee"))
    undo_last(station)
    station.refresh_from_db()
    assert preview(station, source, previewed=True).new[0].after["skills"] == (("Baking", 1),)


def test_checksums_are_those_that_earlier_versions_stored():
    record = {
        "skills": (records.Level("Melee", 1),),
        "merits": (records.Holding("Tough"),),
        "items": (records.Amount("Credits", 5),),
        "conditions": (records.Condition("Limp", "", False, True),),
    }
    assert undo._checksum(record) == "52bd47b9e78f06e0"
