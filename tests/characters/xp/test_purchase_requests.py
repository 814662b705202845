import pytest
from django.test import Client
from django.urls import reverse

from characters.players import cookies, player_links
from characters.xp import ledger, purchases
from tests.characters.helpers import character_url, last_message, unsaved_purchase
from tests.support.clients import signed_in
from tests.support.factories import CharacterFactory


@pytest.fixture
def phone(priya):
    client = Client()
    client.cookies[cookies.PHONE_COOKIE] = priya.player.phones.create().token
    return client


@pytest.fixture
def asked(phone, priya):
    for _ in range(2):
        phone.post(
            character_url("phone-xp", priya), {"skill": priya.levels.get().skill_id, "level": 3, "price": 6}
        )
    return priya.purchases.get()


def answer(client, name, asked, **data):
    return client.post(reverse(name, args=[asked.character.campaign.public_id, asked.pk]), data)


def test_asking_buys_nothing_and_two_approvals_buy_one(gm_client, colleague, priya, asked):
    assert (priya.levels.get().level, ledger.balance(priya)) == (2, 20)
    answer(gm_client, "approve-request", asked, price=6)
    assert "bought already" in last_message(answer(signed_in(colleague), "approve-request", asked, price=6))
    assert "bought already" in last_message(answer(gm_client, "decline-request", asked))
    assert (priya.levels.get().level, ledger.balance(priya)) == (3, 14)


def test_price_and_balance_are_checked_again(gm_client, campaign, priya, asked):
    campaign.skill_prices = "2 4 7"
    campaign.save()
    assert last_message(answer(gm_client, "approve-request", asked, price=6)) == "The price is now 7 XP."
    assert "costs 7 now" in gm_client.get(reverse("purchase-requests", args=[campaign.public_id])).text
    priya.xp_lines.update(amount=5)
    assert last_message(answer(gm_client, "approve-request", asked, price=7)) == "Needs 2 more XP."


def test_restrictions_are_checked_again(gm_client, campaign, priya):
    purchases.ask(asked := unsaved_purchase(priya, "Tough"), 4)
    campaign.merits.update(only_species="Reptilian")
    assert "Only for the species" in last_message(answer(gm_client, "approve-request", asked, price=4))
    answer(gm_client, "approve-request", asked, price=4, waiver="Grafts")
    assert priya.held_merits.get().merit.name == "Tough"


def test_the_player_sees_an_answer_and_never_a_waiver(gm_client, gm, phone, priya, asked):
    purchases.buy(unsaved_purchase(priya, "Ace Pilot"), 5, gm, "Secret reason")
    answer(gm_client, "decline-request", asked, answer="Find a teacher")
    page = phone.get(character_url("phone-xp", priya)).text
    assert "Find a teacher" in page
    assert "Secret reason" not in page


def test_a_player_cannot_waive(phone, campaign, priya):
    ace = {"merit": campaign.merits.get(name="Ace Pilot").pk, "price": 5, "waiver": "I insist"}
    assert last_message(phone.post(character_url("phone-xp", priya), ace)) == "Needs Piloting 3."
    assert not priya.purchases.exists()


def test_a_withdrawn_request_cannot_be_approved(gm_client, phone, priya, asked):
    phone.post(character_url("phone-withdraw", priya, asked.pk))
    assert (
        last_message(answer(gm_client, "approve-request", asked, price=6))
        == "That request has been withdrawn."
    )


def test_an_approved_request_cannot_be_withdrawn(gm_client, phone, priya, asked):
    answer(gm_client, "approve-request", asked, price=6)
    phone.post(character_url("phone-withdraw", priya, asked.pk))
    assert ledger.balance(priya) == 14


def test_another_campaigns_gm_cannot_answer(outsider, other_campaign, priya, asked):
    signed_in(outsider).post(
        reverse("approve-request", args=[other_campaign.public_id, asked.pk]), {"price": 6}
    )
    assert priya.purchases.get().state == "requested"


def test_a_phone_reaches_only_its_own_characters_until_revoked(phone, campaign, priya, disconnected):
    assert phone.get(character_url("phone-xp", CharacterFactory(campaign=campaign))).status_code == 404
    player_links.close_access(priya.player)
    assert phone.get(character_url("phone-xp", priya)).status_code == 404
    assert disconnected == [priya.player]


def test_a_refusals_reason_reaches_the_player_and_the_other_gms(gm_client, phone, campaign, priya, asked):
    answer(gm_client, "decline-request", asked, answer="Not this season")
    assert "Not this season" in phone.get(character_url("phone-xp", priya)).text
    assert "Not this season" in gm_client.get(reverse("purchase-requests", args=[campaign.public_id])).text


def test_a_request_that_is_sent_again_after_its_answer_is_not_a_new_one(gm_client, phone, priya):
    sent = {"key": "one-page", "skill": priya.levels.get().skill_id, "level": 3, "price": 6}
    phone.post(character_url("phone-xp", priya), sent)
    answer(gm_client, "decline-request", priya.purchases.get())
    phone.post(character_url("phone-xp", priya), sent)
    assert [each.state for each in priya.purchases.all()] == ["declined"]
