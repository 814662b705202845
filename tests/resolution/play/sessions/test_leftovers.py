"""What copied and made-up NPCs were given, as the session ends."""

import re
from uuid import uuid4

import pytest

from resolution.journal import journal, sessions
from resolution.play.cast.rules import Join, Leave
from resolution.play.death.rules import NarrativeDeath
from resolution.play.gear.rules import MoveGear
from resolution.play.items.rules import MoveItem
from tests.resolution.support.evening import Evening, ids, play, words

MARKET = """
weapons.Pistol = { skill = "Ranged", damage = 2 }
armour.Vest = { defence = 1 }
items.Credits = {}
characters.Ana = { weapons = ["Pistol"], armour = "Vest", items = { Credits = 10 } }
characters.Fence = { kind = "npc", skills = { Ranged = 2 }, items = { Credits = 3 } }
"""
ALL_HERS = (10, ["Pistol"], ["Vest"])


@pytest.fixture
def market(db):
    """Fence 1 has 4 of Ana's credits and her pistol. A made-up Thug has her vest, by way of Fence 1."""
    market = Evening(MARKET)
    market.tap("add-npcs", original=market.table.characters["Fence"].pk, count=1)
    market.tap("improvise", name="Thug", health=3, level=1, count=1)
    ana, fence, thug = ids(market, "Ana", "Fence 1", "Thug")
    table = market.table
    play(
        market,
        MoveItem(by=ana, target=fence, item=table.items["Credits"].pk, count=4),
        MoveGear(by=ana, target=fence, weapon=table.weapons["Pistol"].pk),
        MoveGear(by=ana, target=fence, armour=table.armour["Vest"].pk),
        MoveGear(by=fence, target=thug, armour=table.armour["Vest"].pk),
    )
    return market


def choosing(market, *choices):
    names = dict.fromkeys(re.findall(r'type="radio" name="([^"]+)"', market.page("end-session", 1).text))
    return {"key": uuid4().hex, **dict(zip(names, choices, strict=True))}


def end(market, data):
    return market.client.post(market.url("end-session", 1), data)


def reopen(market):
    market.client.post(market.url("reopen-session", 1), {"key": uuid4().hex})
    assert not market.state.ended


def on_record(market, name):
    sheet = market.campaign.characters.get(name=name).sheet()
    gear = ([each.name for each in held] for held in (sheet.weapons, sheet.armour))
    return (sum(count for _item, count in sheet.items), *gear)


def test_the_session_does_not_end_until_the_gm_has_chosen_for_what_is_there_now(market):
    said = words(market.page("end-session", 1))
    for lot in ("4 × Credits, from Ana", "Pistol, from Ana", "Vest, from Ana"):
        assert lot in said
    assert "Choose what happens" in words(end(market, {"key": uuid4().hex}))
    stale = choosing(market, "gone", "gone")
    market.tap("give-item", by="Ana", target="Fence 1", item="Credits", count=1)
    assert "5 × Credits" in words(end(market, stale))
    assert not market.state.ended


def test_it_goes_back_once_even_to_the_dead_and_from_one_who_has_left(market):
    ana, thug = ids(market, "Ana", "Thug")
    play(market, NarrativeDeath(target=ana), Leave(target=thug))
    data = choosing(market, "back", "back")
    for _ in range(2):
        end(market, data)
    assert on_record(market, "Ana") == ALL_HERS
    reopen(market)
    end(market, choosing(market))
    assert (market.state.ended, on_record(market, "Ana")) == (True, ALL_HERS)


def test_what_is_gone_is_in_the_log_and_can_be_undone_after_reopening(market):
    end(market, choosing(market, "gone", "gone"))
    assert on_record(market, "Ana") == (6, [], [])
    assert "Fence 1 loses Pistol" in words(market.page("log"))
    reopen(market)
    lost = max(entry.number for entry in market.timeline.entries if isinstance(entry.command, MoveGear))
    market.tap(f"entries/{lost}/strike", undo=1)
    end(market, choosing(market, "back", "back"))
    assert on_record(market, "Ana") == ALL_HERS


def test_an_npc_is_kept_once_and_plays_on_as_that_npc_after_reopening(market):
    market.tap("adjust", target="Thug", amount=-1)
    data = choosing(market, "keep", "keep")
    for _ in range(2):
        end(market, data)
    assert [on_record(market, name) for name in ("Fence 1", "Thug")] == [
        (7, ["Pistol"], []),
        (0, [], ["Vest"]),
    ]
    assert market.campaign.characters.get(name="Fence 1").levels.get().level == 2

    reopen(market)
    journal.clear_cache()
    present = {figure.name: figure for figure in market.state.present}
    assert (len(market.state.present), present["Thug"].health, market.timeline.disputed) == (4, 2, {})
    keeping = max(entry.number for entry in market.timeline.entries if isinstance(entry.command, Join))
    assert "their arrival can’t be undone" in words(market.tap(f"entries/{keeping}/strike", status=409))
    gift = next(entry.number for entry in market.timeline.entries if isinstance(entry.command, MoveItem))
    market.tap(f"entries/{gift}/strike")
    end(market, choosing(market))
    assert [on_record(market, name)[0] for name in ("Ana", "Fence", "Fence 1")] == [10, 3, 3]
    assert market.campaign.characters.count() == 4


def test_what_cannot_go_back_says_so_and_what_was_spent_is_not_offered(market):
    ana, fence = ids(market, "Ana", "Fence 1")
    cash, pistol = market.table.items["Credits"].pk, market.table.weapons["Pistol"].pk
    play(market, MoveItem(by=fence, item=cash, count=3), MoveGear(target=ana, weapon=pistol))
    assert "1 × Credits, from Ana Pistol, with nobody to return it to" in words(market.page("end-session", 1))
    end(market, choosing(market, "back", "back"))
    assert on_record(market, "Ana") == (7, ["Pistol"], ["Vest"])


def test_next_sessions_copies_do_not_take_a_kept_npcs_name(market):
    end(market, choosing(market, "keep", "keep"))
    cast = market.campaign.characters.values_list("pk", flat=True)
    market.session = sessions.start(market.campaign, market.gm, uuid4().hex, cast)
    market.tap("add-npcs", original=market.table.characters["Fence"].pk, count=2)
    assert [figure.name for figure in market.state.present if figure.is_extra] == ["Fence 2", "Fence 3"]
