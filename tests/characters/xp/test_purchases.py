import pytest

from characters.catalogue import factions
from characters.common.refusals import RefusedError
from characters.xp import ledger, purchases
from characters.xp.offers import Buyer
from tests.characters.helpers import offer, unsaved_purchase


@pytest.fixture
def buy(priya, gm):
    def buy(name, waiver="", **details):
        wanted = offer(priya, name, **details)
        purchases.buy(wanted.purchase, wanted.price, gm, waiver)
        return wanted.purchase

    return buy


def codes(character, name, **details):
    return [obstacle.code for obstacle in offer(character, name, **details).obstacles]


def merits(character):
    return [str(held) for held in character.held_merits.all()]


def test_a_level_costs_the_campaigns_price_once(priya, buy):
    buy("Piloting", level=3)
    with pytest.raises(RefusedError, match="Already has Piloting 3"):
        buy("Piloting", level=3)
    assert (priya.levels.get().level, ledger.balance(priya)) == (3, 14)


def test_levels_come_in_order_and_end_with_the_price_list(priya):
    assert codes(priya, "Piloting", level=4) == ["level_skipped"]
    priya.campaign.skill_prices = "1, 2"
    assert codes(priya, "Piloting", level=3) == ["no_price"]


@pytest.mark.parametrize(
    ("merit", "code", "cure"),
    [
        ("Earth Passport", "species", {"species": "human"}),
        ("Old Money", "creation_only", {"in_creation": True}),
    ],
)
def test_restrictions(priya, merit, code, cure):
    assert codes(priya, merit) == [code]
    vars(priya).update(cure)
    assert codes(priya, merit) == []


def test_a_merit_for_one_faction(priya):
    assert codes(priya, "Override Codes") == ["faction"]
    priya.faction = factions.find(priya.campaign, "SECURITY")
    assert codes(priya, "Override Codes") == []


def test_a_restriction_is_waived_only_with_a_reason(priya, buy):
    with pytest.raises(RefusedError, match="Needs Piloting 3"):
        buy("Ace Pilot")
    assert buy("Ace Pilot", waiver="Backstory").waiver == "Backstory"
    assert (merits(priya), ledger.balance(priya)) == (["Ace Pilot"], 15)


def test_the_last_xp_can_be_spent_but_no_waiver_makes_more(priya, buy):
    priya.xp_lines.update(amount=4)
    with pytest.raises(RefusedError, match="Needs 1 more XP"):
        buy("Ace Pilot", waiver="Please")
    buy("Tough")
    assert ledger.balance(priya) == 0


@pytest.mark.parametrize("field", ["dead", "retired"])
def test_those_out_of_play_buy_nothing(priya, buy, field):
    priya.campaign.characters.update(**{field: True})
    with pytest.raises(RefusedError, match="buy nothing"):
        buy("Tough", waiver="Please")


def test_archived_rows_are_not_for_sale(priya):
    priya.campaign.merits.update(archived=True)
    priya.campaign.skills.update(archived=True)
    assert codes(priya, "Tough") == codes(priya, "Melee", level=1) == ["archived"]
    assert Buyer(priya).merit_offers() == Buyer(priya).skill_offers() == []


def test_a_repeat_needs_a_new_subject(priya, buy):
    with pytest.raises(RefusedError, match="Say who"):
        buy("Contact")
    buy("Contact", subject="Zoë")
    assert codes(priya, "Contact", subject="ZOË") == ["has_it"]
    buy("Tough")
    assert codes(priya, "Tough", subject="Again") == ["has_it"]


def test_three_repeats_at_creation_and_more_afterwards(priya, buy):
    priya.in_creation = True
    priya.save()
    for subject in "ABC":
        buy("Contact", subject=subject)
    assert codes(priya, "Contact", subject="D") == ["too_many"]
    priya.campaign.characters.mark_played()
    priya.refresh_from_db()
    assert codes(priya, "Contact", subject="D") == []


def test_a_higher_tier_costs_the_difference_and_is_refunded_alone(priya, buy, gm):
    assert codes(priya, "Language", subject="Trade") == ["bad_tier"]
    limited = buy("Language", tier="Limited", subject="Trade")
    fluent = buy("Language", tier="Fluent", subject="trade")
    assert (merits(priya), ledger.balance(priya)) == (["Language: Trade (Fluent)"], 16)
    assert codes(priya, "Language", tier="Limited", subject="Trade") == ["has_it"]
    with pytest.raises(RefusedError, match="Refund that first"):
        purchases.refund(limited, gm)
    purchases.refund(fluent, gm)
    assert (merits(priya), ledger.balance(priya)) == (["Language: Trade (Limited)"], 18)


def test_a_refund_returns_what_was_paid_once_and_takes_only_its_own(priya, buy, gm):
    first = buy("Contact", subject="A")
    buy("Contact", subject="B")
    priya.campaign.merits.update(price=9)
    purchases.refund(first, gm)
    with pytest.raises(RefusedError, match="refunded already"):
        purchases.refund(first, gm)
    assert (merits(priya), ledger.balance(priya)) == (["Contact: B"], 18)


def test_a_level_is_refunded_only_after_a_merit_that_was_bought_on_it(priya, buy, gm):
    level, merit = buy("Piloting", level=3), buy("Ace Pilot")
    with pytest.raises(RefusedError, match="Ace Pilot was bought on top of it"):
        purchases.refund(level, gm)
    purchases.refund(merit, gm)
    purchases.refund(level, gm)
    assert (priya.levels.get().level, merits(priya), ledger.balance(priya)) == (2, [], 20)


def test_a_level_above_what_a_merit_needs_is_refunded(priya, buy, gm):
    priya.xp_lines.update(amount=30)
    buy("Piloting", level=3)
    spare = buy("Piloting", level=4)
    buy("Ace Pilot")
    purchases.refund(spare, gm)
    assert (priya.levels.get().level, merits(priya)) == (3, ["Ace Pilot"])


@pytest.mark.parametrize(("by_hand", "left"), [(5, 4), (2, 2)])
def test_a_refund_respects_edits_by_hand(priya, buy, gm, by_hand, left):
    level = buy("Piloting", level=3)
    priya.levels.update(level=by_hand)
    purchases.refund(level, gm)
    assert (priya.levels.get().level, ledger.balance(priya)) == (left, 20)


def test_refunding_the_first_level_leaves_no_skill(priya, buy, gm):
    purchases.refund(buy("Melee", level=1), gm)
    assert not priya.levels.filter(skill__name="Melee").exists()


def test_open_requests_count_as_spent_and_are_limited(priya):
    for n in range(10):
        purchases.ask(unsaved_purchase(priya, "Contact", subject=str(n)), 2)
    with pytest.raises(RefusedError, match="Needs 4 more XP"):
        purchases.ask(unsaved_purchase(priya, "Tough"), 4)
    priya.xp_lines.update(amount=99)
    with pytest.raises(RefusedError, match="10 requests waiting"):
        purchases.ask(unsaved_purchase(priya, "Tough"), 4)
