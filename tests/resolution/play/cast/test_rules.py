"""Coming and going, edits that reach play, and gear."""

from dataclasses import replace

import pytest

from characters.sheets.frozen.catalogue import FrozenCondition
from characters.sheets.frozen.sheet import Sheet
from resolution.engine.rulings import BabylonRulings
from resolution.play.cast.rules import AddNpcs, Join, Leave
from resolution.play.conditions.rules import AddCondition
from resolution.play.death.rules import NarrativeDeath
from resolution.play.gear.rules import MoveGear, Wear
from resolution.play.sessions.rules import EndSession, Refresh, ReopenSession
from resolution.play.traveller.rules import Wound
from tests.resolution.support.games import (
    ACE,
    ANA,
    BO,
    CY,
    DEE,
    GUARD,
    KNIFE,
    MECHANIC,
    PIRATE,
    PISTOL,
    PLATE,
    SHIP,
    STATION,
    STATION_STOCK,
    VEST,
    by_id,
    first_aid,
    hurt,
    pilot,
    ship,
    station,
)


def test_leaving_and_coming_back_restores_nothing():
    game = station()
    game.do(hurt(ANA, 3), first_aid(DEE, ANA), pilot(1, merit=ACE.key))
    was = game[ANA]
    game.do(Leave(target=ANA))
    assert game[ANA] not in game.state.present
    game.do(Join(sheets=STATION))
    assert game[ANA] == was


def test_the_dead_join_dead_and_only_npcs_join_hidden():
    game = station()
    game.do(Join(sheets=(Sheet(7, "Body", dead=True), Sheet(8, "Spy", npc=True)), hidden=True))
    assert (game["7"].status, game["7"].health, game["7"].hidden, game["8"].hidden) == (
        "dead",
        0,
        False,
        True,
    )
    game.do(Leave(target="8"), Join(sheets=(game["8"].record,)))
    assert game["8"].hidden
    game.edit("8", npc=False)
    assert not game["8"].hidden


def test_copies_are_numbered_on_and_each_has_its_own_health():
    game, thug = station(), Sheet(None, "Thug")
    first = game.number(AddNpcs(sheet=replace(STATION[5], dead=True), count=2))
    game.do(AddNpcs(sheet=STATION[5]), AddNpcs(sheet=thug), AddNpcs(sheet=thug), hurt(f"{first}.0", 1))
    game.do(AddNpcs(sheet=Sheet(None, "Rat"), count=2), AddNpcs(sheet=Sheet(9, "Drone")))
    extras = [figure for figure in game.state.present if figure.is_extra]
    assert [(figure.name, figure.health) for figure in extras[:3]] == [
        ("Guard 1", 1),
        ("Guard 2", 2),
        ("Guard 3", 2),
    ]
    assert [figure.name for figure in extras[3:]] == ["Thug", "Thug 1", "Rat 1", "Rat 2", "Drone 1"]
    assert all(figure.sheet.npc and figure.sheet.number is None for figure in extras)


def test_a_copy_takes_neither_its_originals_wounds_nor_its_death():
    game = ship()
    copy = f"{game.number(AddNpcs(sheet=replace(SHIP[2], wounds=(7, 7, 7))))}.0"
    game.do(Refresh(sheets=(replace(SHIP[2], dead=True, upp="999999"),)))
    assert (game[copy].conscious, game[copy].sheet.upp, game[copy].sheet.wounds) == (
        True,
        "999999",
        (0, 0, 0),
    )


@pytest.mark.parametrize(("lost", "maximum", "health"), [(1, 6, 5), (1, 3, 2), (3, 2, 1), (4, 6, 0)])
def test_a_new_maximum_keeps_the_wound_and_neither_wakes_nor_fells(lost, maximum, health):
    game = station()
    game.do(hurt(BO, lost))
    assert list(game.edit(BO, base_health=maximum).names) == [BO]
    assert (game[BO].health, game[BO].conscious) == (health, health > 0)


def test_an_edit_changes_only_what_was_edited():
    game, limp, scar = station(), FrozenCondition("Limp"), FrozenCondition("Scar", lasting=True)
    game.do(MoveGear(by=CY, target=BO, weapon=PISTOL.id), MoveGear(target=CY, armour=PLATE.id))
    game.do(AddCondition(target=CY, condition=limp), NarrativeDeath(target=CY))
    game.edit(CY, name="Cyril", weapons=(replace(PISTOL, damage=9), KNIFE), armour=(), conditions=(scar,))
    sheet = game[CY].sheet
    assert (sheet.name, sheet.dead, sheet.conditions) == ("Cyril", True, (limp, scar))
    assert (sheet.weapons, sheet.armour, sheet.worn) == ((KNIFE,), (PLATE,), None)


def test_an_edit_of_a_record_can_kill_and_bring_back_unconscious():
    game = station()
    game.edit(GUARD, dead=True)
    assert (game[GUARD].status, game[GUARD].health) == ("dead", 0)
    game.edit(GUARD, dead=False)
    assert game[GUARD].status == "unconscious"


def test_the_catalogue_reaches_gear_picked_up_in_play():
    game, sharper, thicker = station(), replace(KNIFE, damage=5), replace(VEST, defence=3)
    game.do(MoveGear(target=BO, weapon=KNIFE.id), MoveGear(target=BO, armour=VEST.id))
    game.do(Refresh(catalogue=replace(STATION_STOCK, weapons=by_id(sharper), armour=by_id(thicker))))
    assert (game[BO].sheet.weapons, game[BO].sheet.armour) == ((sharper,), (thicker,))
    assert (game[CY].sheet.weapons, list(game.state.catalogue.weapons)) == ((PISTOL,), [KNIFE.id])


def test_edited_wounds_add_to_those_of_play_and_a_new_ruling_can_wake():
    game = ship()
    game.do(Wound(target=MECHANIC, points=(5, 1, 0)))
    game.edit(MECHANIC, wounds=(0, 2, 1))
    game.edit(MECHANIC, wounds=(0, 2, 0))
    assert (game[MECHANIC].sheet.wounds, game[MECHANIC].conscious) == ((5, 3, 0), False)
    game.do(Refresh(rulings=replace(game.state.rulings, wounds="cepheus")))
    assert game[MECHANIC].conscious


def test_defence_follows_armour_as_it_changes_hands():
    game = station()
    game.do(MoveGear(by=CY, weapon=PISTOL.id), MoveGear(target=CY, armour=PLATE.id))
    assert (game[CY].sheet.weapons, game[CY].sheet.defence_under(BabylonRulings()).value) == ((), 8)
    game.do(Wear(target=CY, armour=PLATE.id), NarrativeDeath(target=CY))
    assert game[CY].sheet.defence_under(BabylonRulings()).value == 12
    game.do(MoveGear(by=CY, target=BO, armour=PLATE.id))
    assert (
        game[CY].sheet.armour,
        game[CY].sheet.worn,
        game[BO].sheet.defence_under(BabylonRulings()).value,
    ) == ((VEST,), None, 6)
    game.do(Wear(target=BO, armour=PLATE.id))
    assert game.do(Wear(target=BO, armour=None)).thing == "Plate"
    assert game[BO].sheet.defence_under(BabylonRulings()).value == 6


def test_ending_files_the_records_and_reopening_lets_play_go_on():
    game, filed = station(), replace(STATION[1], dead=True)
    game.do(NarrativeDeath(target=BO), EndSession(filed={BO: filed, "99": filed}))
    game.do(ReopenSession(), hurt(ANA, 1))
    assert (game[BO].record, game[ANA].health) == (filed, 3)


def test_an_edit_hides_nobody_and_never_heals_past_full():
    game = ship()
    game.edit(PIRATE, wounds=(3, 0, 0))
    game.do(Wound(target=PIRATE, points=(-2, 0, 0)))
    game.edit(PIRATE, wounds=(0, 0, 0))
    assert (game[PIRATE].sheet.wounds, game[PIRATE].hidden) == ((0, 0, 0), False)


def test_of_two_conditions_changed_in_play_only_the_one_edited_follows_its_record():
    game, limp, scar = station(), FrozenCondition("Limp"), FrozenCondition("Scar")
    game.edit(BO, conditions=(limp, scar))
    game.do(*(AddCondition(target=BO, condition=replace(each, note="play")) for each in (limp, scar)))
    game.edit(BO, conditions=(limp, replace(scar, note="edit")))
    assert [each.note for each in game[BO].sheet.conditions] == ["play", "edit"]
