from datetime import timedelta
from uuid import uuid4

import pytest

from characters.campaigns.edits import after_edit
from resolution import clock
from resolution.journal import sessions
from tests.resolution.support.evening import Evening, end, hidden_value, next_session, words
from tests.resolution.support.stored_session import phone_of
from tests.support.factories import PlayerFactory

BAZAAR = """
items.Credits = {}
items.Stim = { heals = 2 }
items.Candy = { causes = "Nanites" }
pools = ["Nerve"]
conditions.Venom = { damage = 1, every = 5, minutes = 12 }
conditions.Nanites = { modifier = -2, visible = false, resists_treatment = true, lasting = true }
weapons.Rifle = { skill = "Ranged", damage = 3, ammo = "Credits" }
weapons.Knife = { skill = "Melee", damage = 2 }
characters.Ana.skills = { Piloting = 2 }
characters.Ana.items = { Credits = 1000, Stim = 2, Candy = 1 }
characters.Ana.pools = { Nerve = 3 }
characters.Ana.weapons = ["Knife"]
characters.Bo = { items = { Credits = 5 }, weapons = ["Knife", "Rifle"] }
characters.Spy = { kind = "npc" }
"""


@pytest.fixture
def bazaar(db):
    bazaar = Evening(BAZAAR)
    bazaar.campaign.self_service = True
    bazaar.campaign.save()
    return bazaar


def has(bazaar, name, item="Credits"):
    return bazaar.figure(name).sheet.count(bazaar.table.items[item].pk)


def undo(bazaar):
    bazaar.tap("undo", entry=bazaar.timeline.revision)


class Phone:
    def __init__(self, bazaar, name):
        character = bazaar.table.characters[name]
        character.player = PlayerFactory(campaign=bazaar.campaign)
        character.save()
        self.bazaar, self.client = bazaar, phone_of(character.player)

    def sheet(self):
        return words(self.client.get(self.bazaar.url("phone")))

    def look_up(self, badge, count=1):
        address = self.bazaar.url("phone-item", self.bazaar.table.items["Credits"].pk)
        return self.client.get(address, {"badge": badge, "count": count})

    def tap(self, action, **fields):
        address = self.bazaar.url("phone-tap", self.bazaar.session.number, action)
        return self.client.post(address, {"key": uuid4().hex, **self.bazaar._ids(fields)})


def test_paying_or_afflicting_several_is_one_undo(bazaar):
    before = bazaar.state
    bazaar.tap("pay", who=["Ana", "Bo"], item="Credits", count=50)
    assert (has(bazaar, "Ana"), has(bazaar, "Bo")) == (1050, 55)
    undo(bazaar)
    bazaar.tap("afflict", who=["Ana", "Bo"], condition="Venom")
    assert bazaar.page("desk").text.count(f"with:Row{bazaar.table.conditions['Venom'].pk}") == 4
    undo(bazaar)
    assert bazaar.state == before


def test_if_one_of_several_is_dead_nobody_is_paid(bazaar):
    bazaar.tap("death", target="Bo", cause="Airlock")
    assert "Bo is dead." in words(bazaar.tap("pay", who=["Ana", "Bo"], item="Credits", status=409))
    assert has(bazaar, "Ana") == 1000


def test_looting_takes_all_but_a_second_knife_and_only_once(bazaar):
    bazaar.tap("loot", by="Bo", target="Ana")
    assert has(bazaar, "Ana") == 1005
    assert [[each.name for each in bazaar.figure(name).sheet.weapons] for name in ("Ana", "Bo")] == [
        ["Knife", "Rifle"],
        ["Knife"],
    ]
    assert "nothing more to take" in words(bazaar.tap("loot", by="Bo", target="Ana", status=409))


def test_all_that_is_due_is_one_alert_and_one_tap(bazaar, monkeypatch):
    bazaar.tap("afflict", who=["Ana", "Bo"], condition="Venom")
    assert "Due for" not in words(bazaar.page("desk"))
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=13))
    assert words(bazaar.page("desk")).count("Due for 2 characters Venom") == 1
    assert "Ana Venom 2 damage runs out" in words(bazaar.open("apply-due"))
    assert "Venom deals Bo 2 damage." in words(bazaar.tap("apply-due"))
    assert "No condition has damage to apply" in words(
        bazaar.tap("apply-due", client=bazaar.colleague, status=409)
    )


def test_a_preview_shows_the_counts_and_what_would_be_struck(bazaar):
    bazaar.tap("give-item", by="Ana", target="Bo", item="Credits", count=600)
    gift = bazaar.timeline.revision
    bazaar.tap("item", by="Bo", item="Credits", count=500)
    preview = words(bazaar.open(f"entries/{gift}/amend", by="Ana", target="Bo", item="Credits", count=6))
    assert "Ana would have 994 × Credits, not 400." in preview
    assert "would be struck. Bo doesn’t have enough." in preview


def test_a_made_up_condition_needs_both_halves_of_its_damage(bazaar):
    assert "both the damage" in words(
        bazaar.tap("condition", target="Ana", name="Burn", damage=1, status=422)
    )
    bazaar.tap("condition", target="Ana", name="Burn", damage=1, every=2, modifier=-1)
    assert "−1 to rolls · 1 damage every 2 minutes" in words(bazaar.open(who="Ana"))


def test_items_and_lasting_conditions_carry_over_and_each_count_has_its_history(bazaar):
    ana, cash = bazaar.table.characters["Ana"], bazaar.table.items["Credits"]
    after_edit(bazaar.campaign, bazaar.gm)
    bazaar.tap("give-item", by="Ana", target="Bo", item="Credits", count=500, reason="Bribe")
    bazaar.tap("use", by="Ana", target="Ana", item="Candy")
    ana.held_items.filter(item=cash).update(count=1100)
    after_edit(bazaar.campaign, bazaar.gm)
    assert has(bazaar, "Ana") == 600
    assert "Ana Candy −1, Credits −400" in words(bazaar.page("recap", 1))
    assert "Credits" not in words(bazaar.page("players-recap", 1))
    next_session(bazaar, "Ana")
    assert bazaar.figure("Ana").sheet.modifiers(visible=False) == (("Nanites", -2),)
    holders = words(bazaar.page("holders"))
    assert "Credits 1,105 in all Ana 600 History \u203a Bo not in the session 505" in holders
    assert "Nanites 1 Ana hidden" in holders
    history = words(bazaar.page("item-history", ana.pk, cash.pk))
    for said in (
        "Credits: 600",
        "Bo gets 500 × Credits from Ana. Reason: Bribe",
        "+100 → 600",
        "from 1,100 to 600",
    ):
        assert said in history


def test_the_end_asks_about_what_an_extra_would_take_with_them(bazaar):
    bazaar.tap("improvise", name="Fence", weapon="Rifle")
    assert "was given" not in words(bazaar.page("end-session", 1))
    bazaar.tap("give-item", by="Ana", target="Fence", item="Credits", count=7)
    assert "Fence was given? 7 × Credits, from Ana" in words(bazaar.page("end-session", 1))


def test_paper_shows_counts_and_takes_them_back(bazaar):
    pack = words(bazaar.page("print-pack", parts="cards"))
    assert "Credits × 1,000" in pack
    ana, cash, nerve = (
        bazaar.figure("Ana").id,
        bazaar.table.items["Credits"].pk,
        bazaar.table.pools["Nerve"].pk,
    )
    cells = {f"item{cash}": (1000, 123456789), f"pool{nerve}": (3, 1)}
    typed = "&".join(f"was-{name}-{ana}={was}&{name}-{ana}={now}" for name, (was, now) in cells.items())
    assert hidden_value(bazaar.page("from-paper"), f"was-item{cash}-{ana}") == "1000"
    bazaar.client.post(bazaar.url("enter-from-paper", 1), {"key": uuid4().hex, "cells": typed})
    assert (has(bazaar, "Ana"), bazaar.figure("Ana").pool_left(nerve)) == (123456789, 1)


def test_a_poison_counted_on_paper_is_not_dealt_again(bazaar, monkeypatch):
    bazaar.tap("afflict", who=["Ana", "Bo"], condition="Venom")
    monkeypatch.setattr(clock, "_lead", timedelta(minutes=6))
    assert "Ana Venom: include the damage so far" in words(bazaar.page("from-paper"))
    ana = bazaar.figure("Ana").id
    typed = f"was-health-{ana}=4&health-{ana}=3"
    bazaar.client.post(bazaar.url("enter-from-paper", 1), {"key": uuid4().hex, "cells": typed})
    for minutes, health in ((6, 3), (11, 2)):
        monkeypatch.setattr(clock, "_lead", timedelta(minutes=minutes))
        bazaar.tap("apply-due")
        assert (bazaar.figure("Ana").health, bazaar.figure("Bo").health) == (health, health)


def test_striking_a_wound_gives_back_the_item_that_healed_it(bazaar):
    bazaar.tap("hazard", victims=["Bo"], amount=2)
    wound = bazaar.timeline.revision
    bazaar.tap("use", by="Ana", target="Bo", item="Stim")
    preview = bazaar.open(f"entries/{wound}/strike")
    assert "Stim" in words(preview)
    bazaar.tap(f"entries/{wound}/strike", previewed=hidden_value(preview, "previewed"))
    assert (has(bazaar, "Ana", "Stim"), bazaar.figure("Bo").health) == (2, 4)


def test_a_campaign_with_none_shows_no_trace(evening):
    ana = evening.table.characters["Ana"]
    pages = [evening.page(route) for route in ("desk", "characters", "rules", "from-paper")]
    pages += [
        evening.open(who="Ana"),
        evening.open("condition", target="Ana"),
        evening.page("print-pack", parts=["cards", "roster", "rules"]),
    ]
    pages += [evening.page("character", ana.pk, edit=part) for part in ("identity", "conditions")]
    said = " ".join(
        [*map(words, pages), Phone(evening, "Ana").sheet(), evening.page("export", format="csv").text]
    ).lower()
    assert not [
        each for each in ("item", "pool", "who has it", "every roll", "pay several", "loot") if each in said
    ]


class TestPhones:
    def test_a_gift_after_seeing_whose_badge_it_is(self, bazaar):
        ana, bo = Phone(bazaar, "Ana"), Phone(bazaar, "Bo")
        assert "Badge 2 is Bo." in words(ana.look_up(2, 30))
        assert ana.tap("give", item="Credits", count=30, badge=2, to="Spy").status_code == 422
        assert ana.tap("give", item="Credits", count=1001, badge=2, to="Bo").status_code == 422
        assert ana.tap("give", item="Credits", count=30, badge=2, to="Bo").status_code == 200
        assert "You get 30 × Credits from Ana. Credits 5 → 35." in bo.sheet()
        assert "Bo gets 30 × Credits from Ana." in words(bazaar.page("log"))

    def test_a_hidden_npcs_badge_is_nobodys(self, bazaar):
        ana = Phone(bazaar, "Ana")
        bazaar.tap("hide", target="Spy", hidden=1)
        assert words(ana.look_up(3)) == words(ana.look_up(99))
        replies = [ana.tap("give", item="Credits", count=1, badge=badge, to="Spy") for badge in (3, 99)]
        assert len({(reply.status_code, reply.text) for reply in replies}) == 1
        bazaar.tap("grant", target="Spy", item="Credits")
        bazaar.tap("give-item", by="Spy", target="Ana", item="Credits")
        assert "Spy" not in ana.sheet()

    def test_using_and_spending(self, bazaar):
        ana = Phone(bazaar, "Ana")
        odds = ana.sheet().partition("Skills")[2].partition("Gear")[0]
        assert "You use Candy. Candy 1 → 0." in words(ana.tap("use", item="Candy"))
        assert odds in ana.sheet()
        assert "Nanites" not in ana.sheet()
        bazaar.tap("adjust", target="Ana", amount=-1)
        assert "condition" not in words(ana.tap("use", item="Stim"))
        assert [ana.tap("spend", pool="Nerve", amount=5).status_code for _ in range(4)] == [
            200,
            200,
            200,
            409,
        ]

    @pytest.mark.parametrize("cause", ["not allowed", "unconscious"])
    def test_only_if_allowed_and_conscious(self, bazaar, cause):
        ana = Phone(bazaar, "Ana")
        if cause == "unconscious":
            bazaar.tap("adjust", target="Ana", amount=-9)
        else:
            bazaar.campaign.self_service = False
            bazaar.campaign.save()
        revision = bazaar.timeline.revision
        for action in ("use", "spend", "give"):
            assert ana.tap(action, item="Candy", pool="Nerve", count=1, badge=2, to="Bo").status_code >= 400
        assert bazaar.timeline.revision == revision
        assert "Bo" not in words(ana.look_up(2))
        assert "Spend 1" not in ana.sheet()

    def test_between_sessions_they_see_what_they_carry(self, bazaar):
        bazaar.campaign.items.update(description="Good anywhere.")
        end(bazaar)
        assert sessions.running(bazaar.campaign) is None
        assert "Credits × 1,000 Good anywhere." in Phone(bazaar, "Ana").sheet()
